"""Plain text, CoNLL-U and Språkbanken's XML, all as runs of tokens."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix, read_text
from ramverk.formats import conllu, markup, sprakbanken
from ramverk.formats.corpus import Token
from ramverk.tokens import tokenize
from ramverk.vectors.choices import CorpusFormat

GIVEN_LEMMA = "\t"
"""Stands before a lemma that the source gives. No token begins with it."""
_CHARACTERS_AT_ONCE = 1 << 16
_CONLLU_ROW = re.compile(r"^1(\t[^\t\n]*){9}$", re.MULTILINE)
_XML_START = re.compile(r"<(\?xml|corpus|text|sentence)\b")


def corpus_files(paths: Iterable[StrPath]) -> list[Path]:
    """A folder stands for all the files under it, but hidden ones."""
    files = []
    for path in map(Path, paths):
        if path.is_dir():
            visible = (
                file for file in path.rglob("*") if "/." not in f"/{file.relative_to(path).as_posix()}"
            )
            if not (inside := sorted(filter(Path.is_file, visible))):
                raise InputError.at(path, None, "is a folder with no files. Name a corpus.")
            files += inside
        elif path.exists() or str(path) == "-":
            files.append(path)
        else:
            raise InputError.at(path, None, "does not exist.")
    return files


def format_of(path: Path) -> CorpusFormat:
    suffix = plain_suffix(path)
    head = markup.head(path) if path.is_file() else ""
    if suffix == ".xml" or _XML_START.match(head):
        return CorpusFormat.XML
    if suffix in (".conllu", ".conll") or _CONLLU_ROW.search(head):
        return CorpusFormat.CONLLU
    return CorpusFormat.TEXT


def read_runs(path: Path, format: CorpusFormat, *, lemmas: bool) -> Iterator[list[str]]:
    """The stretches of tokens that no context reaches out of: sentences, or the lines of plain text."""
    if format == CorpusFormat.TEXT:
        for line in _lines(path):
            yield [line[start:end] for start, end in tokenize(line)]
    else:
        read = conllu.read_tagged if format == CorpusFormat.CONLLU else sprakbanken.read_tagged
        for sentence in read(path):
            yield [_lemma_or_word(token) if lemmas else token.word for token in sentence.tokens]


def _lemma_or_word(token: Token) -> str:
    # Språkbanken gives each word of a multiword the lemma of the whole.
    return GIVEN_LEMMA + token.lemma if token.lemma and " " not in token.lemma else token.word


def _lines(path: Path) -> Iterator[str]:
    """A corpus may be one endless line, so a long one comes in pieces, cut at spaces."""
    with read_text(path) as stream:
        rest = ""
        while piece := stream.readline(_CHARACTERS_AT_ONCE):
            if "\0" in piece:
                raise InputError.at(path, None, "is not UTF-8 text. Save it as UTF-8 and try again.")
            line, rest = rest + piece, ""
            if len(piece) == _CHARACTERS_AT_ONCE and not piece.endswith("\n") and " " in piece:
                line, _, rest = line.rpartition(" ")
            yield line
        yield rest
