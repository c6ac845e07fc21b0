"""What the log holds. An action is one step by one person, and sets the value of one or more subjects."""

from enum import StrEnum
from typing import NamedTuple

from ramverk.errors import RamverkError

NO_FRAME = ""
"""The frame of a verdict on a sense as a whole: rejected if no frame fits it, skipped if it is put off."""


class Kind(StrEnum):
    UNIT = "unit"
    """The subject is a sense, and the value a `Verdict`."""
    FRAME = "frame"
    """The subject is the frame's name, and the value the frame as JSON."""
    EXAMPLE = "example"
    """The subject is the example's id, and the value an annotated sentence as JSON."""


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    SKIPPED = "skipped"


class Change(NamedTuple):
    kind: str
    frame: str
    subject: str
    value: str | None
    """None takes the value away."""
    score: float | None = None
    model: str | None = None
    word: str | None = None
    descriptor: str | None = None
    """The primary descriptor at the time, which shows if a later SALDO means another sense by the id."""


class Entry(NamedTuple):
    """A change as it was logged."""

    action: int
    time: str
    person: str
    undoes: int | None
    change: Change


class ConflictError(RamverkError):
    """Someone has changed what an action rests on, so nothing of it was saved."""
