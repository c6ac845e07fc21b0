"""Swedish morphology on SALDO: from forms to lemmas and senses, multiwords and compounds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ramverk.errors import MissingDependencyError
from ramverk.lexicon import compounds
from ramverk.lexicon.compounds import COMPOUNDING, Compound
from ramverk.lexicon.saldo import Saldo, Sense, search_key
from ramverk.lexicon.wordforms import Analysis, FormColumns, FormTable, Inflection

__all__ = ["Analysis", "Compound", "Inflection", "Morphology", "Multiword"]

_CLAUSE_BREAKS = frozenset(".,;:!?()–—")
_REMEMBERED_FIRST_WORDS = 100_000
_Continuations = dict[str, list[tuple[tuple[str, ...], Analysis]]]


class Multiword(NamedTuple):
    """A multiword in a list of tokens: *ge upp* is at 1 and 3 in *Hon gav inte upp*."""

    indices: tuple[int, ...]
    analyses: tuple[Analysis, ...]


class Morphology:
    """Look-ups ignore letter case, soft hyphens and the decomposition of å, ä and ö."""

    def __init__(self, columns: FormColumns, saldo: Saldo | None = None) -> None:
        self._table = FormTable(columns)
        self._saldo = saldo
        self._continuations: dict[str, _Continuations] = {}

    @classmethod
    def of(cls, inflections: Iterable[Inflection], saldo: Saldo | None = None) -> "Morphology":
        return cls(FormColumns.of(inflections), saldo)

    def __len__(self) -> int:
        return len(self._table)

    def __contains__(self, form: str) -> bool:
        return bool(self.analyses(form))

    def analyses(self, form: str) -> list[Analysis]:
        """The readings of a word, or of a multiword written with spaces.

        Names come last, since a capital may only begin a sentence. Otherwise the same letter case is first.
        """
        key = search_key(form)
        found = [analysis for analysis in self._table.find(key) if analysis.msd not in COMPOUNDING]
        if len(found) > 1:
            found.sort(key=lambda analysis: (analysis.pos[:2] == "pm", analysis.form != form))
        return found

    def lemmas(self, form: str) -> list[str]:
        return list(dict.fromkeys([analysis.lemma for analysis in self.analyses(form)]))

    def sense_ids(self, form: str) -> list[str]:
        saldo = self._require_saldo()
        lemgrams = dict.fromkeys([analysis.lemgram for analysis in self.analyses(form)])
        return list(dict.fromkeys([id for lemgram in lemgrams for id in saldo.sense_ids(lemgram)]))

    def senses(self, form: str) -> list[Sense]:
        return list(map(self._require_saldo().sense, self.sense_ids(form)))

    def forms(self, lemgram: str, *, compounding: bool = False) -> list[Analysis]:
        """A lemgram's inflected forms and, if asked for, those that it has in compounds."""
        return [row for row in self._table.of_lemgram(lemgram) if compounding or row.msd not in COMPOUNDING]

    def multiwords(self, words: Sequence[str], *, max_gap: int = 4) -> list[Multiword]:
        """Every multiword that may be in a sentence, overlapping ones too, in order of position.

        A verb may have up to `max_gap` other words between its own, but no punctuation that ends a clause.
        """
        keys = [search_key(word) for word in words]
        found = defaultdict(list)
        for first, key in enumerate(keys):
            if not (continuations := self._continuations_of(key)):
                continue
            for second, word in _reachable(keys, first, max_gap):
                for rest, analysis in continuations.get(word, ()):
                    spare = (max_gap if analysis.pos == "vbm" else 0) - (second - first - 1)
                    if spare >= 0 and (indices := _complete(keys, (first, second), rest, spare)):
                        found[indices].append(analysis)
        return [Multiword(indices, tuple(found[indices])) for indices in sorted(found)]

    def compounds(self, word: str, *, listed: bool = False) -> list[Compound]:
        """The ways to read a word as a compound, the likeliest first.

        A word that the morphology has is left whole. With `listed` it is split too, but only before a head
        that inflects as the whole does: *barnmisshandeln* is split, *killen* (*kil* and *len*) is not.
        """
        wholes = self.analyses(word)
        if wholes and not listed:
            return []
        splits = compounds.split(search_key(word), self._table.find)
        if not wholes:
            return splits
        return [agreed for split in splits if (agreed := _agreeing(split, wholes))]

    def _continuations_of(self, first: str) -> _Continuations:
        """The multiwords that begin with a word, by their second word."""
        if (found := self._continuations.get(first)) is None:
            if len(self._continuations) > _REMEMBERED_FIRST_WORDS:
                self._continuations.clear()
            found = {}
            for analysis in self._table.multiwords(first):
                if analysis.msd not in COMPOUNDING:
                    _, second, *rest = analysis.form.lower().split(" ")
                    found.setdefault(second, []).append((tuple(rest), analysis))
            self._continuations[first] = found
        return found

    def _require_saldo(self) -> Saldo:
        if self._saldo is None:
            raise MissingDependencyError("Senses need SALDO. Install it with: ramverk data fetch saldo")
        return self._saldo


def _reachable(keys: list[str], after: int, gap: int) -> Iterator[tuple[int, str]]:
    for index in range(after + 1, min(after + 2 + gap, len(keys))):
        yield index, keys[index]
        if keys[index] in _CLAUSE_BREAKS:
            return


def _complete(
    keys: list[str], indices: tuple[int, ...], rest: tuple[str, ...], spare: int
) -> tuple[int, ...]:
    """The indices with those of the remaining words added, or none if a word is missing."""
    for wanted in rest:
        index = next((index for index, key in _reachable(keys, indices[-1], spare) if key == wanted), None)
        if index is None:
            return ()
        spare -= index - indices[-1] - 1
        indices = (*indices, index)
    return indices


def _agreeing(split: Compound, wholes: list[Analysis]) -> Compound | None:
    """The split with only those readings of its head that the listed word bears out."""
    pairs = [
        (head, whole)
        for head in split.head
        for whole in wholes
        if (head.pos, head.msd) == (whole.pos, whole.msd) and whole.lemma.lower().endswith(head.lemma.lower())
    ]
    if not pairs:
        return None
    head, whole = pairs[0]
    heads = tuple(dict.fromkeys(head for head, _ in pairs))
    return Compound(split.parts, (*split.lemmas[:-1], head.lemma), whole.lemma, heads)
