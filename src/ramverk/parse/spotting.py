"""Which words are targets, and which belong together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from ramverk.annotation import FrameInstance
from ramverk.parse.evidence import Evidence, Weigher
from ramverk.parse.features import LINK_REACH
from ramverk.parse.model import Decoding
from ramverk.parse.windows import Window

_CONTENT_TAGS = ("NOUN", "VERB", "ADJ")


@dataclass(slots=True)
class Spotted:
    """A target on its way to becoming a frame instance."""

    words: list[int]
    evidence: Evidence
    score: float = 1.0
    given: FrameInstance | None = None
    frame: int = -1


def spot(
    window: Window, starts: list[float], links: NDArray[np.float32], weigher: Weigher, decoding: Decoding
) -> Iterator[Spotted]:
    """`starts` are the log-odds that a word begins a target, and `links` that a later word belongs to it."""
    threshold = log(decoding.target_threshold / (1 - decoding.target_threshold))
    hopeless = threshold - decoding.listed_target - decoding.trusted_target
    taken: set[int] = set()
    for first, start in enumerate(starts):
        if start < hopeless or first in taken or not window.words[first][-1].isalnum():
            continue
        words, evidence = _extent(window, first, links, taken, weigher, decoding)
        odds = start + decoding.listed_target * evidence.listed + decoding.trusted_target * evidence.trusted
        if odds > threshold:
            taken.update(words)
            if first in window.owned:
                yield Spotted(words, evidence, 1 / (1 + exp(-odds)))


def given_evidence(window: Window, words: list[int], weigher: Weigher) -> Evidence:
    """For a target whose words are settled, listed together or not."""
    if len(words) == 1:
        return weigher.of_word(window.lowered[words[0]], window.tags[words[0]])
    listed = [
        reading for found, reading in weigher.reader.multiwords(window.lowered, words[0]) if found == words
    ]
    if listed:
        return weigher.of_multiword(listed)
    content = [word for word in words if window.tags[word] in _CONTENT_TAGS] or words[:1]
    parts = [(window.lowered[word], window.tags[word]) for word in content]
    lemma = weigher.lemma(window.words[words[0]], window.tags[words[0]])
    return weigher.of_parts(" ".join([lemma, *(window.lowered[word] for word in words[1:])]), parts)


def _extent(
    window: Window,
    first: int,
    links: NDArray[np.float32],
    taken: set[int],
    weigher: Weigher,
    decoding: Decoding,
) -> tuple[list[int], Evidence]:
    """The best of the word alone, the words that the network links to it, and the multiwords that are listed."""
    scores: Sequence[float] = links[first, first : first + 1 + LINK_REACH].tolist()
    words, best = [first], 0.0
    if max(scores) > 0:
        words += [
            first + step for step, score in enumerate(scores) if score > 0 and first + step not in taken
        ]
        best = sum(scores[word - first] for word in words[1:])
    for found, _ in weigher.reader.multiwords(window.lowered, first):
        total = decoding.listed_multiword + sum(scores[word - first] for word in found[1:])
        if total > best and taken.isdisjoint(found):
            words, best = found, total
    return words, given_evidence(window, words, weigher)
