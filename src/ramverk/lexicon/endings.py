"""A trained model of Swedish inflection, for when SALDO's morphology is not installed or lacks a word."""

from dataclasses import dataclass

WORD_START = "^"
LONGEST_ENDING = 14


@dataclass(frozen=True)
class Endings:
    """How a word that ends in a certain way may be turned into its lemma. It overgenerates: check with a lexicon."""

    rules: list[tuple[int, str, str]]
    """How many letters to cut, what to add, and the part of speech."""
    endings: dict[str, list[int]]
    """The rules for each ending, the likeliest first. The longest ending that fits decides."""

    def lemmas(self, word: str) -> list[tuple[str, str]]:
        """Pairs of a possible lemma and its part of speech, for a word in lower case."""
        ending = (WORD_START + word)[-LONGEST_ENDING:]
        while ending not in self.endings:  # the empty ending is always there
            ending = ending[1:]
        length = len(word)
        rules = map(self.rules.__getitem__, self.endings[ending])
        return [(word[: length - cut] + added, pos) for cut, added, pos in rules if cut <= length]
