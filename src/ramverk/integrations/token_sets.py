"""Frames and roles as Sparv and Korp hold them: a set of labels on each token, since they have no split spans."""

from collections.abc import Sequence

from ramverk.annotation import Sentence


def token_sets(sentence: Sentence, refs: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each token's frames and roles. A label ends in the ref of its target's first token.

    >>> from ramverk.formats.bracketed import parse_example
    >>> frames, roles = token_sets(parse_example("Giving_in", "[Capitulator Hon] {gav} inte {upp}"), "1234")
    >>> frames, roles[0]
    (['|', '|Giving_in:2|', '|', '|Giving_in:2|'], '|Giving_in.Capitulator:2|')
    """
    frames, roles = ["|"] * len(refs), ["|"] * len(refs)
    for instance in sentence.frames:
        target = sentence.token_indices(instance.target)
        ref = refs[target[0]]
        for token in target:
            frames[token] += f"{instance.frame}:{ref}|"
        for role in instance.roles:
            for token in sentence.token_indices(role.spans):
                roles[token] += f"{instance.frame}.{role.name}:{ref}|"
    return frames, roles
