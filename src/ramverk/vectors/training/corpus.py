"""A corpus read once, lemmatised, and kept on disk as numbers for any number of training runs."""

import tempfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count, islice, pairwise
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np
from numpy.typing import NDArray

from ramverk.errors import InputError
from ramverk.files import StrPath, replacing
from ramverk.lexicon.morphology import Morphology
from ramverk.progress import tracked
from ramverk.vectors.choices import CorpusFormat
from ramverk.vectors.training.lemmas import lemmatise
from ramverk.vectors.training.sources import read_runs

BREAK = -1
"""Ends each sentence or line."""
_BLOCK = 1 << 14
_BLOCKS_A_BAR = 64
_ID = np.dtype("<i4")


class _Index(msgspec.Struct):
    """A file holds the tokens, then this as MessagePack, then eight bytes that say where this begins."""

    stamp: str
    words: list[str]
    counts: list[int]
    block_bounds: list[int]


@dataclass(frozen=True)
class Corpus:
    path: Path
    words: list[str]
    """The commonest first. A token is an index into them."""
    counts: NDArray[np.int64]
    block_bounds: list[int]
    stamp: str = ""
    """Whatever its maker needs to tell whether it is out of date."""

    @classmethod
    def build(
        cls,
        sources: Mapping[Path, CorpusFormat],
        path: StrPath,
        *,
        morphology: Morphology | None = None,
        lemmas: bool = True,
        stamp: str = "",
    ) -> "Corpus":
        """Read the sources once. Each distinct form is lemmatised once too, when all have been counted."""
        with replacing(path) as temporary, tempfile.TemporaryFile(dir=temporary.parent) as spool:
            form_counts, sizes = _spool(sources, spool, lemmas)
            words, counts, starts, ids = _number(lemmatise(form_counts, morphology), form_counts.values())
            if not words:
                raise InputError(f"There are no words in {', '.join(map(str, sources))}.")
            spool.seek(0)
            bounds = [0]
            with temporary.open("wb") as stream:
                for size in tracked(sizes, "Storing", len(sizes)):
                    forms = np.frombuffer(spool.read(size), np.intc)
                    bounds.append(bounds[-1] + stream.write(_expand(forms, starts, ids).tobytes()))
                stream.write(msgspec.msgpack.encode(_Index(stamp, words, counts, bounds)))
                stream.write(bounds[-1].to_bytes(8))
        return cls(Path(path), words, np.array(counts, np.int64), bounds, stamp)

    @classmethod
    def open(cls, path: StrPath) -> "Corpus":
        with Path(path).open("rb") as stream:
            try:
                end = stream.seek(-8, 2)
                stream.seek(min(int.from_bytes(stream.read()), end))
                index = msgspec.msgpack.decode(stream.read()[:-8], type=_Index)
            except (OSError, ValueError, msgspec.DecodeError) as error:
                raise InputError.at(path, None, "is not a stored corpus. Build it again.") from error
        return cls(Path(path), index.words, np.array(index.counts, np.int64), index.block_bounds, index.stamp)

    def __len__(self) -> int:
        return int(self.counts.sum())

    def vocabulary_size(self, min_count: int) -> int:
        """How many words occur so often. They are the first ones."""
        if (size := int((self.counts >= min_count).sum())) < 2:
            raise InputError(
                f"Fewer than two words occur {min_count} times or more in the corpus's {len(self):,} tokens. "
                "Give more text, or a lower --min-count."
            )
        return size

    def blocks(self, shuffle: np.random.Generator | None = None) -> Iterator[NDArray[np.int32]]:
        """The tokens, some thousands at a time. A block ends with a `BREAK`."""
        spans = list(pairwise(self.block_bounds))
        if shuffle:
            shuffle.shuffle(spans)
        with self.path.open("rb") as stream:
            for start, end in spans:
                stream.seek(start)
                yield np.frombuffer(stream.read(end - start), _ID)


def _spool(
    sources: Mapping[Path, CorpusFormat], spool: BinaryIO, lemmas: bool
) -> tuple[dict[str, int], list[int]]:
    """Write each token as the number of its form, from 1. Give the forms' counts and the blocks' sizes."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    counts, sizes = np.zeros(0, np.int64), []
    for place, (path, format) in enumerate(sources.items(), 1):
        blocks = _blocks(read_runs(path, format, lemmas=lemmas), numbers)
        for first in blocks:  # a compressed file's length is unknown, so each bar is for a million tokens
            label = (
                f"Reading {path.name} ({place} of {len(sources)}), {counts[1:].sum() / 1e6:.0f}M tokens in"
            )
            for block in tracked(chain([first], islice(blocks, _BLOCKS_A_BAR - 1)), label, _BLOCKS_A_BAR):
                if len(counts) <= len(numbers):
                    counts = np.pad(counts, (0, len(numbers) + 1))
                np.add.at(counts, block, 1)
                sizes.append(spool.write(block))
    return dict(zip(numbers, counts[1:].tolist(), strict=False)), sizes


def _blocks(runs: Iterable[list[str]], numbers: defaultdict[str, int]) -> Iterator["array[int]"]:
    block = array("i")
    for run in filter(None, runs):
        block.extend(map(numbers.__getitem__, run))
        block.append(0)
        if len(block) >= _BLOCK:
            yield block
            block = array("i")
    if block:
        yield block


def _number(
    lemmas: list[tuple[str, ...]], form_counts: Iterable[int]
) -> tuple[list[str], list[int], np.ndarray, np.ndarray]:
    """The lemmas by frequency, their counts, and for form `n` its own: `ids[starts[n] : starts[n + 1]]`."""
    counts: Counter[str] = Counter()
    for parts, times in zip(lemmas, form_counts, strict=True):
        for lemma in parts:
            counts[lemma] += times
    words = sorted(counts, key=lambda word: (-counts[word], word))
    ranks = {word: rank for rank, word in enumerate(words)}
    ids = np.array([BREAK, *(ranks[lemma] for parts in lemmas for lemma in parts)], _ID)
    return words, [counts[word] for word in words], np.cumsum([0, 1, *map(len, lemmas)]), ids


def _expand(forms: np.ndarray, starts: np.ndarray, ids: np.ndarray) -> np.ndarray:
    lengths = starts[forms + 1] - starts[forms]
    ends = lengths.cumsum()
    return ids[np.repeat(starts[forms + 1] - ends, lengths) + np.arange(ends[-1])]
