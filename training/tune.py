"""Tune how a model weighs the lexicon and where it cuts, then calibrate its scores. Rewrites its model.json.

Usage: tune.py MODEL DEV.jsonl RUNNING_DEV.jsonl
Each setting is tried at a few values, one setting at a time.
"""

import sys

import msgspec

from ramverk.formats import jsonl
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import Parser, model_folder
from ramverk.parse.scoring import evaluate_aligned
from ramverk.parse.training.calibration import calibrate

folder = model_folder(sys.argv[1])
dev, running = (list(jsonl.read_sentences(path)) for path in sys.argv[2:])
model = NeuralModel(folder)
encode, remembered = model.encoder, {}


def encode_once(sentences):
    """A pretrained encoder is slow, and reads the same sentences in every trial."""
    key = tuple(map(tuple, sentences))
    if key not in remembered:
        remembered[key] = encode(sentences)
    return remembered[key]


model.encoder = encode_once


def figures(sentences, given=None):
    return evaluate_aligned(sentences, Parser(model, min_score=0).stream(sentences, given=given)).figures()


def frames():
    return (
        0.7 * figures(dev, "targets")["frame_accuracy"] + 0.3 * figures(running, "targets")["frame_accuracy"]
    )


def targets():
    text = figures(running)
    return figures(dev)["target_recall"] + text["frame_precision"] + 0.5 * text["frame_accuracy"]


def roles():
    return figures(dev, "frames")["role_f1"]


NOISE = 0.15  # a smaller gain changes no setting
TRUST = 3.0  # how far a unit that people placed outranks a model-labelled one
SEARCH = [
    (frames, "frame_temperature", (1.3, 2, 3)),
    (frames, "model_unit", (2.5, 3.5, 4.5)),
    (frames, "usage", (-0.6, -0.3, 0, 0.3)),
    (frames, "votes", (0.5, 1, 1.5)),
    (frames, "later_sense", (0.6, 1)),
    (frames, "model_floor", (-7, -4, -2.5)),
    (frames, "example_unit", (1, 2, 3, 4)),
    (frames, "compound_share", (0.4, 0.7, 1)),
    (targets, "listed_multiword", (0.5, 1.5, 2.5, 3.5)),
    (targets, "listed_target", (0, 0.5, 1.5)),
    (targets, "target_threshold", (0.3, 0.5, 0.65)),
    (roles, "role_temperature", (1, 1.3, 1.6)),
    (roles, "role_threshold", (0.25, 0.3, 0.35, 0.4, 0.5)),
]

for measure, name, values in SEARCH:
    kept, scores = getattr(model.decoding, name), {}
    for value in dict.fromkeys((kept, *values)):
        model.decode_with(msgspec.structs.replace(model.decoding, **{name: value}))
        scores[value] = round(measure(), 1)
    print(name, scores, flush=True)
    scores[kept] += NOISE
    model.decode_with(msgspec.structs.replace(model.decoding, **{name: max(scores, key=scores.get)}))
model.decode_with(msgspec.structs.replace(model.decoding, trusted_unit=model.decoding.model_unit + TRUST))
model.description.decoding = calibrate(model, dev + running)
model.description.write(folder)
print(model.decoding)
