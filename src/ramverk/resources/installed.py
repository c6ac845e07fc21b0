"""The lexicons in the data folder, and in files that the user names, read through the cache.

Each call looks at the files anew, so keep what it gives. Readers are imported only on a cache miss.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ramverk.annotation import Sentence
from ramverk.errors import InputError, MissingDependencyError
from ramverk.files import StrPath, plain_suffix
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit
from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import Saldo, SaldoColumns
from ramverk.lexicon.wordforms import FormColumns
from ramverk.resources.cache import cached
from ramverk.resources.catalogue import MORPHOLOGY, SALDO, SWEFN, Resource, data_folder

_READERS_VERSION = 2
"""Raise it when a reader or a cached record changes."""


def saldo() -> Saldo | None:
    path = SALDO.path()
    return read_saldo(path) if path else None


def morphology() -> Morphology | None:
    """SALDO's morphology, which finds senses if SALDO is installed too."""
    path = MORPHOLOGY.path()
    return read_morphology(path, saldo()) if path else None


def swefn(*, examples: bool = False) -> FrameNet | None:
    path = SWEFN.path()
    return read_swefn(path, examples=examples) if path else None


def framenet(*, examples: bool = False) -> FrameNet:
    """SweFN, if it is installed, over the model-labelled lexicon."""
    from ramverk.resources import bundled

    official = swefn(examples=examples)
    return official.over(bundled.framenet()) if official else bundled.framenet()


def missing(resource: Resource) -> MissingDependencyError:
    """The error to raise when a job cannot do without a resource."""
    return MissingDependencyError(
        f"{resource.title} is not in {data_folder()}. Install it with: ramverk data fetch {resource.name}"
    )


def read_saldo(path: StrPath) -> Saldo:
    """SALDO or a network like it, as LMF or tab-separated."""
    return Saldo(stored(SALDO, path))


def read_morphology(path: StrPath, saldo: Saldo | None = None) -> Morphology:
    return Morphology(stored(MORPHOLOGY, path), saldo)


def read_framenet(path: StrPath, *, examples: bool = False) -> FrameNet:
    """swefn.xml, a Berkeley FrameNet folder, a table of units, or the workbench's database."""
    from ramverk.formats import markup, swefn, units
    from ramverk.review.log import Log, is_database

    if Path(path).is_dir():
        return _read_berkeley(Path(path))
    if is_database(path):
        from ramverk.resources.reviews import read_lexicon

        with Log(path) as log:
            return read_lexicon(log, examples=examples).framenet()
    swefn.refuse_version_2(path)
    if plain_suffix(path) in (".zip", ".xlsx", ".xls", ".ods", ".tar", ".json"):
        problem = "is not swefn.xml, a Berkeley folder or a CSV table. Unpack it, or save it as CSV UTF-8."
        raise InputError.at(path, None, problem)
    is_xml = markup.is_xml(path) if Path(path).is_file() else plain_suffix(path) == ".xml"
    return read_swefn(path, examples=examples) if is_xml else units.read_framenet(path)


def read_swefn(path: StrPath, *, examples: bool = False) -> FrameNet:
    return stored(SWEFN, path, examples=examples).framenet()


def stored(resource: Resource, path: StrPath, *, examples: bool = False, parsed: Any = None) -> Any:
    """A file of a resource in the form that is cached. `parsed` spares reading a file just checked."""
    kind: type = {SALDO: SaldoColumns, MORPHOLOGY: FormColumns, SWEFN: _StoredFrameNet}[resource]
    name = f"{resource.name}-examples" if examples else resource.name
    return cached(
        name,
        [path],
        lambda: parsed or parse(resource, path, examples=examples),
        kind,
        version=_READERS_VERSION,
    )


def parse(resource: Resource, path: StrPath, *, examples: bool = False) -> Any:
    """As `stored`, but from the file itself."""
    from ramverk.formats import saldo, saldom, swefn

    if resource == SWEFN:
        return _StoredFrameNet.of(swefn.read_framenet(path, examples=examples))
    return saldo.read_columns(path) if resource == SALDO else saldom.read_columns(path)


def _read_berkeley(folder: Path) -> FrameNet:
    from ramverk.formats import berkeley

    patterns = ("frame/*.xml", "frRelation.xml", "fndata*/frame/*.xml", "fndata*/frRelation.xml")
    sources = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return cached(
        "berkeley",
        sources,
        lambda: _StoredFrameNet.of(berkeley.read_framenet(folder)),
        _StoredFrameNet,
        version=_READERS_VERSION,
    ).framenet()


@dataclass(frozen=True)
class _StoredFrameNet:
    frames: list[Frame]
    units: list[LexicalUnit]
    examples: list[Sentence]

    @classmethod
    def of(cls, framenet: FrameNet) -> "_StoredFrameNet":
        return cls(framenet.frames(), framenet.units(), framenet.examples())

    def framenet(self) -> FrameNet:
        return FrameNet(self.frames, self.units, self.examples)
