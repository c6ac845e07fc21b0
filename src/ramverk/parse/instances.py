"""From the network's word positions to the frames and roles that users see."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from math import exp, log

from ramverk.annotation import SUPPORT_VERB, FrameInstance, Role, Sentence, Span
from ramverk.parse.evidence import Weigher
from ramverk.parse.inventory import Inventory
from ramverk.parse.model import Decoding
from ramverk.parse.spans import Filler
from ramverk.parse.spotting import Spotted
from ramverk.parse.windows import Window
from ramverk.tokens import normalise

_NEGATORS = frozenset(
    ("inte", "ej", "icke", "aldrig", "knappast", "ingalunda", "ingen", "inget", "inga", "utan")
)
_UNDOING_NEGATION = ("bara", "endast", "enbart", "minst", "blott")
_FUNCTION_TAGS = frozenset(("ADP", "SCONJ", "CCONJ", "PART", "DET", "AUX", "PUNCT"))


def calibrated(probability: float, calibration: tuple[float, float]) -> float:
    slope, intercept = calibration
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return 1 / (1 + exp(-slope * log(probability / (1 - probability)) - intercept))


class InstanceMaker:
    def __init__(self, inventory: Inventory, weigher: Weigher, decoding: Decoding) -> None:
        self._inventory, self._weigher, self._decoding = inventory, weigher, decoding

    def instance(
        self, sentence: Sentence, window: Window, target: Spotted, fillers: list[Filler]
    ) -> FrameInstance:
        tokens = sentence.tokens or ()
        names, elements = (
            self._inventory.role_names[target.frame],
            self._inventory.frames[target.frame].elements,
        )
        roles, predicate, score = [], target.words, max(0.001, round(target.score, 3))
        for probability, element, first, last in fillers:
            while first < last and window.tags[first] == "PUNCT":
                first += 1
            while first < last and window.tags[last] == "PUNCT":
                last -= 1
            span = Span(tokens[window.tokens[first]].start, tokens[window.tokens[last]].end)
            if first == last and first in target.words:
                if (modifier := self._modifier(sentence.text, span, window.lowered[first])) is None:
                    continue
                span, head = modifier
            else:
                word = _head(window, first, last)
                head = self._weigher.lemma(window.words[word], window.tags[word])
            if names[element] == SUPPORT_VERB:
                predicate = [*predicate, first]
            joint = round(score * calibrated(probability, self._decoding.role_calibration), 3)
            roles.append(
                Role(names[element], (span,), joint, element < len(elements) and elements[element].core, head)
            )

        evidence, given = target.evidence, target.given
        lemma, sense = evidence.senses.get(target.frame) or (evidence.lemma, evidence.only_sense)
        return FrameInstance(
            frame=self._inventory.frames[target.frame].name,
            target=given.target if given else _joined(tokens, [window.tokens[word] for word in target.words]),
            roles=roles,
            score=score,
            lemma=lemma,
            sense=sense,
            negated=not _NEGATORS.isdisjoint(window.lowered) and _is_negated(window, predicate),
            merged=given.merged if given else False,
            extra=given.extra if given else {},
        )

    def _modifier(self, text: str, token: Span, word: str) -> tuple[Span, str] | None:
        """The first part of a compound, and its lemma."""
        if (length := self._weigher.reader.modifier_length(word)) is None:
            return None
        end = token.start + length
        while end < token.end and (
            len(normalise(text[token.start : end])) < length or unicodedata.combining(text[end])
        ):
            end += 1
        return Span(token.start, end), self._weigher.reader.modifier_lemma(word[:length])


def _joined(tokens: Sequence[Span], indices: list[int]) -> tuple[Span, ...]:
    """Neighbouring tokens make one span."""
    spans = [tokens[indices[0]]]
    for before, index in pairwise(indices):
        if index == before + 1:
            spans[-1] = Span(spans[-1].start, tokens[index].end)
        else:
            spans.append(tokens[index])
    return tuple(spans)


def _head(window: Window, first: int, last: int) -> int:
    """The first content word whose parent is outside the span."""
    fallback = None
    for word in range(first, last + 1):
        if window.tags[word] not in _FUNCTION_TAGS:
            parent = window.parents[word]
            if parent == word or not first <= parent <= last:
                return word
            if fallback is None and window.tags[word] != "ADJ":
                fallback = word
    return last if fallback is None else fallback


def _is_negated(window: Window, predicate: list[int]) -> bool:
    for position, word in enumerate(window.lowered):
        if word not in _NEGATORS or position in predicate:
            continue
        following = window.lowered[position + 1] if position + 1 < len(window.lowered) else ""
        if following in _UNDOING_NEGATION or (word == "utan" and following != "att"):
            continue
        parent = window.parents[position]
        if parent in predicate or (window.tags[parent] == "AUX" and window.parents[parent] in predicate):
            return True
    return False
