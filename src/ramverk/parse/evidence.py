"""The lexicon's word on a target, weighed against the network's to choose its frame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramverk.parse.inventory import UNKNOWN, Inventory
from ramverk.parse.model import Decoding
from ramverk.parse.readings import Entry, Reader, Reading

_SALDO_POS = {"NOUN": "nn", "VERB": "vb", "AUX": "vb", "ADJ": "av", "ADV": "ab"}
_PRONOUNS = {"mig": "jag", "dig": "du", "honom": "han", "henne": "hon", "oss": "vi", "er": "ni", "dem": "de"}
_PART_SHARE = 0.6
_SECOND_VOTES = (1.2, 0.5, 0.3)
_REMEMBERED = 100_000


class Evidence(NamedTuple):
    lemma: str
    frames: list[int]
    bonuses: list[float]
    floors: list[float]
    senses: dict[int, tuple[str, str | None]]
    """The lemma and sense that each frame would imply."""
    only_sense: str | None
    listed: int
    """1 if the lexicon has a frame for it, -1 if it says that none fits, and 0 if it is silent."""
    trusted: bool


class Weigher:
    def __init__(
        self, reader: Reader, inventory: Inventory, example_units: dict[str, list[str]], decoding: Decoding
    ) -> None:
        self.reader, self._inventory = reader, inventory
        self._example_units, self._decoding = example_units, decoding
        # A network leans too much, or too little, towards the frames that it has seen most examples of.
        lemmas = Counter(frame for frames in example_units.values() for frame in frames)
        self._prior = decoding.usage * np.log1p(
            [lemmas[frame.name] for frame in inventory.frames], dtype=np.float32
        )
        self.of_word = lru_cache(_REMEMBERED)(self._of_word)
        self.lemma = lru_cache(_REMEMBERED)(self._lemma)

    def of_multiword(self, readings: Sequence[Reading]) -> Evidence:
        return self._weigh(readings[0].lemma, [(reading, 1.0) for reading in readings])

    def of_parts(self, lemma: str, words: Iterable[tuple[str, str]]) -> Evidence:
        """For an unlisted multiword, from its words and their tags."""
        shares = [
            (Reading(lemma, reading.pos, reading.entries, False), share * _PART_SHARE)
            for word, tag in words
            for reading, share in self._shares(word, tag)
        ]
        return self._weigh(lemma, shares)

    def probabilities(self, scores: NDArray[np.float32], evidence: Sequence[Evidence]) -> NDArray[np.float32]:
        """For each target, the probability of each frame of the inventory, from the frame scorer's scores."""
        scores[:, UNKNOWN] = -np.inf
        scores = scores.take(self._inventory.network_ids, 1)
        scores -= scores.max(1, keepdims=True)
        scores /= np.float32(self._decoding.frame_temperature)
        rows = [row for row, found in enumerate(evidence) for _ in found.frames]
        frames = [frame for found in evidence for frame in found.frames]
        floors = [floor for found in evidence for floor in found.floors]
        bonuses = [bonus for found in evidence for bonus in found.bonuses]
        scores[rows, frames] = np.maximum(scores[rows, frames], floors) + bonuses
        scores += self._prior
        np.exp(scores, out=scores)
        scores /= scores.sum(1, keepdims=True)
        return scores

    def _lemma(self, word: str, tag: str) -> str:
        if tag == "PROPN":
            return word.removesuffix(":s")
        word = word.lower()
        if (pos := _SALDO_POS.get(tag)) is None:
            return _PRONOUNS.get(word, word)
        readings = self.reader.readings(word)
        agreeing = next((reading.lemma for reading in readings if reading.pos == pos), None)
        return agreeing or (readings[0].lemma if readings else self.reader.guessed_lemma(word, pos))

    def _of_word(self, word: str, tag: str) -> Evidence:
        return self._weigh(self.lemma(word, tag), self._shares(word, tag))

    def _shares(self, word: str, tag: str) -> list[tuple[Reading, float]]:
        """A tag weakens the readings that differ from it, but vetoes none."""
        readings = self.reader.readings(word)
        pos = _SALDO_POS.get(tag)
        disputed = pos is None or any(reading.pos == pos for reading in readings)
        other = self._decoding.other_tag_share if disputed else 1.0
        return [(reading, 1.0 if reading.pos in (pos, "") else other) for reading in readings]

    def _weigh(self, lemma: str, shares: list[tuple[Reading, float]]) -> Evidence:
        decoding, numbers = self._decoding, self._inventory.numbers
        bonuses: dict[int, float] = {}
        floors: dict[int, float] = {}
        senses: dict[int, tuple[str, str | None]] = {}
        trusted, own_senses = False, set()
        for reading, tag_share in shares:
            share = tag_share if reading.whole else tag_share * decoding.compound_share
            for entry in reading.entries:
                sense = entry.sense if reading.whole and entry.sense else None
                if tag_share == 1:
                    own_senses.add(sense)
                    trusted = trusted or (entry.trusted and reading.whole)
                for name, vote in self._votes(entry):
                    if (frame := numbers.get(name)) is None:
                        continue
                    unit = decoding.trusted_unit if entry.trusted else decoding.model_unit
                    bonus = share * (unit + decoding.votes * log(vote))
                    if frame not in bonuses or bonus > bonuses[frame]:
                        bonuses[frame], senses[frame] = bonus, (reading.lemma, sense)
                        floors[frame] = (
                            decoding.trusted_floor if entry.trusted and share == 1 else decoding.model_floor
                        )
        listed = 1 if bonuses else -1 if shares else 0
        for name in () if trusted else self._example_units.get(lemma, ()):
            frame = numbers[name]
            bonuses[frame] = bonuses.get(frame, 0.0) + decoding.example_unit
            floors.setdefault(frame, decoding.model_floor)
            listed = 1
        only_sense = own_senses.pop() if len(own_senses) == 1 else None
        return Evidence(
            lemma,
            list(bonuses),
            list(bonuses.values()),
            list(floors.values()),
            senses,
            only_sense,
            listed,
            trusted,
        )

    def _votes(self, entry: Entry) -> Iterable[tuple[str, float]]:
        """A sense's frames, sharing one vote. SALDO numbers the commonest sense first, so the others count less."""
        whole = 1.0 if entry.sense.endswith("..1") or not entry.sense else self._decoding.later_sense
        if not entry.second_opinion:
            return [(entry.frame, whole)]
        votes = dict(zip(entry.second_opinion.split("|"), _SECOND_VOTES, strict=False))
        votes[entry.frame] = votes.get(entry.frame, 0.0) + 1
        total = sum(votes.values())
        return [(name, whole * vote / total) for name, vote in votes.items()]
