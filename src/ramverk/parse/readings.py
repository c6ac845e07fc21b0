"""What the lexicon says of words and multiwords as they stand in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ramverk.lexicon.endings import Endings
from ramverk.lexicon.morphology import Morphology
from ramverk.parse.features import LINK_REACH

_REMEMBERED_WORDS = 100_000
_SHORTEST_HEAD = 3
_LONGEST_HEAD = 20
_CLAUSE_BREAKS = frozenset(".,;:!?()–—")
_TAKE_LINKING_S = ("nad", "ning", "ering", "ion", "het", "itet", "skap")
"""An s after one of these belongs to the modifier: kostnads-krisen, not kostnad-skrisen."""
_DERIVATIONS = (("ning", "a", "vb"), ("ering", "era", "vb"), ("het", "", "av"), ("bar", "a", "vb"))
_AS_LISTED = dict.fromkeys(("mig", "dig", "oss", "er", "mej", "dej", "sej"), "sig") | dict.fromkeys(
    ("min", "mitt", "mina", "din", "ditt", "dina", "sitt", "sina"), "sin"
)
"""SALDO lists reflexives in the third person only."""


class Entry(NamedTuple):
    """A sense of a lemma. Its frame is empty if none fits."""

    frame: str
    sense: str
    pos: str
    trusted: bool
    """Placed by people rather than by a model."""
    second_opinion: str = ""
    """The frames that another labelling gave it, best first, parted by `|`."""


class Reading(NamedTuple):
    lemma: str
    pos: str
    entries: Sequence[Entry]
    whole: bool = True
    """False when the entries are those of a compound's last part, or of the word that it derives from."""


