"""A review database, together with the framenet that it is a review of."""

from pathlib import Path

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.lexicon.framenet import FrameNet
from ramverk.resources import installed
from ramverk.resources.catalogue import SWEFN
from ramverk.review.lexicon import ReviewedLexicon
from ramverk.review.log import Log, is_database
from ramverk.review.review import Review


def open_review(path: StrPath, *, create: bool = False, framenet: StrPath | None = None) -> Review:
    """By default of the installed lexicons. Another `framenet` is remembered, until "installed" is given."""
    chosen = None if framenet is None or str(framenet) == "installed" else Path(framenet)
    if chosen and is_database(chosen):
        raise InputError.at(chosen, None, "is a review, not a framenet to review. Open it with --db.")
    base = installed.read_framenet(chosen, examples=True) if chosen else None
    log = Log(path, create=create)
    if framenet is not None:
        log.framenet = chosen
    return Review(log, base or _base(log, examples=True), installed.saldo())


def read_lexicon(log: Log, *, examples: bool = False) -> ReviewedLexicon:
    return ReviewedLexicon(_base(log, examples), log.entries())


def swefn_file(log: Log) -> Path | None:
    """The swefn.xml that is under review, if it is one."""
    from ramverk.formats import markup

    path = log.framenet or SWEFN.path()
    return path if path and path.is_file() and markup.is_xml(path) else None


def _base(log: Log, examples: bool) -> FrameNet:
    if (path := log.framenet) is None:
        return installed.framenet(examples=examples)
    if not path.exists():
        remedy = f"Say where it is now, or `installed`, with: ramverk serve --db {log.path} --framenet FILE"
        raise InputError.at(log.path, None, f"is a review of {path}, which is missing. {remedy}")
    return installed.read_framenet(path, examples=examples)
