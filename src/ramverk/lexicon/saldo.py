"""SALDO: Swedish word senses, each described by more central senses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ramverk.errors import NotFoundError

ROOT = "PRIM..1"
_SENSE_ID = re.compile(r".+\.\.\d+")


class Form(NamedTuple):
    """One spelling of a sense, in its base form."""

    word: str
    pos: str
    lemgram: str
    paradigm: str = ""


class Sense(NamedTuple):
    """A sense with its descriptors: *A-lag* has the primary `lag..2` and the secondary `bäst..1`."""

    id: str
    primary: str | None
    """None for the root alone."""
    secondaries: tuple[str, ...] = ()
    forms: tuple[Form, ...] = ()

    @property
    def form(self) -> Form:
        """The spelling that the id is made from, or else the first. The root's is empty."""
        named = self.id.rpartition("..")[0].replace("_", " ")
        return min(self.forms, key=lambda form: form.word != named, default=Form("", "", ""))

    @property
    def word(self) -> str:
        return self.form.word

    @property
    def pos(self) -> str:
        return self.form.pos


def is_sense_id(text: str) -> bool:
    """Whether a text has the shape of a sense id.

    >>> is_sense_id("Washington_D.C...1"), is_sense_id("lag..nn.1"), is_sense_id("lag")
    (True, False, False)
    """
    return _SENSE_ID.fullmatch(text) is not None


def search_key(word: str) -> str:
    """A word without the differences that a search ignores: letter case, decomposed letters, soft hyphens."""
    return unicodedata.normalize("NFC", word.replace("\xad", "")).lower()


@dataclass(frozen=True)
class SaldoColumns:
    """SALDO as it is cached. Text columns have a value a line, and are split only when they are needed."""

    ids: str
    words: str
    pos: str
    primaries: np.ndarray
    depths: np.ndarray
    secondary_starts: np.ndarray
    secondaries: np.ndarray
    form_starts: np.ndarray
    form_columns: tuple[str, ...]
    """One for each field of `Form`."""

    @classmethod
    def of(cls, senses: Iterable[Sense]) -> "SaldoColumns":
        """Every descriptor must be the root or one of the senses, and the primaries must form a tree."""
        rows = [Sense(ROOT, None), *(sense for sense in senses if sense.id != ROOT)]
        index = {sense.id: number for number, sense in enumerate(rows)}
        primaries = np.array([index[sense.primary or ROOT] for sense in rows], np.int32)
        named = [sense.forms[0] if len(sense.forms) == 1 else sense.form for sense in rows]
        forms = [form for sense in rows for form in sense.forms]
        return cls(
            ids="\n".join(index),
            words="\n".join([form.word for form in named]),
            pos="\n".join([form.pos for form in named]),
            primaries=primaries,
            depths=_depths(primaries),
            secondary_starts=np.cumsum([0] + [len(sense.secondaries) for sense in rows], dtype=np.int32),
            secondaries=np.array([index[id] for sense in rows for id in sense.secondaries], np.int32),
            form_starts=np.cumsum([0] + [len(sense.forms) for sense in rows], dtype=np.int32),
            form_columns=tuple("\n".join([form[field] for form in forms]) for field in range(4)),
        )


def _depths(primaries: np.ndarray) -> np.ndarray:
    depths = (np.arange(len(primaries)) > 0).astype(np.int32)
    ancestors = primaries
    for _ in range(len(primaries).bit_length()):  # each round doubles the distance climbed
        depths, ancestors = depths + depths[ancestors], ancestors[ancestors]
    return depths


