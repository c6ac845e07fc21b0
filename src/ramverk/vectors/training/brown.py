"""Brown clustering (Brown et al. 1992), with the window of Liang (2005).

Words enter in order of frequency, each as a cluster of its own. Whenever there is one cluster too many, the
two whose merge loses least mutual information between adjacent clusters are merged. When all words are in,
merging goes on until one cluster is left, and those last merges are the tree.
"""

import numpy as np
from numba import njit

from ramverk.progress import progress_bar
from ramverk.vectors.clusters import Clusters
from ramverk.vectors.training.corpus import Corpus
from ramverk.vectors.training.merging import Window, insert, merge_cheapest

WORDS_A_PASS = 2048
"""The neighbours of so many words are counted in one pass, so that no table of all bigrams is ever held."""


def cluster(corpus: Corpus, clusters: int, vocabulary: int) -> Clusters:
    slots = min(clusters, vocabulary) + 1
    window = Window.empty(slots)
    # A placed word's column is its slot, and a word of this pass has one of its own.
    columns = np.zeros(vocabulary, np.int32)
    with progress_bar("Clustering", vocabulary) as advance:
        for first in range(0, vocabulary, WORDS_A_PASS):
            end = min(first + WORDS_A_PASS, vocabulary)
            columns[first:end] = slots + np.arange(end - first)
            followers, leaders = np.zeros((2, end - first, slots + end - first), np.uint32)
            for tokens in corpus.blocks():
                _count_neighbours(tokens, columns[:end], first, followers, leaders)
            homes = np.append(np.arange(slots), np.full(end - first, -1))
            for row, size in enumerate(corpus.counts[first:end]):
                _place(window, homes, slots + row, size, followers[row], leaders[row])
                advance(1)
            columns[:end] = homes[columns[:end]]
    paths = _tree(window)
    words, counts = corpus.words[:vocabulary], corpus.counts[:vocabulary].tolist()
    return Clusters(words, [paths[slot] for slot in columns.tolist()], counts)


@njit(cache=True)
def _count_neighbours(
    tokens: np.ndarray, columns: np.ndarray, first: int, followers: np.ndarray, leaders: np.ndarray
) -> None:
    """For each word from `first` on, count its neighbours by column. Later words count it in their turn."""
    for place in range(len(tokens)):
        word = tokens[place]
        if np.uint32(word - first) < len(followers):
            if 0 <= tokens[place + 1] <= word:
                followers[word - first, columns[tokens[place + 1]]] += 1
            if 0 <= tokens[place - 1] <= word:  # before the first token is the block's last, a break
                leaders[word - first, columns[tokens[place - 1]]] += 1


@njit(cache=True)
def _place(
    window: Window, homes: np.ndarray, column: int, size: int, followers: np.ndarray, leaders: np.ndarray
) -> None:
    """Bring in one word. `homes` follows each column to its present slot."""
    homes[column] = slot = int(np.argmin(window.sizes))
    after, before = np.zeros(len(window.sizes), np.int64), np.zeros(len(window.sizes), np.int64)
    for other in range(column + 1):
        after[homes[other]] += followers[other]
        before[homes[other]] += leaders[other]
    insert(window, slot, size, after, before)
    if window.sizes.all():
        kept, gone = merge_cheapest(window)
        homes[homes == gone] = kept


def _tree(window: Window) -> dict[int, str]:
    """Merge what is left. At each fork, 0 is the commoner branch."""
    merges = [merge_cheapest(window) for _ in range(np.count_nonzero(window.sizes) - 1)]
    paths = {merges[-1][0]: ""}
    for kept, gone in reversed(merges):
        paths[kept], paths[gone] = paths[kept] + "0", paths[kept] + "1"
    return paths
