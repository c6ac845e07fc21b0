"""The words of a representation, and how to find one that is written another way."""

import re
from collections.abc import Sequence
from functools import cached_property

from ramverk.lexicon.morphology import Morphology
from ramverk.tokens import normalise

_DIGIT = re.compile(r"\d")


def plain(word: str) -> str:
    """How a word that has no lemma is filed: in lower case, and a number by its shape.

    >>> plain("Hvad"), plain("1995"), plain("3,5"), plain("E4")
    ('hvad', '0000', '0,0', 'e4')
    """
    return word.lower() if any(map(str.isalpha, word)) else _DIGIT.sub("0", word)


class Vocabulary:
    def __init__(self, words: Sequence[str], morphology: Morphology | None = None) -> None:
        self.words = words
        self._morphology = morphology
        self._rows = {word: row for row, word in reversed(list(enumerate(words)))}

    def row(self, word: str) -> int | None:
        """The word as written; else in another letter case; else its lemma."""
        if (row := self._rows.get(word)) is not None:
            return row
        word = normalise(word).replace(" ", "_")
        for rows, key in ((self._rows, word), (self._rows, plain(word)), (self._capitalised, word.lower())):
            if key in rows:
                return rows[key]
        lemmas = self._morphology.lemmas(word) if self._morphology else ()
        return min((self._rows[lemma] for lemma in lemmas if lemma in self._rows), default=None)

    def rows(self, word: str) -> list[int]:
        """The word's row or, failing that, those of a compound's parts, with the head last."""
        if (row := self.row(word)) is not None:
            return [row]
        for compound in self._morphology.compounds(word, listed=True) if self._morphology else ():
            rows = [self.row(lemma) for lemma in compound.lemmas]
            if rows[-1] is not None:
                return [row for row in rows if row is not None]
        return []

    @cached_property
    def _capitalised(self) -> dict[str, int]:
        return {word.lower(): row for word, row in self._rows.items() if not word.islower()}
