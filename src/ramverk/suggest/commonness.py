"""How common each sense is, guessed from how common its word is."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ramverk.resources import bundled
from ramverk.suggest.network import Network

WORD_COUNTS = bundled.FOLDER / "word_counts.tsv"
# *en* is hardly ever the juniper, and *vara* seldom the goods.
_CLASS_WEIGHTS = dict.fromkeys(("al", "ie", "kn", "nl", "pn", "pp", "sn"), 10_000.0) | {
    "vb": 10.0,
    "ab": 10.0,
}


def commonest_first(network: Network, counts: Mapping[str, int] | None = None) -> list[str]:
    """All senses, by these counts of lemmas or else by the bundled ones."""
    return _bundled_order(network) if counts is None else _order(network, counts)


def _order(network: Network, counts: Mapping[str, int]) -> list[str]:
    """A word's count goes mostly to its first senses, and to those that describe many others."""
    saldo = network.saldo
    numbers = np.array(
        [int(number) if (number := id.rpartition("..")[2]).isdecimal() else 1 for id in saldo.ids]
    )
    weights = (
        (network.centrality + 1) * [_CLASS_WEIGHTS.get(pos, 1.0) for pos in saldo.pos] / numbers.clip(1) ** 2
    )
    totals: defaultdict[str, float] = defaultdict(float)
    for word, weight in zip(saldo.words, weights.tolist(), strict=True):
        totals[word] += weight
    shares = weights * [counts.get(word, 0) * (len(word) > 1) / totals[word] for word in saldo.words]
    return [saldo.ids[number] for number in np.lexsort([-network.centrality, -shares]).tolist() if number]


@lru_cache(maxsize=1)
def _bundled_order(network: Network) -> list[str]:
    """The counts are made by training/suggest_word_counts.py."""
    rows = (line.split("\t") for line in WORD_COUNTS.read_text("utf-8").splitlines())
    return _order(network, {word: int(count) for word, count in rows})
