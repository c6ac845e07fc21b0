"""Which words are targets, and which belong together."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from ramverk.annotation import FrameInstance
from ramverk.parse.evidence import Evidence, Weigher
from ramverk.parse.model import Decoding
from ramverk.parse.windows import Window

_CONTENT_TAGS = ("NOUN", "VERB", "ADJ")
_BEFORE_PARTICIPLE = ("PRON", "PROPN", "PART", "ADV")
_PARTICIPLE_ENDINGS = ("d", "t", "en", "de", "da", "ta", "na")


@dataclass(slots=True)
class Spotted:
    """A target on its way to becoming a frame instance."""

    words: list[int]
    evidence: Evidence
    score: float = 1.0
    given: FrameInstance | None = None
    frame: int = -1


def spot(
    batch: list[Window],
    starts: NDArray[np.float32],
    links: NDArray[np.float32],
    weigher: Weigher,
    decoding: Decoding,
) -> Iterator[tuple[int, Spotted]]:
    """Targets, each with its window's row.

    `starts` are the log-odds that a word begins a target, and `links` that a later word belongs to it.
    """
    threshold = log(decoding.target_threshold / (1 - decoding.target_threshold))
    rows, firsts = np.nonzero(starts > threshold - decoding.listed_target - decoding.trusted_target)
    candidates = (rows, firsts, starts[rows, firsts], links[rows, firsts].max(-1) > 0)
    taken: list[set[int]] = [set() for _ in batch]
    for row, first, start, linked in zip(*(column.tolist() for column in candidates), strict=True):
        window = batch[row]
        if first in taken[row] or not any(map(str.isalnum, window.words[first])):
            continue
        words = [first]
        listed = [found for found, _ in weigher.reader.multiwords(window.lowered, first)]
        if linked or listed:
            words = _extent(first, links[row, first].tolist(), listed, taken[row], decoding)
        evidence = given_evidence(window, words, weigher)
        if evidence.lemma == "bli" and _has_participle(window, first, weigher):
            continue
        odds = start + decoding.listed_target * evidence.listed + decoding.trusted_target * evidence.trusted
        if odds > threshold:
            taken[row].update(words)
            if first in window.owned:
                yield row, Spotted(words, evidence, 1 / (1 + exp(-odds)))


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


def _has_participle(window: Window, verb: int, weigher: Weigher) -> bool:
    """Whether *bli* makes a passive, as in *blev stulen*, which the tags seldom tell from *blev glad*."""
    for word, tag in zip(window.lowered[verb + 1 :], window.tags[verb + 1 :], strict=True):
        if tag not in _BEFORE_PARTICIPLE:
            is_verbal = any(
                reading.pos == "vb" and reading.whole for reading in weigher.reader.readings(word)
            )
            return tag in ("ADJ", "VERB") and is_verbal and word.endswith(_PARTICIPLE_ENDINGS)
    return False


def _extent(
    first: int, links: list[float], listed: list[list[int]], taken: set[int], decoding: Decoding
) -> list[int]:
    """The best of the word alone, the words that the network links to it, and the multiwords that are listed."""
    words = [first, *(word for word, score in enumerate(links) if score > 0 and word not in taken)]
    best = sum(links[word] for word in words[1:])
    for found in listed:
        total = decoding.listed_multiword + sum(links[word] for word in found[1:])
        if total > best and taken.isdisjoint(found):
            words, best = found, total
    return words
