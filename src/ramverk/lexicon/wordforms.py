"""Two million word forms in a hash table of flat arrays, which opens with no Python object for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ramverk.lexicon.saldo import search_key


class Analysis(NamedTuple):
    """One reading of a form: *gav* is the `pret ind aktiv` of *ge*, `ge..vb.1`."""

    lemma: str
    lemgram: str
    pos: str
    msd: str
    form: str
    """As the morphology spells it. A multiword's words are parted by spaces."""
    inherent: str = ""
    """What does not change with inflection, such as a noun's gender."""


class Inflection(NamedTuple):
    """A lemgram's table: `forms[n]` has `msds[n]`."""

    lemgram: str
    lemma: str
    pos: str
    inherent: str
    forms: list[str]
    msds: list[str]


def _bucket_key(form: str) -> bytes:
    """Multiwords are filed under their first word and a space, so those that begin alike lie together."""
    return (form[: form.index(" ") + 1] if " " in form else form).encode(errors="replace")


@dataclass(frozen=True)
class FormColumns:
    """The table as it is cached. A row is a form with one msd; an entry is an `Inflection`."""

    entries: tuple[str, ...]
    """Lemmas, lemgrams, parts of speech and inherent features, each with a value a line."""
    msds: list[str]
    text: np.ndarray
    """UTF-8, a form a line."""
    text_starts: np.ndarray
    row_entries: np.ndarray
    row_msds: np.ndarray
    bucket_starts: np.ndarray
    bucket_rows: np.ndarray

    @classmethod
    def of(cls, inflections: Iterable[Inflection]) -> "FormColumns":
        msd_numbers: defaultdict[str, int] = defaultdict(count().__next__)
        entries, texts, sizes = [], [], []
        row_msds: list[int] = []
        hashes: list[int] = []
        for lemgram, lemma, pos, inherent, forms, msds in inflections:
            text = "\n".join(forms)
            keys = search_key(text)
            hashes += map(
                crc32,
                map(_bucket_key, keys.split("\n")) if " " in keys else keys.encode().split(b"\n"),
            )
            row_msds += map(msd_numbers.__getitem__, msds)
            entries.append((lemma, lemgram, pos, inherent))
            texts.append(text)
            sizes.append(len(forms))
        content = np.frombuffer("\n".join([*texts, ""]).encode(), np.uint8)
        bucket_count = len(hashes) // 2 + 1
        buckets = np.array(hashes, np.uint32) % bucket_count
        return cls(
            entries=tuple("\n".join([entry[field] for entry in entries]) for field in range(4)),
            msds=list(msd_numbers),
            text=content,
            text_starts=np.append(0, np.flatnonzero(content == ord("\n")) + 1).astype(np.uint32),
            row_entries=np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes),
            row_msds=np.array(row_msds, np.min_scalar_type(len(msd_numbers))),
            bucket_starts=np.append(0, np.bincount(buckets, minlength=bucket_count).cumsum()).astype(
                np.uint32
            ),
            bucket_rows=np.argsort(buckets, kind="stable").astype(np.uint32),
        )


class FormTable:
    def __init__(self, columns: FormColumns) -> None:
        self._columns = columns
        self._lemmas, self._lemgrams, self._pos, self._inherent = (
            text.split("\n") for text in columns.entries
        )
        # A memoryview gives Python integers several times faster than an array does.
        self._text, self._text_starts = columns.text.data, columns.text_starts.data
        self._row_entries, self._row_msds = columns.row_entries.data, columns.row_msds.data
        self._bucket_starts, self._bucket_rows = columns.bucket_starts.data, columns.bucket_rows.data

    def __len__(self) -> int:
        return len(self._columns.row_entries)

    def __reduce__(self) -> tuple[type, tuple[FormColumns]]:
        return FormTable, (self._columns,)  # memoryviews cannot be sent to a worker process

    def find(self, key: str) -> list[Analysis]:
        """The rows whose form has this search key."""
        return [self._analysis(row, form) for row, form in self._bucket(key) if form.lower() == key]

    def multiwords(self, first: str) -> list[Analysis]:
        """The rows of several words, the first of which has this search key."""
        start = first + " "
        return [
            self._analysis(row, form) for row, form in self._bucket(start) if form.lower().startswith(start)
        ]

    def of_lemgram(self, lemgram: str) -> list[Analysis]:
        found = []
        for entry in self._entries_by_lemgram.get(lemgram, ()):
            bounds = self._columns.row_entries.searchsorted(np.array([entry, entry + 1], np.uint32))
            found += [self._analysis(row, form) for row, form in self._forms(range(*bounds.tolist()))]
        return found

    def _bucket(self, key: str) -> Iterator[tuple[int, str]]:
        starts = self._bucket_starts
        bucket = crc32(_bucket_key(key)) % (len(starts) - 1)
        return self._forms(self._bucket_rows[starts[bucket] : starts[bucket + 1]])

    def _forms(self, rows: Iterable[int]) -> Iterator[tuple[int, str]]:
        text, starts = self._text, self._text_starts
        for row in rows:
            yield row, str(text[starts[row] : starts[row + 1] - 1], "utf-8")

    def _analysis(self, row: int, form: str) -> Analysis:
        entry, msd = self._row_entries[row], self._columns.msds[self._row_msds[row]]
        return Analysis(
            self._lemmas[entry], self._lemgrams[entry], self._pos[entry], msd, form, self._inherent[entry]
        )

    @cached_property
    def _entries_by_lemgram(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for entry, lemgram in enumerate(self._lemgrams):
            found[lemgram].append(entry)
        return found
