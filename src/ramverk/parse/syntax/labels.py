"""The names that a phrase may take: its frame's elements, and those of support words."""

from collections.abc import Sequence
from typing import NamedTuple

from ramverk.annotation import NOT_ELEMENTS
from ramverk.lexicon.framenet import Frame
from ramverk.parse.syntax.candidates import Candidates, Phrase
from ramverk.parse.syntax.table import Rows, Table, bucket, indices, owners_of, ranges, starts_of


class Labels(NamedTuple):
    """A group of rows for each phrase, in the order of `label_names`."""

    table: Table
    starts: Rows
    heads: list[str]
    """Each phrase's head word."""


def label_names(frame: Frame) -> list[str]:
    return [*(element.name for element in frame.elements), *NOT_ELEMENTS]


def find_labels(candidates: Candidates, phrases: Sequence[Phrase], *, shared: bool = True) -> Labels:
    """Unless `shared`, nothing that is learnt of an element in one frame holds for another."""
    symbols, words = candidates.symbols, candidates.words
    nodes = indices(phrase.node for phrase in phrases)
    links = {
        "": (candidates.table, nodes),
        "first": (words, indices(phrase.first for phrase in phrases)),
        "last": (words, indices(phrase.last for phrase in phrases)),
    }
    lengths = symbols.column(bucket(phrase.last - phrase.first + 1) for phrase in phrases)
    covered = symbols.sets(
        [candidates.forest.words[phrase.first : phrase.last + 1][:12] for phrase in phrases]
    )
    phrase_table = Table(len(phrases), {"length": lengths, "words": covered}, links)

    own_frames = [candidates.frames[target] for target in candidates.owners[nodes].tolist()]
    frames = {frame.name: frame for frame in own_frames}
    numbers = {name: number for number, name in enumerate(frames)}
    described = [_describe(frame, shared) for frame in frames.values()]
    rows = [label for labels in described for label in labels]
    label_table = Table(len(rows), symbols.records(_Label._fields, rows))
    chosen, starts = ranges(
        starts_of(list(map(len, described))), indices(numbers[f.name] for f in own_frames)
    )
    table = Table(len(chosen), {}, {"": (phrase_table, owners_of(starts)), "label": (label_table, chosen)})
    return Labels(table, starts, [candidates.head_text(phrase) for phrase in phrases])


class _Label(NamedTuple):
    name: str
    kind: str
    rank: str
    """Its place among the core elements, which framenets tend to list from the subject on."""
    ending: str
    """The end of a name often tells its sort: Speak*er*, Evalu*ee*, Entity*_2*."""


def _describe(frame: Frame, shared: bool) -> list[_Label]:
    core = [element.name for element in frame.elements if element.core]
    labels = []
    for name in label_names(frame):
        if name in core:
            place = core.index(name)
            label = _Label(name, "core", f"core {bucket(place + 1)} of {bucket(len(core))}", name[-2:])
        else:
            kind = "support" if name in NOT_ELEMENTS else "peripheral"
            label = _Label(name, kind, kind, kind)
        labels.append(label if shared else _Label(*[f"{frame.name}.{name}"] * len(_Label._fields)))
    return labels
