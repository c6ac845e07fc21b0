"""Annotated roles as phrases of the candidates."""

from typing import NamedTuple

from ramverk.annotation import Role
from ramverk.parse.syntax.candidates import Candidates, Phrase
from ramverk.parse.syntax.forest import FUNCTION_TAGS


class GoldRole(NamedTuple):
    target: int
    role: Role
    phrase: Phrase | None
    """None if no candidate is in it."""


def gold_roles(candidates: Candidates) -> list[GoldRole]:
    return [
        GoldRole(number, role, _phrase(candidates, number, role))
        for number, target in enumerate(candidates.targets)
        for role in target.instance.roles
        if any(map(str.isalnum, role.text))
    ]


def _phrase(candidates: Candidates, number: int, role: Role) -> Phrase | None:
    """A span that is not a subtree has several heads. The one that governs most of it is taken."""
    forest, target = candidates.forest, candidates.targets[number]
    words = [word for word in forest.words_under(target.sentence, role.spans) if not forest.silent[word]]
    inside = set(words) - set(target.words)
    if not inside and target.modifier and max(role.spans).end < forest.spans[target.head].end:
        inside = {target.head}

    def claim(node: int) -> tuple[bool, bool, int]:
        word = candidates.nodes[node].word
        governed = sum(forest.dominates(word, other) for other in inside)
        return forest.parents[word] not in inside, forest.tags[word] not in FUNCTION_TAGS, governed

    nodes = [n for n in range(*candidates.starts[number : number + 2]) if candidates.nodes[n].word in inside]
    return Phrase(max(nodes, key=claim), words[0], words[-1]) if nodes else None
