"""What the suggester answers with, and what a reviewer tells it."""

from enum import StrEnum
from typing import NamedTuple

from ramverk.lexicon.framenet import Origin


class Status(StrEnum):
    """How a suggestion stands to the lexicon."""

    NEW = "new"
    """The sense is in no frame."""
    UNCONFIRMED = "model-labelled"
    """The model-labelled lexicon has the sense in this frame, and nobody has confirmed it."""
    ELSEWHERE = "elsewhere"
    """The sense is in another frame; see `placed`."""
    LISTED = "listed"
    """In the lexicon already, and so no suggestion. Only `frames` and the audit give these."""


class Unit(NamedTuple):
    sense: str
    frame: str
    origin: Origin


class Evidence(NamedTuple):
    ancestor: str | None = None
    """The sense on the chain of primary descriptors that gives the frame the most votes."""
    nearest: tuple[Unit, ...] = ()
    """The frame's units that are most like the sense, those that share the ancestor first."""
    english: bool = False
    """Whether the word is close to the frame's English units in Berkeley FrameNet."""


class Suggestion(NamedTuple):
    sense: str
    """A sense id, or just the word if the network lacks it."""
    frame: str
    score: float
    """A probability. The published methods give a margin instead, above 0 where they say yes."""
    rank: int
    word: str
    pos: str
    status: Status
    placed: tuple[Unit, ...]
    """Where the lexicon has the sense now."""
    evidence: Evidence


class Reading(NamedTuple):
    """One sense of a word, with its likeliest frames."""

    query: str
    sense: str
    descriptor: str | None
    """The primary descriptor; for a word that the network lacks, the head of the compound."""
    in_network: bool
    no_frame_fits: bool
    suggestions: list[Suggestion]


class Decision(NamedTuple):
    sense: str
    frame: str
    accepted: bool | None
    """None takes an earlier decision back."""


class Misfit(NamedTuple):
    """A unit that the rest of the lexicon would put in another frame."""

    listed: Suggestion
    """Scored as if the lexicon lacked it."""
    better: Suggestion


class Gap(NamedTuple):
    """Similar senses that no frame covers."""

    senses: tuple[str, ...]
    ancestor: str | None
    """The descriptor that most of them share."""
