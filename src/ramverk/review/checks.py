"""What a new frame and a new example must be like, so that swefn.xml and the parser can take them."""

import re
from collections import Counter
from itertools import combinations, pairwise

from ramverk.annotation import NOT_ELEMENTS, Sentence, Span
from ramverk.errors import InputError
from ramverk.formats.examples import TARGET
from ramverk.lexicon.framenet import Frame

_NAME = re.compile(r"[^\W\d_][\w-]*")
_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")


def check_frame(frame: Frame) -> None:
    names = [element.name for element in frame.elements]
    for name in (frame.name, *names):
        if not _NAME.fullmatch(name):
            raise InputError(
                f"{name!r} will not do as a name. Begin with a letter, and use letters, digits, _ and -."
            )
    if not names:
        raise InputError("A frame needs at least one element.")
    counts = Counter(name.casefold() for name in (*names, TARGET, *NOT_ELEMENTS))
    if taken := [name for name in names if counts[name.casefold()] > 1]:
        raise InputError(f"The element name {taken[0]} is used twice, or is reserved (LU, SUPP and COP).")
    _check_text(frame.definition)


def check_example(example: Sentence, frame: Frame) -> None:
    _check_text(example.text)
    (instance,) = example.frames
    declared = {*(element.name for element in frame.elements), *NOT_ELEMENTS}
    for name, count in Counter(role.name for role in instance.roles).items():
        if name not in declared:
            raise InputError(f"{frame.name} has no element {name!r}.")
        if count > 1:
            raise InputError(f"{name} is given twice. Give it once, with several spans.")
    for name, spans in [
        ("The target", instance.target),
        *((role.name, role.spans) for role in instance.roles),
    ]:
        if any(first.end > second.start for first, second in pairwise(spans)):
            raise InputError(f"{name} has spans that overlap or are out of order.")
        if not all(example.text[start:end].strip() for start, end in spans):
            raise InputError(f"{name} has a span with no text in it.")
    marks = [("the target", span) for span in instance.target]
    marks += [(role.name, span) for role in instance.roles for span in role.spans]
    for (name, span), (other_name, other) in combinations(marks, 2):
        if _crosses(span, other):
            raise InputError(
                f"{other_name} lies partly inside {name}. Put one wholly inside or outside the other."
            )


def _crosses(first: Span, second: Span) -> bool:
    return (
        first.start < second.start < first.end < second.end
        or second.start < first.start < second.end < first.end
    )


def _check_text(text: str) -> None:
    if found := _NOT_IN_XML.search(text):
        raise InputError(f"The text has the control character U+{ord(found[0]):04X}. Remove it.")
