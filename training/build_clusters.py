"""Cut Brown clusters down to those that the syntax-based labeller ships with.

Usage: build_clusters.py BROWN.paths     (from: ramverk train vectors CORPUS --method brown)
"""

import sys

from ramverk.formats.paths import read_paths, write_paths
from ramverk.parse.syntax.folder import BUNDLED_CLUSTERS

BITS = 12
LEAST_COUNT = 10

kept = [
    (word, bits[:BITS])
    for word, bits, count in zip(*read_paths(sys.argv[1]), strict=True)
    if count >= LEAST_COUNT
]
words, prefixes = zip(*kept, strict=True)
write_paths(words, prefixes, [1] * len(kept), BUNDLED_CLUSTERS)
