"""Time the pass over a corpus, Brown clustering and random indexing, from an empty cache.

python benchmarks/vectors.py CORPUS... [--word2vec]
"""

import argparse
import os
import resource
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import ramverk
from ramverk.resources.corpora import read_corpus
from ramverk.vectors.training import train


@contextmanager
def timed(step: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{step:28}{wall:7.1f} s{cpu:7.1f} s CPU{peak:6.0f} MB at most so far", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--word2vec", action="store_true", help="also one epoch of skip-gram and of CBOW")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAMVERK_CACHE"] = folder
        ramverk.morphology()
        with timed("reading and lemmatising"):
            corpus = read_corpus(arguments.corpus)
        print(f"{len(corpus):,} tokens, {corpus.vocabulary_size(5):,} words seen 5 times or more")
        for method in ["brown", "ri-pos", "ri-cbow", *(["skipgram", "cbow"] if arguments.word2vec else [])]:
            with timed(method):
                train(corpus, method, epochs=1)


if __name__ == "__main__":
    main()
