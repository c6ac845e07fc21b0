"""The neural parser: one encoding of a sentence serves all its targets."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ramverk.annotation import FrameInstance, Sentence
from ramverk.lexicon.framenet import FrameNet
from ramverk.lexicon.morphology import Morphology
from ramverk.parse.elements import frames_of
from ramverk.parse.encoders import load_encoder
from ramverk.parse.evidence import Weigher
from ramverk.parse.features import TAGS, FeatureStore
from ramverk.parse.graphs import Graph, read_weights
from ramverk.parse.instances import InstanceMaker, calibrated
from ramverk.parse.inventory import Inventory
from ramverk.parse.model import Decoding, Description, Given
from ramverk.parse.spans import Filler, best_fillers
from ramverk.parse.spotting import Spotted, given_evidence, spot
from ramverk.parse.targets import TargetRows
from ramverk.parse.vocabulary import lexicon_reader
from ramverk.parse.windows import Window, windows
from ramverk.progress import notices
from ramverk.resources import bundled

_WORDS_A_BATCH = 1024
_PAIRS_A_BATCH = 1536
"""Targets times words. The role scorer is fastest while its arrays stay in the processor's cache."""
_Placed = list[tuple[int, Spotted]]
"""Targets, each with the row of its window in the batch."""


class NeuralModel:
    def __init__(
        self, folder: Path, framenet: FrameNet | None = None, morphology: Morphology | None = None
    ) -> None:
        self.description = description = Description.read(folder)
        self.version = description.version
        frames = frames_of(description.frames)
        for frame in framenet.frames() if framenet else ():
            if frame.elements or frame.name not in frames:
                frames[frame.name] = frame
        self.inventory = Inventory(list(frames.values()), list(description.frames), description.elements)
        self._reader = lexicon_reader(framenet, morphology)
        self._features = FeatureStore(bundled.vectors())
        weights = read_weights(folder)
        self.encoder = load_encoder(folder, description.shape, weights)
        self._words, self._frames, self._roles = (
            Graph(folder, part, weights) for part in ("words", "frames", "roles")
        )
        self._unknown_frames: set[str] = set()
        self.decode_with(description.decoding)

    def decode_with(self, decoding: Decoding) -> None:
        self.decoding = decoding
        self._weigher = Weigher(self._reader, self.inventory, self.description.example_units, decoding)
        self._maker = InstanceMaker(self.inventory, self._weigher, decoding)

    def annotate(
        self,
        sentences: Sequence[Sentence],
        given: Given | None,
        min_score: float,
        described: dict[int, Window] | None = None,
    ) -> list[list[FrameInstance]]:
        """`described` is filled with a window of each sentence, which has its words' tags and parents."""
        found: list[list[FrameInstance]] = [[] for _ in sentences]
        placed: dict[int, FrameInstance] = {}
        for batch, states, vectors, starts, links in self._encoded(sentences):
            if described is not None:
                described.update((window.sentence, window) for window in batch)
            if given:
                targets = [
                    (row, t)
                    for row, w in enumerate(batch)
                    for t in self._given(w, sentences[w.sentence], given)
                ]
            else:
                targets = list(spot(batch, starts, links, self._weigher, self.decoding))
            if targets and given != Given.FRAMES:
                self._choose_frames(targets, states, vectors, given)
                targets = targets if given else [(row, t) for row, t in targets if t.score >= min_score]
            for (row, target), fillers in zip(targets, self._fillers(targets, states), strict=True):
                window = batch[row]
                instance = self._maker.instance(sentences[window.sentence], window, target, fillers)
                if target.given:
                    placed[id(target.given)] = instance
                else:
                    found[window.sentence].append(instance)
        if given:  # in the order given, and with those that the network could say nothing of
            return [
                [placed.get(id(i)) or replace(i, roles=[], score=1.0) for i in s.frames] for s in sentences
            ]
        return found

    def _encoded(
        self, sentences: Sequence[Sentence]
    ) -> Iterator[tuple[list[Window], NDArray, NDArray, NDArray, NDArray]]:
        """Batches of equally long windows, so that nothing is padded, with their words' states, vectors and scores."""
        every = [window for number, sentence in enumerate(sentences) for window in windows(sentence, number)]
        self._features.prepare(chain.from_iterable(window.words for window in every))
        encode = self.encoder([window.words for window in every])
        by_length = defaultdict(list)
        for number, window in enumerate(every):
            by_length[len(window.words)].append(number)
        for length, group in by_length.items():
            size = _WORDS_A_BATCH // length
            for numbers in (group[first : first + size] for first in range(0, len(group), size)):
                batch = [every[number] for number in numbers]
                features = self._features.of([window.words for window in batch])
                states = encode(numbers, features)
                tags, parents, starts, links = self._words(states)
                for window, *best in zip(
                    batch, tags.argmax(-1).tolist(), parents.argmax(-1).tolist(), strict=True
                ):
                    window.tags, window.parents = [TAGS[tag] for tag in best[0]], best[1]
                yield batch, states, features.vectors, starts, links

    def _given(self, window: Window, sentence: Sentence, given: Given) -> Iterator[Spotted]:
        tokens = sentence.tokens or ()
        ends = [tokens[token].end for token in window.tokens]
        begins = tokens[window.tokens[window.owned.start - 1]].end if window.owned.start else 0
        for instance in sentence.frames:
            if not begins <= min(instance.target).start < ends[window.owned[-1]]:
                continue
            words = [
                i
                for i, token in enumerate(window.tokens)
                if any(map(tokens[token].overlaps, instance.target))
            ]
            words = words or [bisect_left(ends, min(instance.target).start + 1)]
            target = Spotted(words, given_evidence(window, words, self._weigher), given=instance)
            if given == Given.FRAMES and instance.frame not in self.inventory.numbers:
                self._report_unknown(instance.frame)
                continue
            target.frame = self.inventory.numbers[instance.frame] if given == Given.FRAMES else -1
            yield target

    def _report_unknown(self, frame: str) -> None:
        if frame not in self._unknown_frames:
            self._unknown_frames.add(frame)
            notices.warning("The frame %r is neither in the model nor in SweFN, so it gets no roles.", frame)

    def _choose_frames(
        self, targets: _Placed, states: NDArray, vectors: NDArray, given: Given | None
    ) -> None:
        rows = TargetRows.of([(row, target.words) for row, target in targets], states.shape[1])
        (scores,) = self._frames(rows.states(states), rows.vectors(vectors))
        probabilities = self._weigher.probabilities(scores, [target.evidence for _, target in targets])
        best = zip(probabilities.argmax(1).tolist(), probabilities.max(1).tolist(), strict=True)
        calibration = self.decoding.frame_calibration if given else self.decoding.text_calibration
        for (_, target), (frame, probability) in zip(targets, best, strict=True):
            target.frame, target.score = frame, calibrated(target.score * probability, calibration)

    def _fillers(self, targets: _Placed, states: NDArray) -> Iterator[list[Filler]]:
        size = max(1, _PAIRS_A_BATCH // states.shape[1])
        for part in (targets[first : first + size] for first in range(0, len(targets), size)):
            low, high = part[0][0], part[-1][0] + 1
            rows = TargetRows.of([(row - low, target.words) for row, target in part], states.shape[1])
            codes = self.inventory.codes(np.array([target.frame for _, target in part]))
            own = states[low:high]
            scores = self._roles(own, rows.owners, rows.pieces, rows.states(own), *codes)
            starts, ends, covers = (score / np.float32(self.decoding.role_temperature) for score in scores)
            yield from best_fillers(starts, ends, covers, self.decoding.role_threshold)
