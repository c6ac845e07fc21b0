"""Sentences as the network sees them: normalised words, in windows of bounded length."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ramverk.annotation import Sentence
from ramverk.tokens import normalise

LONGEST = 80
_MARGIN = 20


@dataclass(slots=True)
class Window:
    """A sentence, or a stretch of a long one. The margins give context to the targets that the window owns."""

    sentence: int
    words: list[str]
    tokens: list[int]
    """Each word's token. An emoji is a token but no word."""
    owned: range
    lowered: list[str] = field(init=False)
    tags: list[str] = field(init=False)
    parents: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.lowered = [word.lower() for word in self.words]


def windows(sentence: Sentence, number: int) -> Iterator[Window]:
    words = list(map(normalise, sentence.words))
    tokens = [i for i, word in enumerate(words) if word]
    if len(tokens) < len(words):
        words = [word for word in words if word]
    owned = 0
    while owned < len(words):
        start = max(0, min(owned - _MARGIN, len(words) - LONGEST))
        end = start + LONGEST
        until = len(words) if end >= len(words) else end - _MARGIN
        yield Window(number, words[start:end], tokens[start:end], range(owned - start, until - start))
        owned = until