class Reader:
    """Reads words in lower case."""

    def __init__(
        self, entries: Iterable[tuple[str, Entry]], endings: Endings, morphology: Morphology | None
    ) -> None:
        """`entries` pairs each with its lemma."""
        self._endings, self._morphology = endings, morphology
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for lemma, entry in entries:
            self._entries[lemma].append(entry)
        self._multiwords: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        for lemma in self._entries:
            if " " in lemma:
                first, second, *_ = lemma.split(" ")
                self._multiwords[first].setdefault(_AS_LISTED.get(second, second), []).append(lemma)
        self.readings = lru_cache(_REMEMBERED_WORDS)(self._readings)
        self._listed = lru_cache(_REMEMBERED_WORDS)(self._listed_readings)
        self._continuations = lru_cache(_REMEMBERED_WORDS)(self._continuations_of)

    def guessed_lemma(self, word: str, pos: str) -> str:
        """For a word that has no reading."""
        return next((lemma for lemma, guess in self._endings.lemmas(word) if guess == pos and lemma), word)

    def multiwords(self, words: Sequence[str], first: int) -> list[tuple[list[int], Reading]]:
        """The listed multiwords that begin at a word, with their positions. Only a verb may have gaps."""
        continuations = self._continuations(words[first])
        reach = words[first + 1 : first + 1 + LINK_REACH]
        if continuations.keys().isdisjoint(reach):
            return []
        following = [
            _AS_LISTED.get(word, word) for word in takewhile(lambda word: word not in _CLAUSE_BREAKS, reach)
        ]
        found = []
        for second in dict.fromkeys(following):
            for lemma, inflected in continuations.get(second, ()):
                entries = self._entries[lemma]
                offsets = _in_order(lemma.split(" ")[1:], following)
                if offsets and (
                    entries[0].pos in ("vb", "") or (offsets[-1] == len(offsets) and not inflected)
                ):
                    positions = [first, *(first + offset for offset in offsets)]
                    found.append((positions, Reading(lemma, entries[0].pos, entries)))
        return found

    def modifier_length(self, word: str) -> int | None:
        """How many letters of a compound stand before its head: 4 in *barnmisshandel*."""
        if "-" in word[1:-1]:
            return word.rindex("-", 1, -1)
        classes = {reading.pos for reading in self.readings(word)}
        return next(
            (cut for cut, heads in self._splits(word) if any(head.pos in classes for head in heads)), None
        )

    def modifier_lemma(self, part: str) -> str:
        return self._modifier_lemma(part) or part

    def _readings(self, word: str) -> list[Reading]:
        readings = self._listed(word)
        if any(reading.entries for reading in readings) or not word[-1].isalpha():
            return readings
        for cut, heads in self._splits(word):
            agreeing = [
                head for head in heads if not readings or head.pos in {whole.pos for whole in readings}
            ]
            if agreeing:
                return [Reading(word[:cut] + head.lemma, head.pos, head.entries, False) for head in agreeing]
        return list(self._derived(word)) or readings

    def _listed_readings(self, word: str) -> list[Reading]:
        if self._morphology and (analyses := self._morphology.analyses(word)):
            pairs = dict.fromkeys((analysis.lemma.lower(), analysis.pos[:2]) for analysis in analyses)
            return [Reading(lemma, pos, self._of_class(lemma, pos)) for lemma, pos in pairs]
        pairs = dict.fromkeys([pair for pair in self._endings.lemmas(word) if pair[0] in self._entries])
        pairs |= dict.fromkeys((word, entry.pos) for entry in self._entries.get(word, ()) if entry.pos)
        if not pairs and word in self._entries:
            pairs[word, ""] = None
        return [
            Reading(lemma, pos, entries) for lemma, pos in pairs if (entries := self._of_class(lemma, pos))
        ]

    def _of_class(self, lemma: str, pos: str) -> list[Entry]:
        return [entry for entry in self._entries.get(lemma, ()) if entry.pos == pos or not entry.pos]

    def _splits(self, word: str) -> Iterator[tuple[int, list[Reading]]]:
        """Places where a listed head begins: the longest head first, and those after a listed modifier before all."""
        places = range(max(2, len(word) - _LONGEST_HEAD), len(word) - _SHORTEST_HEAD + 1)
        cuts = [cut for cut in places if word[cut] != "s" or not word.endswith(_TAKE_LINKING_S, 0, cut)]
        likely = [cut for cut in cuts if word[cut - 1] == "-" or self._modifier_lemma(word[:cut])]
        for cut in likely + [
            cut for cut in cuts if cut not in likely and cut > 2 and len(word) - cut > _SHORTEST_HEAD
        ]:
            if heads := [head for head in self._listed(word[cut:]) if head.entries]:
                yield cut, heads

    def _modifier_lemma(self, part: str) -> str | None:
        """A modifier may have gained a linking letter (*minnes-*) or lost its last vowel (*färj-*)."""
        stem = part[:-1] if part[-1] in "soeu" else part
        guesses = (part, stem, part + "a", part + "e", stem + "a") if len(part) > 2 else (part,)
        return next((guess for guess in guesses if guess in self._entries), None)

    def _derived(self, word: str) -> Iterator[Reading]:
        for lemma, pos in self._endings.lemmas(word):
            for suffix, ending, source_pos in _DERIVATIONS:
                if lemma.endswith(suffix) and (
                    entries := self._of_class(lemma[: -len(suffix)] + ending, source_pos)
                ):
                    yield Reading(lemma, pos, entries, False)

    def _continuations_of(self, word: str) -> dict[str, list[tuple[str, bool]]]:
        """The multiwords that may begin with a word, by their second word, and whether the first is inflected."""
        verbs = (
            lemma for lemma, pos in self._endings.lemmas(word) if pos == "vb" and lemma in self._multiwords
        )
        found: dict[str, list[tuple[str, bool]]] = {}
        for first in dict.fromkeys([word, *verbs]):
            for second, lemmas in self._multiwords.get(first, {}).items():
                found.setdefault(second, []).extend((lemma, first != word) for lemma in lemmas)
        if found:
            found |= {form: found[listed] for form, listed in _AS_LISTED.items() if listed in found}
        return found


def _in_order(wanted: list[str], words: list[str]) -> list[int]:
    """Where the wanted words stand, counted from 1, or nothing if one is missing."""
    offsets = [0]
    for word in wanted:
        listed = _AS_LISTED.get(word, word)
        if listed not in words[offsets[-1] :]:
            return []
        offsets.append(words.index(listed, offsets[-1]) + 1)
    return offsets[1:]
