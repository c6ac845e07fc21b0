"""Splitting compounds: *födelsedagskalaset* is *födelsedags* and *kalaset*."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ramverk.lexicon.wordforms import Analysis

COMPOUNDING = frozenset({"c", "ci", "cm", "sms"})
"""The msd values of forms that stand only before the end of a compound."""
LONGEST_WORD = 100
_INITIAL, _MEDIAL = ("c", "ci"), ("c", "cm")

# A split costs the sum of its parts. Short parts and those that are not nouns match more often by chance.
_MODIFIER_COST = {"nn": 1.0, "av": 1.2, "vb": 1.3, "pm": 1.4}
_OTHER_MODIFIER_COST = 1.3
_HEAD_COST = {"nn": 1.0, "av": 1.1, "vb": 1.2, "ab": 1.6}
_SHORTNESS_COST = {1: 2.0, 2: 1.1, 3: 0.25, 4: 0.05}
_SHARED_CONSONANT_COST = 0.1


class Compound(NamedTuple):
    parts: tuple[str, ...]
    """In lower case, with a dropped third consonant put back: *natt* and *tåget* for *nattåget*."""
    lemmas: tuple[str, ...]
    """One for each part."""
    lemma: str
    """The base form of the whole: *nattåg*."""
    head: tuple[Analysis, ...]
    """The readings of the last part, which gives the whole its part of speech and inflection."""


class _Modifiers(NamedTuple):
    cost: float
    parts: tuple[str, ...]
    lemmas: tuple[str, ...]


def split(word: str, find: Callable[[str], list[Analysis]]) -> list[Compound]:
    """For each head that a lower-case word can end in, the likeliest split of the rest; the best first."""
    if len(word) > LONGEST_WORD:
        return []

    @cache
    def modifiers(end: int) -> _Modifiers | None:
        """The cheapest way to read `word[:end]` as the beginning of a compound."""
        options = []
        if word[end - 1] == "-" and end > 1:  # anything may stand before a hyphen: EU-land, 1990-talet
            options.append(_Modifiers(1.1, (word[:end],), (word[: end - 1],)))
        for start in (0, *range(2, end - 2)):
            part, places = word[start:end], _MEDIAL if start else _INITIAL
            readings = [reading for reading in find(part) if reading.msd in places]
            if readings and (before := modifiers(start) if start else _Modifiers(0, (), ())):
                best = min(readings, key=lambda reading: (_modifier_cost(reading), reading.lemma != part))
                cost = before.cost + _modifier_cost(best) + _SHORTNESS_COST.get(len(part), 0)
                options.append(_Modifiers(cost, (*before.parts, part), (*before.lemmas, best.lemma)))
        return min(options, default=None)

    found = []
    for end, start in _joints(word):
        part = word[start:]
        head = [
            reading for reading in find(part) if reading.pos in _HEAD_COST and reading.msd not in COMPOUNDING
        ]
        if head and (before := modifiers(end)):
            head.sort(key=_head_cost)
            cost = before.cost + _head_cost(head[0]) + _SHARED_CONSONANT_COST * (end - start)
            lemma = head[0].lemma
            compound = Compound(
                (*before.parts, part), (*before.lemmas, lemma), word[:start] + lemma, tuple(head)
            )
            found.append((cost, compound))
    return [compound for _, compound in sorted(found, key=lambda pair: pair[0])]


def _joints(word: str) -> Iterator[tuple[int, int]]:
    """Where a modifier may end and a head begin. Of three like consonants, two are written."""
    for end in range(2, len(word) - 1):
        yield end, end
        if word[end - 1] == word[end - 2] and word[end - 1] in "bdfgjlmnprstv":
            yield end, end - 1


def _modifier_cost(reading: Analysis) -> float:
    return _MODIFIER_COST.get(reading.pos, _OTHER_MODIFIER_COST)


def _head_cost(reading: Analysis) -> float:
    rare_form = reading.msd.endswith("gen") or "konj" in reading.msd or reading.msd == "imper"
    return _HEAD_COST[reading.pos] + _SHORTNESS_COST.get(len(reading.lemma), 0) + 0.2 * rare_form
