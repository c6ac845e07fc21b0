import math
import random
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

from ramverk.resources.corpora import read_corpus
from ramverk.vectors.training import train

pytest.importorskip("numba")
from ramverk.vectors.training import brown, merging


def information(clusters, bigrams, counts):
    """Mutual information of adjacent clusters, from its definition, up to constants."""
    home = {word: cluster for cluster in clusters for word in cluster}
    size = {cluster: sum(counts[word] for word in cluster) for cluster in clusters}
    joint = Counter()
    for (first, second), times in bigrams.items():
        if first in home and second in home:
            joint[home[first], home[second]] += times
    return sum(times * math.log(times / (size[a] * size[b])) for (a, b), times in joint.items())


def best_merge(clusters, bigrams, counts):
    options = combinations(clusters, 2)
    return max(options, key=lambda two: information(clusters - {*two} | {two[0] | two[1]}, bigrams, counts))


def nodes_of(clusters):
    prefixes = {path[:length] for path in clusters.paths for length in range(len(path) + 1)}
    return {frozenset(clusters.members(prefix)) for prefix in prefixes}


def brute_force(lines, words, limit):
    """Every node of the tree, as a set of words."""
    bigrams = Counter(pair for line in lines for pair in pairwise(line))
    counts = Counter(word for line in lines for word in line)
    clusters = set()
    for word in words:
        clusters.add(frozenset([word]))
        if len(clusters) > limit:
            a, b = best_merge(clusters, bigrams, counts)
            clusters = clusters - {a, b} | {a | b}
    nodes = set(clusters)
    while len(clusters) > 1:
        a, b = best_merge(clusters, bigrams, counts)
        clusters = clusters - {a, b} | {a | b}
        nodes.add(a | b)
    return nodes


@pytest.mark.parametrize(("seed", "limit", "words_a_pass"), [(0, 2, 50), (1, 5, 7), (2, 8, 3), (3, 6, 1)])
def test_the_tree_is_that_of_brute_force(write, monkeypatch, seed, limit, words_a_pass):
    monkeypatch.setattr(brown, "WORDS_A_PASS", words_a_pass)
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(30)]
    odds = {word: [rng.random() ** 6 / rank for rank in range(1, 31)] for word in words}
    lines = [[rng.choice(words[:20])] for _ in range(300)]
    for line in lines:
        for _ in range(rng.randrange(15)):
            line += rng.choices(words, odds[line[-1]])
    corpus = read_corpus([write("chain.txt", "\n".join(map(" ".join, lines)))], lemmas=False)
    found = train(corpus, "brown", dimensions=limit, min_count=int(corpus.counts[24]))
    assert len(found) < len(corpus.words)
    assert nodes_of(found) == brute_force(lines, found.words, limit)


def test_counts_beyond_the_table_merge_as_small_ones_do():
    pairs = np.random.default_rng(0).integers(0, 40, (9, 9))

    def merges(scale):
        window = merging.Window.empty(9)
        for slot in range(9):
            placed = (np.arange(9) <= slot) * scale
            merging.insert(
                window, slot, pairs[slot].sum() * scale, pairs[slot] * placed, pairs[:, slot] * placed
            )
        return [merging.merge_cheapest(window) for _ in range(8)]

    assert merges(1) == merges(2000)


def test_interchangeable_words_share_a_prefix(grammar, groups):
    found = train(grammar, "brown", dimensions=12)
    assert set(map(frozenset, groups)) <= nodes_of(found)


def test_with_more_clusters_than_words_each_word_has_its_own(grammar):
    found = train(grammar, "brown", dimensions=100)
    assert found.dimensions == len(found) == 24
    assert sum(2 ** -len(path) for path in found.paths) == 1  # a full binary tree


def test_words_that_never_meet_are_clustered(write):
    found = train(
        read_corpus([write("a.txt", "a\nb\nc\nd\n")], lemmas=False), "brown", dimensions=2, min_count=1
    )
    assert sorted(set(found.paths)) == ["0", "1"]
