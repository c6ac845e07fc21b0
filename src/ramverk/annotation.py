"""Sentences, and the frames and roles found in them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ramverk.errors import InputError

SUPPORT_VERB = "SUPP"
COPULA = "COP"
NOT_ELEMENTS = (SUPPORT_VERB, COPULA)
"""Marked like roles, though no frame declares them."""


class Span(NamedTuple):
    """A half-open range of code points in a sentence's text."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Token(NamedTuple):
    """What the source does not give is empty or None."""

    word: str
    lemma: str = ""
    pos: str = ""
    """Universal Dependencies' tag from CoNLL-U, and SUC's from Språkbanken."""
    msd: str = ""
    """The features: `Case=Nom|Number=Sing` from CoNLL-U, and `NN.UTR.SIN.IND.NOM` from Språkbanken."""
    head: int | None = None
    """The index of its head among the sentence's tokens, from 0. A root has -1."""
    relation: str = ""
    senses: tuple[str, ...] = ()
    """SALDO's ids, the likeliest first."""
    lemgrams: tuple[str, ...] = ()
    attributes: Mapping[str, str] = {}
    """As in the source: every attribute of an XML token, or CoNLL-U's `xpos`, `deps` and `misc`."""


@dataclass(slots=True)
class Role:
    """A frame element as a sentence fills it. A role that is understood but not expressed has no spans."""

    name: str
    spans: tuple[Span, ...]
    score: float | None = None
    core: bool | None = None
    head: str | None = None
    """The lemma of the filler's head word: *man* for *två män*."""
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class FrameInstance:
    """A frame evoked by a target, which may come in pieces: *gav* and *upp* in *Hon gav inte upp*."""

    frame: str
    """Empty for a target whose frame is yet to be found."""
    target: tuple[Span, ...]
    roles: list[Role] = field(default_factory=list)
    score: float | None = None
    lemma: str | None = None
    sense: str | None = None
    negated: bool = False
    merged: bool = False
    """Separate targets run together by the source: the frame can be trusted, the spans cannot."""
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Sentence:
    """A sentence exactly as the user gave it. Each frame and role gets its `text` from here."""

    text: str
    tokens: tuple[Span, ...] | None = None
    """None for text that is not yet split into sentences and tokens."""
    frames: list[FrameInstance] = field(default_factory=list)
    id: str | int | None = None
    document: str | None = None
    start: int | None = None
    """Where `text` begins in its document, in code points."""
    parser: str | None = None
    """The model that found the frames, and its version."""
    given: str | None = None
    """What the parser was handed as gold: "targets" or "frames"."""
    extra: dict[str, Any] = field(default_factory=dict)
    """Fields that ramverk does not know, carried through to the output."""
    tagged: list[Token] | None = None
    """One for each of `tokens`, if the source had tags or a dependency tree. Not written to JSON Lines."""

    def __post_init__(self) -> None:
        if self.tokens and type(self.tokens[0]) is not Span:
            self.tokens = self._spans(self.tokens)
        for instance in self.frames:
            if instance.target and type(instance.target[0]) is not Span:
                instance.target = self._spans(instance.target)
            instance.text = self.covered(instance.target)
            for role in instance.roles:
                role.text = self.covered(role.spans)

    def _spans(self, pairs: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
        with suppress(TypeError):
            spans = tuple(map(Span._make, pairs))
            if all(0 <= start < end <= len(self.text) for start, end in spans):
                return spans
        raise InputError("Tokens and targets must be (start, end) pairs of offsets within the text.")

    @property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.tokens or ()]

    def covered(self, spans: Sequence[Span]) -> str:
        """The text under some spans.

        >>> Sentence("Hon gav inte upp.").covered([Span(4, 7), Span(13, 16)])
        'gav upp'
        """
        if len(spans) == 1:
            return self.text[spans[0][0] : spans[0][1]]
        return " ".join([self.text[start:end] for start, end in spans])

    def token_indices(self, spans: Iterable[Span]) -> list[int]:
        """The tokens that the spans touch, in whole or in part."""
        spans = tuple(spans)
        return [i for i, token in enumerate(self.tokens or ()) if any(map(token.overlaps, spans))]
