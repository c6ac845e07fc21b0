"""Train the suggester's English prior: a Swedish word's weights on the frames whose units it is near.

Usage: suggest_english_prior.py BERKELEY_FOLDER     (with SALDO installed; about 7 minutes on one core)

Nearness is the cosine in LaBSE (Feng et al. 2022, Apache 2.0), which learnt from translations. SALDO gives
the words and nothing else, and no Swedish frame label is read.
"""

import sys
from collections import defaultdict

import numpy as np
import torch
from scipy.sparse import csr_array
from transformers import AutoModel, AutoTokenizer

from ramverk.files import write_arrays
from ramverk.progress import tracked
from ramverk.resources import installed
from ramverk.suggest.stacked.english import LEVELS, PATH, keys_of
from ramverk.vectors.dense import unit_rows

ENCODER = "sentence-transformers/LaBSE"
WORD_CLASSES = ("nn", "vb", "av", "ab", "pp")
FRAMES_KEPT = 6
TEMPERATURE = 0.05
NO_TRANSLATION = 0.5  # the cosine at which an English unit is as likely as none
TOKENS_AT_ONCE = 1024
WORDS_AT_ONCE = 2048


def encode(texts):
    tokeniser = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    tokens = tokeniser(texts, truncation=True, max_length=32)["input_ids"]
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    for length, rows in tracked(by_length.items(), "Encoding", len(by_length)):
        size = TOKENS_AT_ONCE // length
        for batch in (rows[first : first + size] for first in range(0, len(rows), size)):
            with torch.inference_mode():
                vectors[batch] = model(torch.tensor([tokens[row] for row in batch])).pooler_output.float()
    return unit_rows(vectors)


def centred(texts, marker):
    """Without what all words of the language, or all its infinitives, have in common."""
    vectors, verbs = encode(texts), np.array([text.startswith(marker) for text in texts])
    for group in verbs, ~verbs:
        vectors[group] -= vectors[group].mean(axis=0)
    return unit_rows(vectors)


def main(folder):
    berkeley, saldo = installed.read_framenet(folder), installed.saldo()
    names = [frame.name for frame in berkeley.frames()]
    units = [(f"to {unit.word}" if unit.pos == "vb" else unit.word, unit.frame) for unit in berkeley.units()]
    units += [(name.replace("_", " ").lower(), name) for name in names]
    english = centred([text for text, _ in units], "to ")
    cells = np.arange(len(units)), [names.index(frame) for _, frame in units]
    unit_frames = csr_array((np.ones(len(units), np.float32), cells))

    words = [(word, pos) for word, pos in zip(saldo.words, saldo.pos, strict=True) if pos[:2] in WORD_CLASSES]
    keys, firsts = np.unique(keys_of(*zip(*words, strict=True)), return_index=True)
    swedish = centred(
        [f"att {word}" if pos[:2] == "vb" else word for word, pos in map(words.__getitem__, firsts)], "att "
    )

    frames, weights = [np.zeros((1, FRAMES_KEPT))], [np.zeros((1, FRAMES_KEPT))]
    for first in range(0, len(swedish), WORDS_AT_ONCE):
        odds = np.exp((swedish[first : first + WORDS_AT_ONCE] @ english.T - NO_TRANSLATION) / TEMPERATURE)
        shares = odds @ unit_frames / (1 + odds.sum(axis=1, keepdims=True))
        frames.append(np.argpartition(shares, -FRAMES_KEPT, axis=1)[:, -FRAMES_KEPT:])
        weights.append(np.rint(LEVELS * np.take_along_axis(shares, frames[-1], axis=1)))
    arrays = {
        "keys": np.insert(keys, 0, 0),
        "frames": np.vstack(frames).astype(np.uint16),
        "weights": np.vstack(weights).astype(np.uint8),
        "names": np.frombuffer("\n".join(names).encode(), np.uint8),
    }
    write_arrays(PATH, arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])
