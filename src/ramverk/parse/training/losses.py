"""How wrong the network is on a batch of equally long examples."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, nll_loss, pad, softplus

from ramverk.parse.features import LINK_REACH, TAGS
from ramverk.parse.inventory import UNKNOWN, Inventory
from ramverk.parse.targets import TargetRows
from ramverk.parse.training.examples import UNLABELLED, Example, Target
from ramverk.parse.training.network import Network

_SHOWN_NOUNS = 0.25
_HIDDEN_FRAMES = 0.1
_HIDDEN_ELEMENTS = 0.02
"""Shares of names hidden from the role scorer, so that it learns to do without them in a new frame."""


def word_losses(network: Network, states: Tensor, batch: list[Example]) -> dict[str, Tensor]:
    tags, parents, starts, links = (scores.float() for scores in network.words(states))
    length = states.shape[1]
    unlabelled = [UNLABELLED] * length
    is_start = np.full((len(batch), length), UNLABELLED, np.float32)
    is_link = np.full((len(batch), length, length), UNLABELLED, np.float32)
    for row, example in enumerate(batch):
        if example.complete:
            is_start[row] = 0
        for target in example.targets if example.swedish else ():
            if target.sure_words:
                first = target.words[0]
                reach = range(first + 1, min(length, first + 1 + LINK_REACH))
                is_start[row, first] = 1
                is_link[row, first, reach] = [word in target.words for word in reach]

    def choice(scores: Tensor, labels: list[list[int] | None]) -> Tensor:
        gold = torch.tensor([row or unlabelled for row in labels], device=states.device).flatten()
        return cross_entropy(scores.flatten(0, 1), gold, ignore_index=UNLABELLED, reduction="sum")

    def yes_or_no(scores: Tensor, labels: NDArray[np.float32]) -> Tensor:
        gold = torch.as_tensor(labels, device=states.device)
        return binary_cross_entropy_with_logits(scores[gold >= 0], gold[gold >= 0], reduction="sum")

    return {
        "tags": 0.1 * choice(tags, [example.tags for example in batch]),
        "parents": 0.15 * choice(parents, [example.parents for example in batch]),
        "targets": 0.4 * yes_or_no(starts, is_start),
        "links": yes_or_no(links, is_link),
    }


def frame_losses(
    network: Network, states: Tensor, vectors: NDArray[np.float32], batch: list[Example]
) -> dict[str, Tensor]:
    """An annotated target has one right frame. For the other words, any frame that the lexicon lists will do."""
    annotated = [(row, t.words, [t.frame]) for row, example in enumerate(batch) for t in example.targets]
    listed = [(row, [word], frames) for row, example in enumerate(batch) for word, frames in example.listed]
    if not annotated + listed:
        return {}
    places = [(row, words) for row, words, _ in annotated + listed]
    rows = TargetRows.of(places + places[:1] * (_rounded_up(len(places), 32) - len(places)), states.shape[1])
    scores = network.frames(rows.states(states), torch.as_tensor(rows.vectors(vectors), device=states.device))
    log_shares = scores[: len(places), 1:].float().log_softmax(1)
    most = max(len(frames) for *_, frames in annotated + listed)
    allowed = torch.tensor([f + [-1] * (most - len(f)) for *_, f in annotated + listed], device=states.device)
    losses = -log_shares.gather(1, allowed.clamp(min=0)).masked_fill(allowed < 0, -torch.inf).logsumexp(1)
    return {"frames": 0.5 * losses[: len(annotated)].sum(), "listed": 0.1 * losses[len(annotated) :].sum()}


def role_losses(
    network: Network, states: Tensor, batch: list[Example], inventory: Inventory
) -> dict[str, Tensor]:
    """Each element picks one span or none; as a second lesson, each word picks its element."""
    targets = _role_lessons(batch)
    if not targets:
        return {}

    def tensor(array: object) -> Tensor:
        return torch.as_tensor(array, device=states.device)

    rows = TargetRows.of([(row, target.words) for row, target in targets], states.shape[1])
    frames, elements, kinds = map(tensor, inventory.codes(np.array([target.frame for _, target in targets])))
    spare = _rounded_up(elements.shape[1], 12) - elements.shape[1]
    elements, kinds = pad(elements, (0, spare)), pad(kinds, (0, spare))
    frames = frames.masked_fill(torch.rand_like(frames, dtype=torch.float) < _HIDDEN_FRAMES, UNKNOWN)
    elements = elements.masked_fill(torch.rand_like(elements, dtype=torch.float) < _HIDDEN_ELEMENTS, UNKNOWN)
    starts, ends, covers, labels = network.roles(
        states, tensor(rows.owners), tensor(rows.pieces), rows.states(states), frames, elements, kinds
    )
    covered = covers.cumsum(-1)
    opening, closing = starts - covered + covers, ends + covered
    firsts, lasts, shares, taught, word_labels = map(
        tensor, _role_labels([t for _, t in targets], starts.shape)
    )
    gold = (opening.gather(2, firsts) + closing.gather(2, lasts))[..., 0]
    taught = taught & (kinds > 0)
    totals = softplus((opening[taught].logcumsumexp(-1) + closing[taught]).logsumexp(-1))
    return {
        "spans": (totals - (shares * gold)[taught]).sum(),
        "covers": 0.15 * nll_loss(labels, word_labels, ignore_index=UNLABELLED, reduction="sum"),
    }


def _role_lessons(batch: list[Example]) -> list[tuple[int, Target]]:
    """A teacher's nouns and adjectives have few roles and cost as much as its verbs, so only some are shown."""
    lessons, optional = [], []
    for row, example in enumerate(batch):
        for target in example.targets:
            if target.soft and example.tags and TAGS[example.tags[target.words[0]]] != "VERB":
                optional.append((row, target))
            elif target.roles is not None:
                lessons.append((row, target))
    shown = _rounded_up(len(lessons) + int(_SHOWN_NOUNS * len(optional)), 32) - len(lessons)
    return lessons + [optional[i] for i in torch.randperm(len(optional))[:shown].tolist()]


def _rounded_up(size: int, step: int) -> int:
    """PyTorch compiles a kernel for each new shape of matrix, which can take longer than running it."""
    return size + -size % step


def _role_labels(targets: list[Target], shape: torch.Size) -> tuple[NDArray, ...]:
    count, width, length = shape
    firsts, lasts = np.zeros((2, count, width, 1), np.int64)
    shares = np.zeros((count, width), np.float32)
    taught = np.ones((count, width), bool)
    word_labels = np.zeros((count, length), np.int64)
    for row, target in enumerate(targets):
        taught[row, target.unsure_elements] = False
        for element, first, last, share in target.roles or ():
            firsts[row, element], lasts[row, element], shares[row, element] = first, last, share
            sure = share >= 0.5 and element not in target.unsure_elements
            word_labels[row, first : last + 1] = element + 1 if sure else UNLABELLED
    return firsts, lasts, shares, taught, word_labels
