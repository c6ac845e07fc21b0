"""What Berkeley's English units say of Swedish words: weights made by training/suggest_english_prior.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import mmh3
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from ramverk.lexicon.saldo import Saldo
from ramverk.resources import bundled

PATH = bundled.FOLDER / "english_prior.safetensors"
LEVELS = 255
_SAMPLE = 2000


def keys_of(words: Sequence[str], pos: Sequence[str]) -> NDArray[np.uint32]:
    """Verbs are kept apart from other words that are spelt alike."""
    texts = [f"att {word}" if tag[:2] == "vb" else word for word, tag in zip(words, pos, strict=True)]
    return np.array([mmh3.hash(text.encode(errors="replace"), signed=False) for text in texts], np.uint32)


@dataclass(frozen=True)
class EnglishPrior:
    """A few weighted frames for each hashed word. Row 0 is empty, and stands for all other words."""

    keys: NDArray[np.uint32]
    frames: NDArray[np.uint16]
    weights: NDArray[np.uint8]
    names: NDArray[np.uint8]
    """Berkeley's frame names, one a line."""

    def rows(self, words: Sequence[str], pos: Sequence[str]) -> NDArray[np.int32]:
        keys = keys_of(words, pos)
        rows = np.searchsorted(self.keys, keys) % len(self.keys)
        return np.where(self.keys[rows] == keys, rows, 0).astype(np.int32)

    def matrix(self, berkeley_names: Sequence[str]) -> csr_array:
        """The weights, with a column for each of these frames. Several may go back to one of Berkeley's."""
        known = {name: number for number, name in enumerate(self.names.tobytes().decode().split("\n"))}
        pairs = [(known[name], column) for column, name in enumerate(berkeley_names) if name in known]
        links = tuple(np.array(pairs, np.int32).reshape(-1, 2).T)
        columns = csr_array((np.ones(len(pairs), np.float32), links), shape=(len(known), len(berkeley_names)))
        starts = np.arange(0, self.frames.size + 1, self.frames.shape[1], dtype=np.int32)
        cells = self.weights.ravel() / np.float32(LEVELS), self.frames.ravel().astype(np.int32), starts
        return csr_array(cells, shape=(len(self.keys), len(known))) @ columns


@cache
def english_prior() -> EnglishPrior:
    return EnglishPrior(**load_file(PATH))


def is_swedish(network: Saldo) -> bool:
    """Whether the prior knows most of its words. In English, Berkeley's units would be the answers."""
    sample = slice(1, None, len(network) // _SAMPLE + 1)
    return bool(np.mean(english_prior().rows(network.words[sample], network.pos[sample]) > 0) > 0.5)
