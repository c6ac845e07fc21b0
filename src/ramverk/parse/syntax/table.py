"""Features as columns of hashed values, so that each is worked out once and combined by arithmetic.

A table's rows link to rows of other tables, and a name follows the links: `argument.parent.word`.
A feature is one name, or several joined by ` & `.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import mmh3
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramverk.errors import NotFoundError

Rows = NDArray[np.int64]
Keys = NDArray[np.uint64]
AND = " & "
_ODD = np.uint64(0x9E3779B97F4A7C15)
_FOLD = np.uint64(29)


class Column(NamedTuple):
    """A key for each row or, with `starts`, a set: row `n` has `keys[starts[n] : starts[n + 1]]`."""

    keys: Keys
    starts: Rows | None = None

    @property
    def owners(self) -> Rows:
        """The row of each key."""
        return np.arange(len(self.keys)) if self.starts is None else owners_of(self.starts)

    def take(self, rows: Rows) -> "Column":
        if self.starts is None:
            return Column(self.keys[rows])
        places, starts = ranges(self.starts, rows)
        return Column(self.keys[places], starts)


class Symbols(dict[str, int]):
    """Values and their keys, which are the same in every run."""

    def __init__(self) -> None:
        self.values_by_key: dict[int, str] = {}

    def __missing__(self, value: str) -> int:
        key = self[value] = mmh3.hash64(value.encode(errors="replace"), signed=False)[0]
        self.values_by_key[key] = value
        return key

    def column(self, values: Iterable[str]) -> Column:
        return Column(np.fromiter(map(self.__getitem__, values), np.uint64))

    def sets(self, sets: Sequence[Iterable[str]]) -> Column:
        members = [dict.fromkeys(values) for values in sets]
        return Column(self.column(chain.from_iterable(members)).keys, starts_of(list(map(len, members))))

    def records(self, names: Sequence[str], records: Sequence[Sequence[str]]) -> dict[str, Column]:
        """A column for each field."""
        fields = zip(*records, strict=True) if records else [()] * len(names)
        return {name: self.column(values) for name, values in zip(names, fields, strict=True)}


class Table:
    def __init__(
        self, size: int, columns: Mapping[str, Column], links: Mapping[str, tuple["Table", Rows]] = {}
    ) -> None:
        """A name that is neither a column nor begins with a link is sought through the link named ""."""
        self.size, self.links = size, dict(links)
        self._columns = dict(columns)

    def column(self, name: str) -> Column:
        if name not in self._columns:
            link, _, rest = name.partition(".")
            if link not in self.links:
                link, rest = "", name
            if link not in self.links:
                raise NotFoundError.among("feature", name, self._columns)
            table, rows = self.links[link]
            self._columns[name] = table.column(rest).take(rows)
        return self._columns[name]

    def feature(self, feature: str) -> Column:
        """A key for each combination of the parts' values. One part at most may be a set."""
        parts = [self.column(name) for name in feature.split(AND)]
        parts.sort(key=lambda part: part.starts is not None)
        keys = np.zeros(self.size, np.uint64)
        for part in parts:
            keys = ((keys if part.starts is None else keys[part.owners]) ^ part.keys) * _ODD
            keys ^= keys >> _FOLD
        return Column(keys, parts[-1].starts)

    def take(self, rows: Rows) -> "Table":
        return Table(len(rows), {}, {"": (self, rows)})


def starts_of(sizes: ArrayLike) -> Rows:
    """
    >>> starts_of([2, 0, 1]).tolist()
    [0, 2, 2, 3]
    """
    return np.append(0, np.cumsum(sizes, dtype=np.int64))


def owners_of(starts: Rows) -> Rows:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def ranges(starts: Rows, groups: Rows) -> tuple[Rows, Rows]:
    """The members of some groups, and where each group starts among them.

    >>> [part.tolist() for part in ranges(np.array([0, 2, 2, 3]), np.array([2, 0]))]
    [[2, 0, 1], [0, 1, 3]]
    """
    firsts = starts[:-1][groups]
    sizes = starts[1:][groups] - firsts
    new = starts_of(sizes)
    return np.repeat(firsts - new[:-1], sizes) + np.arange(new[-1]), new


def indices(values: Iterable[int]) -> Rows:
    return np.fromiter(values, np.int64)


def bucket(number: int) -> str:
    """
    >>> [bucket(number) for number in (0, 3, 4, 7, 50)]
    ['0', '3', '4-5', '6-8', '14+']
    """
    return _BUCKETS[min(number, len(_BUCKETS) - 1)]


_BUCKETS = ("0", "1", "2", "3", *["4-5"] * 2, *["6-8"] * 3, *["9-13"] * 5, "14+")
