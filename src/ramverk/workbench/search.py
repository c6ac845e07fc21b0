"""Finding senses as the user types."""

import re

import numpy as np

from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import ROOT, Saldo, search_key


class SenseSearch:
    def __init__(self, saldo: Saldo, morphology: Morphology | None) -> None:
        self._saldo, self._morphology = saldo, morphology
        # One string with a word a line is searched in a millisecond, and needs no index.
        self._lines = search_key("\n" + "\n".join(saldo.words))
        self._starts = np.flatnonzero(np.frombuffer(self._lines.encode("utf-32-le"), np.uint32) == ord("\n"))
        self._described = np.bincount(saldo.primaries, minlength=len(saldo))

    def exact(self, query: str) -> list[str]:
        """For a sense id, or a word in any form."""
        saldo, query = self._saldo, " ".join(query.split())
        if ".." in query:
            word, _, number = query.partition("..")
            found = [query] if query in saldo and query != ROOT else []
            return found or [s.id for s in saldo.senses(word) if s.id.rpartition("..")[2].startswith(number)]
        inflected = self._morphology.sense_ids(query) if self._morphology else []
        return list(dict.fromkeys([*(sense.id for sense in saldo.senses(query)), *inflected]))

    def children(self, id: str) -> list[str]:
        """The senses that this one is the primary descriptor of, the more central first."""
        return self._ids(
            self._by_centrality(np.flatnonzero(self._saldo.primaries == self._saldo.index.get(id, -1)))
        )

    def similar(self, query: str, count: int) -> list[str]:
        """Words that begin with the query, then others that contain it; the more central first."""
        key = " ".join(search_key(query).replace("_", " ").split())
        numbers: list[int] = []
        for pattern in ("\n" + key, key) if key else ():
            if len(numbers) < count:
                places = [match.start() for match in re.finditer(re.escape(pattern), self._lines)]
                lines = np.unique(np.searchsorted(self._starts, places, "right") - 1)
                numbers += self._by_centrality(lines)[:count]
        return self._ids(numbers)[:count]

    def _by_centrality(self, numbers: np.ndarray) -> list[int]:
        return numbers[np.argsort(-self._described[numbers], kind="stable")].tolist()

    def _ids(self, numbers: list[int]) -> list[str]:
        return [self._saldo.ids[number] for number in dict.fromkeys(numbers)]
