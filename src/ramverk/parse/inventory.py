"""The frame and element names that a network has learnt, and how any frame is put to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramverk.annotation import NOT_ELEMENTS
from ramverk.lexicon.framenet import Frame

UNKNOWN = 0
PADDING, PERIPHERAL, CORE = range(3)


class FrameCodes(NamedTuple):
    """A frame for each target, as the role scorer takes them."""

    frames: NDArray[np.int64]
    elements: NDArray[np.int64]
    kinds: NDArray[np.int64]


class Inventory:
    """Frames by number. One that the network never saw is known by the names of its elements."""

    def __init__(
        self, frames: Sequence[Frame], learnt_frames: Sequence[str], learnt_elements: Sequence[str]
    ) -> None:
        frame_ids = {name: i for i, name in enumerate(learnt_frames, 1)}
        self._element_ids = {name.casefold(): i for i, name in enumerate(learnt_elements, 1)}
        self.frames = list(frames)
        self.numbers = {frame.name: i for i, frame in enumerate(frames)}
        self.role_names = [(*(element.name for element in frame.elements), *NOT_ELEMENTS) for frame in frames]
        self._sizes = np.array([len(names) for names in self.role_names])
        self.network_ids = np.array(
            [
                frame_ids.get(frame.name) or frame_ids.get(frame.berkeley_name or "", UNKNOWN)
                for frame in frames
            ]
        )
        self._elements = np.zeros((len(frames), self._sizes.max()), np.int64)
        self._kinds = np.zeros_like(self._elements)
        for i, (frame, names) in enumerate(zip(frames, self.role_names, strict=True)):
            self._elements[i, : len(names)] = [self._element_id(name) for name in names]
            kinds = [CORE if element.core else PERIPHERAL for element in frame.elements]
            self._kinds[i, : len(names)] = kinds + [PERIPHERAL] * len(NOT_ELEMENTS)

    def codes(self, numbers: NDArray[np.int64]) -> FrameCodes:
        width = self._sizes[numbers].max()
        return FrameCodes(
            self.network_ids[numbers], self._elements[numbers, :width], self._kinds[numbers, :width]
        )

    def _element_id(self, name: str) -> int:
        """A new name such as Injured_party is read as a known part of it, the last first."""
        key = name.casefold()
        if key in self._element_ids:
            return self._element_ids[key]
        return next(
            (self._element_ids[part] for part in key.split("_")[::-1] if part in self._element_ids), UNKNOWN
        )
