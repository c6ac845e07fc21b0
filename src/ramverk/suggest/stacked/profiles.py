"""Everything that the voters know of a sense, apart from its frames."""

from dataclasses import dataclass
from typing import NamedTuple

import mmh3
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ramverk.suggest.network import Network, Senses, damped
from ramverk.suggest.stacked.space import FADING, SenseSpace, Vectors, blended

CHAIN_WEIGHTS = np.array([1, *(0.8 * FADING ** np.arange(6))], np.float32)
WORD_CLASSES = ("nn", "vb", "av", "ab", "pm", "pp", "nl", "in", "pn", "")
_CLASS_NUMBERS = {name: number for number, name in enumerate(WORD_CLASSES)}
_BUCKETS = 1_048_573  # a prime
_DISTANT_STEPS = 5
_RIDGE_DIMENSIONS = 128  # the bundled vectors have their principal axes first
_LETTERS = 8
_ENDINGS, _BEGINNINGS = (3, 4, 5, 6, 8), (4, 5, 6, 8)


class Ballot(NamedTuple):
    """Units vote for their frames at the places in `cast`, and a sense reads the votes at those in `read`."""

    read: csr_array
    cast: csr_array


@dataclass(frozen=True)
class Profiles:
    ballots: dict[str, Ballot]
    classes: NDArray[np.intp]
    """Into `WORD_CLASSES`."""
    vectors: Vectors
    features: Vectors
    """For the ridge regression: the word, the context and the word class, side by side."""
    traits: Vectors
    """What tells the ranker how far to trust the voters: a sense's word class and how well it is linked."""

    @classmethod
    def of(cls, senses: Senses, network: Network, space: SenseSpace) -> "Profiles":
        other = _CLASS_NUMBERS[""]
        classes = np.array([_CLASS_NUMBERS.get(pos[:2], other) for pos in senses.pos], np.intp)
        chains = network.chains(senses, len(CHAIN_WEIGHTS))
        itself, above = network.one_hot(senses.numbers), descriptors(senses, network)
        above = above - above * itself  # a secondary descriptor may lead back to the sense
        kin = itself + above
        in_class = _hashed(
            chains.astype(np.int64) * len(WORD_CLASSES) + classes[:, None], chains > 0, CHAIN_WEIGHTS
        )
        words = [word.lower() for word in senses.words]
        endings = _affixes([word[::-1] for word in words], _ENDINGS, classes)
        beginnings = _affixes(words, _BEGINNINGS, np.zeros_like(classes))
        parts = _parts(words)
        distant = _distant_descriptors(senses, network)
        ballots = {
            "kin": Ballot(kin, kin),
            "kin in the word class": Ballot(in_class, in_class),
            "distant kin": Ballot(distant, distant),
            "descriptors": Ballot(above, itself),
            "described": Ballot(itself, above),
            "words": Ballot(parts, parts),
            "ending": Ballot(endings, endings),
            "beginning": Ballot(beginnings, beginnings),
        }
        vectors = space.vectors(senses)
        features = np.hstack(
            [
                *(part[:, :_RIDGE_DIMENSIONS] for part in vectors),
                np.eye(len(WORD_CLASSES), dtype=np.float32)[classes] / 2,
            ]
        )
        links = np.diff(senses.secondaries.indptr), *(network.centrality[column] for column in chains.T[:2])
        kinds = (2 * (classes == _CLASS_NUMBERS[name]) for name in ("nn", "vb"))
        traits = np.column_stack([*np.log1p(links), *kinds]).astype(np.float32)
        return cls(ballots, classes, blended(*vectors), features, traits)


def descriptors(senses: Senses, network: Network) -> csr_array:
    """The chain of primaries, the secondaries with their chains, and the primary's secondaries."""
    chain = network.weighted(network.chains(senses, len(CHAIN_WEIGHTS))[:, 1:], CHAIN_WEIGHTS[1:])
    secondaries = 0.5 * damped(senses.secondaries)
    higher = 0.5 * secondaries @ network.primary
    inherited = 0.3 * damped(network.secondary[senses.primaries])
    return chain + secondaries + higher + 0.5 * higher @ network.primary + inherited


def _distant_descriptors(senses: Senses, network: Network) -> csr_array:
    """Primaries and secondaries alike, with their secondaries and their chains, which fade slowly."""
    step = damped(network.one_hot(senses.primaries) + senses.secondaries)
    reached = step = step + 0.7 * damped(step @ network.secondary)
    for _ in range(_DISTANT_STEPS):
        step = 0.75 * step @ network.primary
        reached = reached + step
    return reached


def _affixes(words: list[str], lengths: tuple[int, ...], salts: NDArray[np.intp]) -> csr_array:
    """The first letters of each word, hashed. Reversed, they find suffixes and the heads of compounds."""
    letters = np.array(words, f"U{_LETTERS}").view(np.uint32).reshape(-1, _LETTERS).astype(np.uint64)
    factors = np.cumprod(np.full(_LETTERS, 0x9E3779B97F4A7C15, np.uint64))
    columns = np.array(lengths) - 1
    keys = np.cumsum(letters * factors, axis=1)[:, columns] + salts[:, None].astype(np.uint64)
    return _hashed(keys, letters[:, columns] > 0, np.full(len(lengths), 0.25, np.float32))


def _parts(words: list[str]) -> csr_array:
    """The word itself, or those that a multiword is made of."""
    parts = [dict.fromkeys(word.encode(errors="replace").split()) for word in words]
    keys = np.array([mmh3.hash(part) % _BUCKETS for word in parts for part in word], np.int32)
    starts = np.cumsum([0, *map(len, parts)], dtype=np.int32)
    return csr_array((np.full(len(keys), 0.5, np.float32), keys, starts), shape=(len(words), _BUCKETS))


def _hashed(keys: np.ndarray, present: NDArray[np.bool_], weights: Vectors) -> csr_array:
    starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))]).astype(np.int32)
    cells = np.broadcast_to(weights, keys.shape)[present], (keys[present] % _BUCKETS).astype(np.int32), starts
    return csr_array(cells, shape=(len(keys), _BUCKETS))
