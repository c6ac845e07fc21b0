"""SALDO, or a network like it, as matrices, with room for the words that it lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ramverk.lexicon.saldo import ROOT, Form, Saldo, SaldoColumns, Sense, search_key

LONGEST_WORD = 200
CONTENT_WORDS = ("nn", "vb", "av", "ab")
NOT_WORDS = ("", "synset")
_JOINTS = ("", "s", "-", "e", "a", "o", "u")


@dataclass(frozen=True)
class Senses:
    """A batch of senses. One that the network lacks has the number 0, and its parts for descriptors."""

    ids: Sequence[str]
    words: list[str]
    pos: list[str]
    numbers: NDArray[np.int32]
    primaries: NDArray[np.int32]
    secondaries: csr_array

    def __len__(self) -> int:
        return len(self.ids)


class Network:
    def __init__(self, saldo: Saldo, outside: Mapping[str, tuple[str, str]] | None = None) -> None:
        """`outside` gives the word and part of speech of units that are not senses of the network."""
        self.saldo = saldo
        self._outside = outside or {}

    def __len__(self) -> int:
        return len(self.saldo)

    @cached_property
    def word_senses(self) -> list[str]:
        """All senses but the root and the inner nodes of a wordnet."""
        return [id for id, pos in zip(self.saldo.ids, self.saldo.pos, strict=True) if pos not in NOT_WORDS]

    @cached_property
    def word_classes(self) -> set[str]:
        return set(self.saldo.pos).difference(NOT_WORDS).union(CONTENT_WORDS)

    @cached_property
    def primary(self) -> csr_array:
        """A 1 from each sense to its primary descriptor, unless that is the root."""
        return self.one_hot(self.saldo.primaries)

    @cached_property
    def secondary(self) -> csr_array:
        columns, starts = self.saldo.secondaries.copy(), self.saldo.secondary_starts.copy()
        links = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(self), len(self)))
        links.sum_duplicates()
        return links

    @cached_property
    def described(self) -> csr_array:
        """From each sense to those that it describes; a secondary descriptor counts half."""
        return (self.primary + 0.5 * self.secondary).T.tocsr()

    @cached_property
    def centrality(self) -> NDArray[np.int32]:
        """How many senses each one describes. SALDO's descriptors are its common words."""
        return np.diff(self.described.indptr)

    def one_hot(self, numbers: NDArray[np.int32]) -> csr_array:
        return self.weighted(numbers[:, None], np.ones(1, np.float32))

    def weighted(self, numbers: NDArray[np.int32], weights: NDArray[np.float32]) -> csr_array:
        """A row for each row of sense numbers, with a weight for each column. The root is left out."""
        kept = numbers > 0
        starts = np.zeros(len(numbers) + 1, np.int32)
        np.cumsum(kept.sum(axis=1), out=starts[1:])
        values = np.broadcast_to(weights, numbers.shape)[kept]
        return csr_array((values, numbers[kept], starts), shape=(len(numbers), len(self)))

    def chains(self, senses: Senses, length: int | None = None) -> NDArray[np.int32]:
        """Each sense and its chain of primary descriptors, padded with the root. By default all reach it."""
        length = length or int(self.saldo.depths.max()) + 2
        columns = [senses.numbers, senses.primaries]
        while len(columns) < length:
            columns.append(self.saldo.primaries[columns[-1]])
        return np.stack(columns, axis=1)

    def form(self, id: str) -> tuple[str, str]:
        """The word and its part of speech."""
        if number := self.saldo.index.get(id):
            return self.saldo.words[number], self.saldo.pos[number]
        guessed = self.senses([id])
        return guessed.words[0], guessed.pos[0]

    def senses(self, ids: Sequence[str]) -> Senses:
        saldo, index = self.saldo, self.saldo.index
        places = [index.get(id, 0) for id in ids]
        numbers = np.array(places, np.int32)
        words, pos = list(map(saldo.words.__getitem__, places)), list(map(saldo.pos.__getitem__, places))
        primaries, modifiers = saldo.primaries[numbers], np.zeros_like(numbers)
        for row in np.flatnonzero(numbers == 0).tolist():
            words[row], known_pos = self._outside.get(ids[row], (word_of(ids[row]), ""))
            modifiers[row], primaries[row] = self._parts(words[row], known_pos)
            pos[row] = known_pos or saldo.pos[primaries[row]]
        secondaries = self.secondary[numbers]
        if modifiers.any():
            secondaries = secondaries + self.one_hot(modifiers)
        return Senses(ids, words, pos, numbers, primaries, secondaries)

    def _parts(self, word: str, pos: str) -> tuple[int, int]:
        """Modifier and head: *el* and *sparkcykel*. The head of a multiword is its verb or last word."""
        word = search_key(word)[-LONGEST_WORD:]
        if same := self._central_sense(word, pos):
            return 0, same
        if len(pieces := word.split()) > 1:
            if verb := self._central_sense(pieces[0], "vb", only=True):
                return self._central_sense(pieces[-1]), verb
            return self._central_sense(pieces[0]), self._parts(pieces[-1], pos)[1]
        splits = [
            (self._modifier(word[:joint]), head, len(word) - joint)
            for joint in range(2, len(word) - 2)
            if (head := self._central_sense(word[joint:], pos))
        ]
        likely = [split for split in splits if split[0]] or [split for split in splits if split[2] > 4]
        return likely[0][:2] if likely else (0, 0)

    def _modifier(self, start: str) -> int:
        stems = [start.removesuffix(joint) for joint in _JOINTS]
        return next(filter(None, map(self._central_sense, [*stems, *(stem + "a" for stem in stems)])), 0)

    def _central_sense(self, word: str, pos: str = "", *, only: bool = False) -> int:
        saldo = self.saldo
        found = [saldo.index[sense.id] for sense in saldo.senses(word) if sense.pos[:2] != "pm"]
        fitting = [number for number in found if saldo.pos[number][:2] == pos[:2]]
        return max(fitting if fitting or only else found, key=self.centrality.__getitem__, default=0)


def word_of(id: str) -> str:
    """
    >>> word_of("ge_upp..1"), word_of("småkoka..N..2"), word_of("flygskam")
    ('ge upp', 'småkoka', 'flygskam')
    """
    return id.split("..")[0].replace("_", " ")


def compound_tree(forms: Mapping[str, tuple[Form, ...]]) -> SaldoColumns:
    """A stand-in for SALDO, in which a word is described by the longest other word that it ends in."""
    first = {forms[id][0][:2]: id for id in sorted(forms, reverse=True)}

    def head(word: str, pos: str) -> str:
        parts = [word.split()[0]] if " " in word.strip() else [word[at:] for at in range(3, len(word) - 3)]
        return next(filter(None, (first.get((part, pos[:2])) for part in parts)), ROOT)

    return SaldoColumns.of(
        Sense(id, head(*spellings[0][:2]), (), spellings) for id, spellings in forms.items()
    )


def damped(links: csr_array) -> csr_array:
    """Rows divided by the root of their sum, so that many links do not drown the rest."""
    scales = np.repeat(np.maximum(links.sum(axis=1), 1) ** -0.5, np.diff(links.indptr))
    return csr_array((links.data * scales.astype(np.float32), links.indices, links.indptr), shape=links.shape)
