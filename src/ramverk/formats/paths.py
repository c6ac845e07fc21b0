"""The `paths` file of Liang's brown-cluster: a bit string, a word and its count, parted by tabs."""

import re
from collections.abc import Sequence

from ramverk.errors import InputError
from ramverk.files import StrPath, read_text
from ramverk.formats.compressed import replacing_compressed

_ROW = re.compile(r" *([01]+)(?:\t([^\t]+)|[ ]+([^\t ]+))(?:[\t ]+(\d{1,18}))?[\t ]*")


def is_paths(beginning: str) -> bool:
    """Whether a file's first line is of this format. A word2vec header, as `100 10`, has no word."""
    row = _ROW.fullmatch(re.split("[\r\n]", beginning, maxsplit=1)[0])
    return row is not None and (bool(row[4]) or not (row[2] or row[3]).strip().isdecimal())


def read_paths(path: StrPath) -> tuple[list[str], list[str], list[int]]:
    """The words, their bit strings, and their counts (1 where the file has none)."""
    found: dict[str, tuple[str, int]] = {}
    with read_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            if not (row := _ROW.fullmatch(line.rstrip("\n"))):
                problem = f"should be a bit string, a word and a count, but is {line.strip()[:50]!r}."
                raise InputError.at(path, number, problem)
            word = (row[2] or row[3]).strip(" ")
            if found.setdefault(word, (row[1], int(row[4] or 1)))[0] != row[1]:
                raise InputError.at(path, number, f"puts {word!r} in a second cluster. Remove one of them.")
    return list(found), [bits for bits, _ in found.values()], [count for _, count in found.values()]


def write_paths(words: Sequence[str], paths: Sequence[str], counts: Sequence[int], path: StrPath) -> None:
    """Cluster by cluster, with the commonest word first."""
    rows = sorted(zip(paths, words, counts, strict=True), key=lambda row: (row[0], -row[2]))
    with replacing_compressed(path) as stream:
        stream.writelines(f"{bits}\t{word}\t{count}\n".encode() for bits, word, count in rows)
