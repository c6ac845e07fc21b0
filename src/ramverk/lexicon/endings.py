"""A trained model of Swedish inflection, for when SALDO's morphology is not installed or lacks a word."""

from collections.abc import Iterator
from dataclasses import dataclass

WORD_START = "^"


@dataclass(frozen=True)
class Endings:
    """How a word that ends in a certain way may be turned into its lemma. It overgenerates: check with a lexicon."""

    rules: list[tuple[int, str, str]]
    """How many letters to cut, what to add, and the part of speech."""
    endings: dict[str, list[int]]
    """The rules for each ending, the likeliest first. The longest ending that fits decides."""

    def lemmas(self, word: str) -> Iterator[tuple[str, str]]:
        """Pairs of a possible lemma and its part of speech, for a word in lower case."""
        marked = (WORD_START + word)[-16:]
        for start in range(len(marked) + 1):
            if (numbers := self.endings.get(marked[start:])) is not None:
                for number in numbers:
                    cut, added, pos = self.rules[number]
                    if cut <= len(word):
                        yield word[: len(word) - cut] + added, pos
                return
