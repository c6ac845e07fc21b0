"""Encoders at parsing time: equally long sentences in, a state for each word out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import needs_extra
from ramverk.parse.features import WordFeatures
from ramverk.parse.graphs import Graph
from ramverk.parse.model import Shape

Words = Sequence[str]
Encoder = Callable[[Sequence[Words]], Callable[[Sequence[int], WordFeatures], NDArray[np.float32]]]
"""Given all the sentences at hand, an encoder gives a function from some of their numbers to their states."""

_PIECES_A_BATCH = 288
_PIECES_A_STEP = 4


def load_encoder(folder: Path, shape: Shape, weights: dict[str, NDArray[np.float32]]) -> Encoder:
    if shape.encoder:
        return _PretrainedEncoder(shape, weights)
    graph = Graph(folder, "encoder", weights)
    return lambda sentences: lambda numbers, features: graph(*features)[0]


class _PretrainedEncoder:
    def __init__(self, shape: Shape, weights: dict[str, NDArray[np.float32]]) -> None:
        with needs_extra("accurate"):
            import torch

            from ramverk.parse.device import best_device
            from ramverk.parse.transformer import TransformerEncoder
        self._module = TransformerEncoder(shape)
        for name, weight in self._module.named_parameters():
            if weight.requires_grad:
                weight.data.copy_(torch.from_numpy(weights[f"encoder.{name}"]))
        self._module.merge_adapters()
        self._module.to(best_device()).eval().requires_grad_(False)

    def __call__(
        self, sentences: Sequence[Words]
    ) -> Callable[[Sequence[int], WordFeatures], NDArray[np.float32]]:
        states = dict(self._states(sentences))
        return lambda numbers, features: np.stack([states[number] for number in numbers])

    def _states(self, sentences: Sequence[Words]) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """A batch's shape follows from a sentence's own length alone, since rounding depends on the shape."""
        from ramverk.parse.transformer import piece_count

        pieces = [self._module.pieces(words) for words in sentences]
        by_length = defaultdict(list)
        for number, words in enumerate(pieces):
            by_length[-(-piece_count(words) // _PIECES_A_STEP) * _PIECES_A_STEP].append(number)
        for length, numbers in by_length.items():
            rows = max(1, _PIECES_A_BATCH // length)
            for first in range(0, len(numbers), rows):
                batch = numbers[first : first + rows]
                states = self._module([pieces[number] for number in batch], (rows, length)).cpu().numpy()
                for row, number in enumerate(batch):
                    yield number, states[row, : len(pieces[number])].copy()
