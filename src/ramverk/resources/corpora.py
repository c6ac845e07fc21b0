"""Corpora, lemmatised with the installed morphology and kept in the cache folder until a file changes."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ramverk.errors import InputError, MissingDependencyError
from ramverk.files import StrPath
from ramverk.progress import notices
from ramverk.resources import cache, installed
from ramverk.resources.catalogue import MORPHOLOGY
from ramverk.vectors.choices import CorpusFormat
from ramverk.vectors.training.corpus import Corpus
from ramverk.vectors.training.sources import corpus_files, format_of

_VERSION = 1
"""Raise it when tokens or lemmas would come out differently."""


def read_corpus(paths: Iterable[StrPath], *, format: str | None = None, lemmas: bool = True) -> Corpus:
    """Files or folders of plain text, CoNLL-U or Språkbanken XML. Without `lemmas`, forms in lower case."""
    sources = {file: CorpusFormat(format) if format else format_of(file) for file in corpus_files(paths)}
    if not sources:
        raise InputError("Name at least one file or folder of text.")
    forms_file = _morphology_file(sources) if lemmas else None
    stamp = ""
    if all(file.is_file() for file in sources):
        name = _digest(([(str(file.resolve()), str(kind)) for file, kind in sources.items()], lemmas))
        path = cache.folder() / f"corpus-{name}.tokens"
        states = [file.stat() for file in [*sources, forms_file] if file]
        stamp = _digest((_VERSION, [(s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in states]))
        with suppress(OSError, InputError):
            if (corpus := Corpus.open(path)).stamp == stamp:
                return corpus
        notices.info("Reading the corpus. Later runs will find it in %s.", path)
    else:  # a pipe cannot be recognised again
        path = Path(tempfile.mkdtemp(prefix="ramverk-")) / "corpus.tokens"
        atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    morphology = installed.read_morphology(forms_file) if forms_file else None
    return Corpus.build(sources, path, morphology=morphology, lemmas=lemmas, stamp=stamp)


def _morphology_file(sources: dict[Path, CorpusFormat]) -> Path | None:
    if (path := MORPHOLOGY.path()) is None:
        if CorpusFormat.TEXT in sources.values():
            raise MissingDependencyError(
                f"{installed.missing(MORPHOLOGY)}\nOr train on word forms as they stand, with --no-lemmas."
            )
        notices.warning("Compounds are left whole. To have them split, run: ramverk data fetch saldom")
    return path


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
