"""Annotated sentences as the network learns from them: word positions and label numbers."""

from dataclasses import dataclass, field

from ramverk.annotation import FrameInstance, Sentence
from ramverk.parse.features import TAGS
from ramverk.parse.inventory import Inventory
from ramverk.tokens import normalise

UNLABELLED = -1


@dataclass(slots=True)
class Target:
    words: list[int]
    frame: int
    roles: list[tuple[int, int, int, float]] | None
    """Element, first word, last word and probability. None when the roles are not annotated."""
    unsure_elements: list[int] = field(default_factory=list)
    """Those whose fillers are not one run of words, and teach nothing."""
    sure_words: bool = True
    soft: bool = False
    """Labelled by a teacher, whose scores stand for probabilities."""


@dataclass(slots=True)
class Example:
    words: list[str]
    targets: list[Target]
    swedish: bool
    complete: bool
    """Whether every target is marked, so that the other words are known to be none."""
    tags: list[int] | None
    parents: list[int] | None
    listed: list[tuple[int, list[int]]] = field(default_factory=list)
    """For unannotated words, the frames that the lexicon allows."""


def to_example(sentence: Sentence, inventory: Inventory) -> Example:
    """Optional fields of the sentence teach more: `complete`, `language`, `upos` and `parents`."""
    extra = sentence.extra
    return Example(
        words=[normalise(word) or "*" for word in sentence.words],
        targets=[
            target for instance in sentence.frames for target in _targets(sentence, instance, inventory)
        ],
        swedish=extra.get("language", "sv") == "sv",
        complete=bool(extra.get("complete")),
        tags=[TAGS.index(tag) if tag in TAGS else 0 for tag in extra["upos"]] if "upos" in extra else None,
        parents=extra.get("parents"),
    )


def _targets(sentence: Sentence, instance: FrameInstance, inventory: Inventory) -> list[Target]:
    frame = inventory.numbers[instance.frame]
    if instance.merged:
        pieces = (sentence.token_indices([span]) for span in instance.target)
        return [Target(words, frame, None, sure_words=False) for words in pieces if words]
    words = sentence.token_indices(instance.target)
    if not words or instance.extra.get("roles_unlabelled"):
        return [Target(words, frame, None)] if words else []
    names = inventory.role_names[frame]
    soft = bool(instance.extra.get("soft"))
    roles, unsure = {}, []
    for role in instance.roles:
        if role.name not in names or not (filler := _trimmed(sentence, sentence.token_indices(role.spans))):
            continue
        element = names.index(role.name)
        # A role on the target's own word stands for the first part of a compound, so it cannot mean the whole word.
        whole_target = filler == words and role.spans == instance.target
        if whole_target or element in roles or filler[-1] - filler[0] >= len(filler):
            unsure.append(element)
        probability = min(1.0, (role.score or 0.0) / (instance.score or 1.0)) if soft else 1.0
        roles[element] = (element, filler[0], filler[-1], probability)
    return [Target(words, frame, list(roles.values()), unsure, soft=soft)]


def _trimmed(sentence: Sentence, indices: list[int]) -> list[int]:
    """Without the punctuation at its edges."""
    assert sentence.tokens is not None
    solid = [
        n for n, i in enumerate(indices) if any(map(str.isalnum, sentence.covered([sentence.tokens[i]])))
    ]
    return indices[solid[0] : solid[-1] + 1] if solid else []
