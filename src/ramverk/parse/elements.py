"""The frames and elements that a model knows, in the form that its folder stores."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ramverk.annotation import NOT_ELEMENTS, Sentence
from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet
from ramverk.resources import bundled

Elements = dict[str, dict[str, bool]]
"""Each frame's elements, and whether they are core."""


def extended(known: Elements, frames: Iterable[Frame]) -> Elements:
    """With more frames and elements. Those that it had keep their order, which a model may go by."""
    known = dict(known)
    for frame in frames:
        known[frame.name] = known.get(frame.name, {}) | {e.name: e.core for e in frame.elements}
    return known


def declared(framenet: FrameNet | None, earlier: Elements | None = None) -> Elements:
    return extended(earlier or {}, [*bundled.frames(), *(framenet.frames() if framenet else ())])


def with_examples(known: Elements, sentences: Iterable[Sentence]) -> Elements:
    """A frame that only the examples have gets all their elements, as core. A declared frame gets those that
    are used too often to be misspellings."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for instance in (instance for sentence in sentences for instance in sentence.frames):
        uses[instance.frame].update(role.name for role in instance.roles if role.name not in NOT_ELEMENTS)
    known = dict(known)
    for frame, counts in uses.items():
        own = known.get(frame, {})
        added = [name for name, count in counts.most_common() if name not in own and (count > 2 or not own)]
        known[frame] = own | dict.fromkeys(added, not own)
    return known


def frames_of(known: Elements) -> dict[str, Frame]:
    return {
        name: Frame(name, tuple(FrameElement(*element) for element in elements.items()))
        for name, elements in known.items()
    }
