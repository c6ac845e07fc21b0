"""Holding sentences out of training."""

import zlib
from collections.abc import Collection, Iterable

from ramverk.annotation import Sentence


def checksum(sentence: Sentence) -> int:
    """The same for a sentence however it is spaced, punctuated or capitalised."""
    return zlib.crc32("".join(filter(str.isalnum, sentence.text.lower())).encode())


def hold_out(
    sentences: Iterable[Sentence], share: float, seen: Collection[int]
) -> tuple[list[Sentence], list[Sentence]]:
    """Sentences to train on, and about `share` of those that are not `seen` to test on. Repeats stay together."""
    training: list[Sentence] = []
    held_out: list[Sentence] = []
    for sentence in sentences:
        number = checksum(sentence)
        (held_out if number % 1000 < share * 1000 and number not in seen else training).append(sentence)
    return training, held_out
