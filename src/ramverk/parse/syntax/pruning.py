"""Which words may head a role, and how far each reaches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ramverk.annotation import FrameInstance, Span
from ramverk.parse.readings import Reader
from ramverk.parse.syntax import schemes
from ramverk.parse.syntax.forest import FUNCTION_TAGS, NONE, Forest
from ramverk.tokens import normalise

REACH = 80
"""How many words from its target a role may stand."""
_HIGHEST_ANCESTOR = 8
_NEIGHBOURS = 3
_PARTS_OF_WORDS = frozenset(("fixed", "flat", "flat:name", "det", "HD", "DT"))


class Target(NamedTuple):
    sentence: int
    instance: FrameInstance
    words: list[int]
    head: int
    reach: range
    """The words that its roles may cover."""
    modifier: Span | None
    """The first part of its head, if that is a compound: *barn* in *barnmisshandel*."""


class Node(NamedTuple):
    """A word that may head a role. The target's own head stands for its compound's first part."""

    word: int
    up: Sequence[int]
    """The target's head and its ancestors, up to the first that dominates the word."""
    down: Sequence[int]
    """From there to the word."""
    first: int
    last: int
    """Its phrase by `project`."""


def find_targets(forest: Forest, reader: Reader) -> list[Target]:
    targets = []
    for number, sentence in enumerate(forest.sentences):
        for instance in sentence.frames:
            if not (words := forest.words_under(number, instance.target)):
                continue
            head = min(words, key=lambda w: (forest.depths[w], forest.tags[w] in FUNCTION_TAGS))
            start, end = forest.starts[number : number + 2]
            reach = range(max(start, head - REACH), min(end, head + REACH + 1))
            modifier = _modifier(forest, sentence.text, head, reader) if len(words) == 1 else None
            targets.append(Target(number, instance, words, head, reach, modifier))
    return targets


def prune(forest: Forest, target: Target) -> Iterator[Node]:
    """Xue and Palmer's candidates are the children of the target and of its ancestors.

    Where content words are heads, the ancestors are candidates too: *bil* for *röd* in *en röd bil*. So are
    the children's own phrases and the target's neighbours, since a parser often attaches those wrongly.
    """
    parents, ancestors = forest.parents, [target.head]
    while parents[ancestors[-1]] != NONE and len(ancestors) <= _HIGHEST_ANCESTOR:
        ancestors.append(parents[ancestors[-1]])
    heights = {word: height for height, word in enumerate(ancestors)} | dict.fromkeys(target.words, 0)
    for word in target.reach:
        if word in target.words:
            if target.modifier:
                yield Node(word, ancestors[:1], (), word, word)
            continue
        if forest.silent[word]:
            continue
        down: list[int] = []
        top = word
        while top not in heights and top != NONE and len(down) < 4:
            down.append(top)
            top = parents[top]
        near = min(abs(word - target.words[0]), abs(word - target.words[-1])) <= _NEIGHBOURS
        phrase = forest.tags[word] not in FUNCTION_TAGS and forest.relations[word] not in _PARTS_OF_WORDS
        if top in heights and (len(down) <= 1 or (phrase and (near or len(down) == 2))):
            yield Node(word, ancestors[: heights[top] + 1], down[::-1], *project(forest, target, word))


def project(forest: Forest, target: Target, word: int) -> tuple[int, int]:
    """The first and last word of the unbroken run of a word's subtree around it, less edge punctuation.

    An ancestor of the target loses the branch that leads there, and what belongs to its clause.
    """
    lost = []
    if forest.dominates(word, target.head):
        lost = [
            child
            for child in forest.children_among(word, target.reach)
            if forest.dominates(child, target.head) or forest.relations[child] in schemes.CLAUSAL
        ]
    edges = []
    for step in (-1, 1):
        edge, other = word, word + step
        while other in target.reach and other not in target.words:
            if not forest.silent[other]:
                if not forest.dominates(word, other) or any(forest.dominates(c, other) for c in lost):
                    break
                edge = other
            other += step
        edges.append(edge)
    return edges[0], edges[1]


def _modifier(forest: Forest, text: str, word: int, reader: Reader) -> Span | None:
    if forest.silent[word] or not (length := reader.modifier_length(forest.words[word])):
        return None
    start, end = forest.spans[word]
    while len(normalise(text[start:end])) > length:  # the text may have soft hyphens and decomposed letters
        end -= 1
    return Span(start, end)
