"""A model's figures on Berkeley FrameNet's test documents.

Usage: parse_english.py MODEL BERKELEY_FOLDER SPLIT.json
As in open-sesame's protocol, a target comes with its lexical unit's name, and its frame is one that has such a unit.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from ramverk.formats import berkeley
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import Parser, model_folder
from ramverk.parse.scoring import evaluate_aligned

name, folder, split = sys.argv[1:]
frames_of = defaultdict(list)
for unit in berkeley.read_framenet(folder).units():
    frames_of[unit.sense].append(unit.frame)


class English(NeuralModel):
    """With Berkeley's units in place of the Swedish lexicon, and no Swedish word vectors."""

    def _choose_frames(self, targets, states, vectors, given):
        for _, target in targets:
            frames = [self.inventory.numbers[frame] for frame in frames_of[target.given.sense]]
            target.evidence = target.evidence._replace(
                frames=frames, bonuses=[40] * len(frames), floors=[-30] * len(frames)
            )
        super()._choose_frames(targets, states, np.zeros_like(vectors), given)


documents = json.loads(Path(split).read_text())["test"]
sentences = [
    sentence
    for sentence in berkeley.read_documents(folder)
    if sentence.document in documents and sentence.frames
]
parser = Parser(English(model_folder(name)), min_score=0)
for given in ("targets", "frames"):
    print(
        f"{given} given:",
        evaluate_aligned(sentences, parser.stream(sentences, given=given)).figures(),
        flush=True,
    )
