"""One reading for each word form of a corpus, chosen from the corpus's own counts and with no tagger."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import count

import numpy as np

from ramverk.lexicon.morphology import Analysis, Morphology
from ramverk.progress import tracked
from ramverk.tokens import normalise
from ramverk.vectors.training.sources import GIVEN_LEMMA
from ramverk.vectors.vocabulary import plain

_ROUNDS = 6
_FEW = 20
_INFLECTING = frozenset({"nn", "vb", "av"})


def lemmatise(counts: Mapping[str, int], morphology: Morphology | None) -> list[tuple[str, ...]]:
    """What stands for each form: its lemma, the lemmas of an unlisted compound's parts, or itself."""
    readings = _Readings()
    lemmas: list[tuple[str, ...]] = []
    for place, form in enumerate(tracked(counts, "Lemmatising", len(counts))):
        given = form.startswith(GIVEN_LEMMA)
        word = "_".join(normalise(form).split())
        if morphology and (word in morphology if given else readings.add(place, word, morphology)):
            lemmas.append((word,))
        elif morphology and _may_be_compound(word, counts, given) and (splits := morphology.compounds(word)):
            lemmas.append(tuple("_".join(lemma.split()) for lemma in splits[0].lemmas))
        else:
            lemmas.append((plain(word),) if word else ())
    for place, lemma in readings.likeliest(np.fromiter(counts.values(), float, len(counts))).items():
        lemmas[place] = (lemma,)
    return lemmas


def _may_be_compound(word: str, counts: Mapping[str, int], given: bool) -> bool:
    """A word that is never written in lower case is a name: *Lindqvists* is not *lind* and *kvist*."""
    return word[-1:].isalpha() and (word.islower() or "-" in word or (not given and word.lower() in counts))


class _Readings:
    """The readings of all forms, under the model P(lemgram) P(inflection | part of speech).

    It is fitted by expectation maximisation, with a lemgram's frequency judged from its *other* forms. So
    *såg* goes to *se*, whose other forms are common, and not to the tool; and *för* to the preposition,
    since few verb tokens are imperatives.
    """

    def __init__(self) -> None:
        self._lemmas: list[str] = []
        self._numbers: list[defaultdict[Hashable, int]] = [defaultdict(count().__next__) for _ in range(4)]
        self._rows = array("i")
        self._odds = array("f")

    def add(self, place: int, word: str, morphology: Morphology) -> bool:
        """Whether the morphology lists the word."""
        lemgrams, spellings, tags, inflections = self._numbers
        analyses = _plausible(word, morphology.analyses(word))
        for lemma, lemgram, pos, msd, _, _ in analyses:
            spelling, inflection = spellings[lemgram, word.lower()], inflections[pos, msd]
            self._rows.extend(
                (place, lemgrams[lemgram], spelling, tags[pos], inflection, pos[:2] in _INFLECTING)
            )
            self._odds.append(_odds(word, pos, msd))
            self._lemmas.append(lemma)
        return bool(analyses)

    def likeliest(self, counts: np.ndarray) -> dict[int, str]:
        forms, lemgrams, spellings, tags, inflections, inflects = np.array(self._rows, int).reshape(-1, 6).T
        # Begin with the function words, or *i* and *in* would vouch for each other as forms of the letter i.
        shares = np.where(inflects, 1e-3, 1)
        shares /= _totals(forms, shares)
        for _ in range(_ROUNDS):
            expected = shares * counts[forms] + 1e-6
            # Every lemgram has an equal say in how its part of speech inflects, or a few words would decide.
            frequency = _totals(lemgrams, expected)
            votes = expected / (frequency + _FEW)
            chances = _totals(inflections, votes) / _totals(tags, votes)
            elsewhere = np.maximum(frequency - _totals(spellings, expected), 0) + 1
            judged = elsewhere / np.maximum(1 - _totals(spellings, chances), 0.1)
            shares = np.where(inflects, judged, frequency) * chances
            shares /= _totals(forms, shares)
        shares *= self._odds
        by_form: defaultdict[int, dict[str, float]] = defaultdict(dict)
        for form, lemma, share in zip(forms.tolist(), self._lemmas, shares.tolist(), strict=True):
            by_form[form][lemma] = by_form[form].get(lemma, 0) + share
        return {form: max(options, key=options.__getitem__) for form, options in by_form.items()}


def _plausible(word: str, analyses: list[Analysis]) -> list[Analysis]:
    """Capitals that the text lacks rule a reading out, as do the filing of *det* under the article *en* and
    Roman numerals and symbols like *I*, *VI* and *Ta*, unless there is no other reading.
    """
    likely = [
        analysis
        for analysis in analyses
        if analysis.form.islower() or (analysis.form == word and analysis.pos.startswith("pm"))
        if analysis.pos != "al" or word[0].lower() == analysis.lemma[0]
    ]
    return likely or analyses


def _odds(word: str, pos: str, msd: str) -> float:
    """What the model misses: most capitals mark names, and auxiliaries are mostly in the present."""
    if word[0].isupper() and pos.startswith("pm"):
        return 5
    return 8 if msd == "pres ind aktiv" else 1


def _totals(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum over the rows that have its key."""
    return np.bincount(keys, values)[keys]
