"""From the marked stretches of a SweFN example to a frame instance, whichever format marked them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ramverk.annotation import FrameInstance, Role, Span

TARGET = "LU"
_PARTICLES = re.compile(
    "an|av|bakom|bort|efter|emot|fast|fram|från|för|förbi|hem|i|ifrån|igen|igenom|ihjäl|ihop|in|isär|itu|"
    "iväg|kring|kvar|loss|med|mot|ned|ner|om|omkring|omkull|på|runt|samman|sönder|till|tillbaka|undan|under|"
    "upp|ur|ut|vid|åt|över|mig|dig|sig|oss|er"
)


class Mark(NamedTuple):
    name: str
    span: Span


def element_name(name: str) -> str:
    """A name without the slips that are common in SweFN.

    >>> element_name(" Body part."), element_name("lu")
    ('Body_part', 'LU')
    """
    name = "_".join(name.split()).rstrip(".,;:")
    return name.upper() if name.upper() in (TARGET, "SUPP", "COP") else name


def annotate(
    text: str, marks: Iterable[Mark], frame: str, later_words: Collection[str] = ()
) -> FrameInstance | None:
    """The instance that the marks make, or None if none marks a target.

    Several targets are pieces of one if all but the first are particles, reflexives or `later_words` of the
    frame's multiwords, as in *gav* inte *upp*. Otherwise the instance is `merged`.
    """
    spans = defaultdict(list)
    for name, span in marks:
        spans[element_name(name)].append(span)
    target = _outermost(spans.pop(TARGET, []))
    if not target:
        return None
    pieces = [text[start:end].lower().split() for start, end in target]
    continued = all(
        _PARTICLES.fullmatch(word) or word in later_words for piece in pieces[1:] for word in piece
    )
    repeated = any(piece in pieces[:place] for place, piece in enumerate(pieces))
    roles = [Role(name, _outermost(found)) for name, found in spans.items() if name]
    return FrameInstance(frame, target, roles, merged=repeated or not continued)


def _outermost(spans: list[Span]) -> tuple[Span, ...]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return tuple(kept)