class Saldo:
    """The senses and their tree. The singular fetches, the plural searches.

    For work on the whole network, senses are numbered from 0, which is the root. `ids`, `words`, `pos`,
    `primaries` and `depths` go by that number, and `index` gives it.
    """

    def __init__(self, columns: SaldoColumns) -> None:
        self._columns = columns
        self.primaries = columns.primaries
        """The number of each sense's primary descriptor. The root is its own."""
        self.depths = columns.depths
        """Steps up to the root."""
        self.secondary_starts = columns.secondary_starts
        self.secondaries = columns.secondaries
        """Compressed rows: sense `n` has `secondaries[secondary_starts[n] : secondary_starts[n + 1]]`."""

    @classmethod
    def of(cls, senses: Iterable[Sense]) -> "Saldo":
        return cls(SaldoColumns.of(senses))

    def __len__(self) -> int:
        return len(self.primaries)

    def __contains__(self, id: str) -> bool:
        return id in self.index

    def __iter__(self) -> Iterator[Sense]:
        return map(self.at, range(len(self)))

    @cached_property
    def ids(self) -> list[str]:
        return self._columns.ids.split("\n")

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def words(self) -> list[str]:
        return self._columns.words.split("\n")

    @cached_property
    def pos(self) -> list[str]:
        return self._columns.pos.split("\n")

    def at(self, number: int) -> Sense:
        ids, (words, pos, lemgrams, paradigms) = self.ids, self._form_columns
        first, last = self.secondary_starts[number : number + 2].tolist()
        rows = range(*self._columns.form_starts[number : number + 2].tolist())
        return Sense(
            ids[number],
            ids[self.primaries[number]] if number else None,
            tuple([ids[secondary] for secondary in self.secondaries[first:last].tolist()]),
            tuple([Form(words[row], pos[row], lemgrams[row], paradigms[row]) for row in rows]),
        )

    def sense(self, id: str) -> Sense:
        return self.at(self._number(id))

    def senses(self, word: str, *, pos: str | None = None) -> list[Sense]:
        """The senses with this base form in any letter case, those spelt exactly so first."""
        word = " ".join(word.replace("_", " ").split())
        found = [self.at(number) for number in self._by_word.get(search_key(word), ())]
        found.sort(key=lambda sense: all(form.word != word for form in sense.forms))
        return [sense for sense in found if pos is None or any(form.pos == pos for form in sense.forms)]

    def sense_ids(self, lemgram: str) -> list[str]:
        """The senses that inflect as this lemgram."""
        return [self.ids[number] for number in self._by_lemgram.get(lemgram, ())]

    def children(self, id: str) -> list[Sense]:
        """The senses that have this one as their primary descriptor."""
        numbers = np.flatnonzero(self.primaries == self._number(id))
        return [self.at(number) for number in numbers.tolist() if number]

    def chain(self, id: str) -> list[Sense]:
        """The sense, its primary descriptor, that one's primary and so on, without the root."""
        chain, number = [], self._number(id)
        while number:
            chain.append(self.at(number))
            number = int(self.primaries[number])
        return chain

    def _number(self, id: str) -> int:
        number = self.index.get(id, self.index.get(unicodedata.normalize("NFC", id.strip())))
        if number is None:
            start = search_key(id[:2])  # comparing with every id would take seconds
            raise NotFoundError.among(
                "sense", id, (known for known in self.ids if known[:2].lower() == start)
            )
        return number

    @cached_property
    def _form_columns(self) -> list[list[str]]:
        return [column.split("\n") for column in self._columns.form_columns]

    @cached_property
    def _by_word(self) -> dict[str, tuple[int, ...]]:
        return self._senses_by(search_key(self._columns.form_columns[0]).replace("_", " "))

    @cached_property
    def _by_lemgram(self) -> dict[str, tuple[int, ...]]:
        return self._senses_by(self._columns.form_columns[2])

    def _senses_by(self, column: str) -> dict[str, tuple[int, ...]]:
        owners = np.repeat(np.arange(len(self)), np.diff(self._columns.form_starts)).tolist()
        found: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        for key, number in zip(column.split("\n"), owners, strict=False):
            if number not in (numbers := found[key]):
                found[key] = (*numbers, number)
        return found
