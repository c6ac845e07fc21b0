"""Projection: where a role may begin and end, given its head.

A parser's subtree is often a little too long or too short, so the tree's
word on each edge is weighed, not obeyed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ramverk.parse.syntax.candidates import Candidates
from ramverk.parse.syntax.forest import NONE, Forest
from ramverk.parse.syntax.pruning import Node, Target
from ramverk.parse.syntax.table import Rows, Table, bucket, indices, owners_of, starts_of

_FURTHEST_PAST_SUBTREE = 12
_HIGHEST_CLIMB = 6


class Edges(NamedTuple):
    """Groups of rows: a node's possible first words, its possible last words, and so on for the next node."""

    table: Table
    starts: Rows
    words: Rows


class _Cut(NamedTuple):
    side: str
    fit: str
    """Whether it is the subtree's edge, or short of it, or past it."""
    miss: str
    reach: str
    limit: str
    """What it touches, if it can go no further."""
    beyond_hangs: str
    """From where the phrase beyond the cut hangs."""
    broken: str
    """How many of the words that it covers hang from outside."""
    crossed: str
    """The kinds of word between the head and the cut that tend to end a phrase."""


class _Around(NamedTuple):
    """The words by a cut."""

    inside: int
    outside: int
    further: int
    beyond: int
    """The head of the phrase beyond it."""
    added: int
    """The last of the covered words that hang from outside."""


def find_edges(candidates: Candidates, nodes: Sequence[int]) -> Edges:
    forest, sizes, rows = candidates.forest, [], []
    for node in nodes:
        for step in (-1, 1):
            found = list(_cuts(forest, candidates.target_of(node), candidates.nodes[node], step))
            sizes.append(len(found))
            rows += found
    starts = starts_of(sizes)
    links = {"": (candidates.table, indices(nodes)[owners_of(starts) // 2])}
    for field, name in enumerate(_Around._fields):
        links[name] = candidates.words, indices(around[field] for _, around in rows)
    columns = candidates.symbols.records(_Cut._fields, [cut for cut, _ in rows])
    return Edges(Table(len(rows), columns, links), starts, links["inside"][1])


def _cuts(forest: Forest, target: Target, node: Node, step: int) -> Iterator[tuple[_Cut, _Around]]:
    head, reach = node.word, target.reach
    run = [head]
    while head != target.head and (word := run[-1] + step) in reach and word not in target.words:
        run.append(word)
    spoken = [word for word in run if not forest.silent[word]]
    exact = spoken.index(node.first if step < 0 else node.last)
    strays: list[int] = []
    crossed: set[str] = set()
    for place, word in enumerate(spoken[: exact + 1 + _FURTHEST_PAST_SUBTREE]):
        if place:
            low, high = (word, node.last) if step < 0 else (node.first, word)
            strays = [stray for stray in (*strays, word) if not low <= forest.parents[stray] <= high]
            if forest.tags[word] in ("VERB", "AUX", "CCONJ", "ADP"):
                crossed.add(forest.tags[word])
            if forest.silent[word - step]:
                crossed.add("PUNCT")
        beyond, hangs, limit = NONE, "", ""
        if place + 1 < len(spoken):
            beyond = _phrase_head(forest, target, head, spoken[place + 1])
            hangs = _attachment(forest, target, head, word, beyond)
        else:
            limit = "target" if run[-1] + step in target.words else "sentence"
        cut = _Cut(
            side="left" if step < 0 else "right",
            fit="exact" if place == exact else "short" if place < exact else "past",
            miss=bucket(abs(place - exact)),
            reach=bucket(place),
            limit=limit,
            beyond_hangs=hangs,
            broken=bucket(len(strays)),
            crossed=" ".join(sorted(crossed)),
        )
        outside, further = (other if other in reach else NONE for other in (word + step, word + 2 * step))
        yield cut, _Around(word, outside, further, beyond, strays[-1] if strays else NONE)


def _phrase_head(forest: Forest, target: Target, head: int, start: int) -> int:
    """Of the largest phrase that begins at `start` and runs away from `head`."""
    word = start
    for _ in range(_HIGHEST_CLIMB):
        parent = forest.parents[word]
        behind = (parent - start) * (start - head) < 0
        if parent == NONE or behind or parent in target.words or forest.dominates(parent, head):
            break
        word = parent
    return word


def _attachment(forest: Forest, target: Target, head: int, edge: int, beyond: int) -> str:
    parent = forest.parents[beyond]
    if parent == head:
        return "head"
    if parent in target.words:
        return "target"
    if min(head, edge) <= parent <= max(head, edge):
        return "edge" if parent == edge else "inside"
    if forest.dominates(beyond, head):
        return "above"
    if parent == forest.parents[head]:
        return "sister"
    return "ahead" if parent != NONE and (parent - edge) * (beyond - edge) > 0 else "behind"
