"""The candidates for the roles of a batch of targets, and the features of each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ramverk.annotation import Sentence, Span
from ramverk.lexicon.framenet import Frame
from ramverk.parse.syntax import schemes
from ramverk.parse.syntax.forest import FUNCTION_TAGS, Forest
from ramverk.parse.syntax.pruning import Node, Target, find_targets, prune
from ramverk.parse.syntax.table import Symbols, Table, bucket, indices, owners_of, starts_of
from ramverk.parse.syntax.words import Lexicon, content_word, word_table
from ramverk.tokens import normalise

_TRANSPARENT = schemes.CONJUNCTS | schemes.INFINITIVES | schemes.VERB_CHAIN
_LONGEST_GAP = 4


class Phrase(NamedTuple):
    """A candidate with the words that it is taken to cover."""

    node: int
    first: int
    last: int


class _Placement(NamedTuple):
    """How a candidate stands to its target."""

    position: str
    path: str
    tag_path: str
    short_path: str
    """Without the steps over which a subject is shared."""
    steps: str
    descent: str
    distance: str
    gap: str
    """The tags between its phrase and the target."""
    barriers: str
    length: str
    rivals: str
    """How many candidates with its relation are nearer in the tree."""
    order: str
    """How many of its sisters stand between it and the target."""


class Candidates:
    """`nodes[starts[n] : starts[n + 1]]` are those of `targets[n]`, and `table` has a row for each node."""

    def __init__(self, sentences: Sequence[Sentence], frames: Mapping[str, Frame], lexicon: Lexicon) -> None:
        self.forest = forest = Forest(sentences)
        self.symbols = symbols = Symbols()
        self.words = word_table(forest, lexicon, symbols)
        self.targets = find_targets(forest, lexicon.reader)
        self.frames = [frames.get(t.instance.frame) or Frame(t.instance.frame) for t in self.targets]
        pruned = [list(prune(forest, target)) for target in self.targets]
        self.nodes = [node for nodes in pruned for node in nodes]
        self.starts = starts_of(list(map(len, pruned)))
        self.owners = owners_of(self.starts)
        placements = [
            p for t, nodes in zip(self.targets, pruned, strict=True) for p in _place(forest, t, nodes)
        ]
        links = {
            "": (self._target_table(), self.owners),
            "argument": (self.words, indices(node.word for node in self.nodes)),
            "first": (self.words, indices(node.first for node in self.nodes)),
            "last": (self.words, indices(node.last for node in self.nodes)),
            "top": (self.words, indices(node.up[-1] for node in self.nodes)),
        }
        self.table = Table(len(self.nodes), symbols.records(_Placement._fields, placements), links)

    def target_of(self, node: int) -> Target:
        return self.targets[self.owners[node]]

    def modifier(self, phrase: Phrase) -> Span | None:
        """The first part of the target's compound, if that is what the phrase stands for."""
        target = self.target_of(phrase.node)
        return target.modifier if self.nodes[phrase.node].word == target.head else None

    def span(self, phrase: Phrase) -> Span:
        spans = self.forest.spans
        return self.modifier(phrase) or Span(spans[phrase.first].start, spans[phrase.last].end)

    def head(self, phrase: Phrase) -> int:
        """Its content word, even where the tree has another as head: *dag* in *i dag*."""
        words = range(phrase.first, phrase.last + 1)
        own = self.nodes[phrase.node].word
        choices = chain([content_word(self.forest, own), own], words)
        return next((w for w in choices if w in words and self.forest.tags[w] not in FUNCTION_TAGS), own)

    def head_text(self, phrase: Phrase) -> str:
        """In lower case."""
        if modifier := self.modifier(phrase):
            sentence = self.forest.sentences[self.target_of(phrase.node).sentence]
            return normalise(sentence.covered([modifier])).lower()
        return self.forest.words[self.head(phrase)]

    def _target_table(self) -> Table:
        symbols, tags = self.symbols, self.forest.tags
        core = [[element.name for element in frame.elements if element.core] for frame in self.frames]
        columns = {
            "bias": symbols.column([""] * len(self.targets)),
            "frame": symbols.column(frame.name for frame in self.frames),
            "frame_elements": symbols.sets([[e.name for e in frame.elements] for frame in self.frames]),
            "core_elements": symbols.sets(core),
            "core_count": symbols.column(bucket(len(names)) for names in core),
            "target_tags": symbols.column(" ".join([tags[w] for w in t.words[:4]]) for t in self.targets),
        }
        links = {
            "predicate": (self.words, indices(target.head for target in self.targets)),
            "target_first": (self.words, indices(target.words[0] for target in self.targets)),
            "target_last": (self.words, indices(target.words[-1] for target in self.targets)),
        }
        return Table(len(self.targets), columns, links)


def _place(forest: Forest, target: Target, nodes: list[Node]) -> Iterator[_Placement]:
    relations, tags, words = forest.relations, forest.tags, forest.words
    kinds = [
        "subject" if relations[node.word] in schemes.SUBJECTS else relations[node.word] for node in nodes
    ]
    nearest = sorted(
        range(len(nodes)),
        key=lambda n: (len(nodes[n].down), len(nodes[n].up), abs(nodes[n].word - target.head)),
    )
    counts: Counter[object] = Counter()
    rivals, orders = [0] * len(nodes), [0] * len(nodes)
    for n in nearest:
        kind, side = (
            (kinds[n], len(nodes[n].down)),
            (forest.parents[nodes[n].word], nodes[n].word < target.head),
        )
        rivals[n], orders[n] = counts[kind], counts[side]
        counts[kind] += 1
        counts[side] += 1
    for (word, up, down, first, last), rival, order in zip(nodes, rivals, orders, strict=True):
        if word < target.words[0]:
            position, gap = "before", range(last + 1, target.words[0])
        elif word > target.words[-1]:
            position, gap = "after", range(target.words[-1] + 1, first)
        else:
            position, gap = "compound" if word == target.head else "within", range(0)
        between = tags[gap.start : gap.stop]
        climb = [relations[step] for step in up[:-1]]
        descent = "".join(["↓" + relations[step] for step in down])
        short = [step for step in climb if step not in _TRANSPARENT]
        yield _Placement(
            position=position,
            path="".join(["↑" + step for step in climb]) + descent,
            tag_path="↑".join([tags[step] for step in up]) + "".join(["↓" + tags[step] for step in down]),
            short_path="↑" * (len(short) < len(climb)) + "".join(["↑" + step for step in short]) + descent,
            steps=f"{len(climb)} up, {len(down)} down",
            descent=descent,
            distance=bucket(len(gap)),
            gap=" ".join([words[w] if words[w] in (",", "som") else tags[w] for w in gap])
            if len(gap) <= _LONGEST_GAP
            else "long",
            barriers=" ".join([tag for tag in ("VERB", "AUX", "PUNCT", "CCONJ", "SCONJ") if tag in between]),
            length=bucket(last - first + 1),
            rivals=bucket(rival),
            order=bucket(order),
        )
