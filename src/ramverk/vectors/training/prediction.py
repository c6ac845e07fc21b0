"""word2vec's skip-gram and CBOW, trained by gensim."""

from collections.abc import Callable, Iterator

import numpy as np
from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

from ramverk.progress import progress_bar
from ramverk.vectors.dense import WordVectors
from ramverk.vectors.training.corpus import BREAK, Corpus

_SUBSAMPLING = 1e-4
_LEAST_THRESHOLD = 500  # no word rarer than this is thinned out, or little would be left of a small corpus


def predict(
    corpus: Corpus,
    dimensions: int,
    vocabulary: int,
    *,
    skip_gram: bool,
    window: int,
    epochs: int,
    workers: int,
    seed: int,
) -> WordVectors:
    words = corpus.words[:vocabulary]
    counts = corpus.counts[:vocabulary]
    total = int(counts.sum())
    model = Word2Vec(
        vector_size=dimensions,
        sg=skip_gram,
        alpha=0.05,
        window=window,
        min_count=1,
        sample=max(int(_SUBSAMPLING * total), _LEAST_THRESHOLD),  # gensim takes 1 or more as a count
        workers=workers,
        seed=seed,
    )
    model.build_vocab_from_freq(dict(zip(words, counts.tolist(), strict=True)))
    with progress_bar("Training", epochs * (len(corpus.block_bounds) - 1)) as advance:
        model.train(_Sentences(corpus, vocabulary, seed, advance), total_words=total, epochs=epochs)
    matrix = model.wv.vectors[[model.wv.key_to_index[word] for word in words]]
    # All vectors drift one way, which raises every cosine and hides the differences.
    matrix -= matrix.mean(axis=0)
    return WordVectors(words, matrix)


class _Sentences:
    """Each epoch takes the blocks in a new order, or the last file's genre would have the last word."""

    def __init__(self, corpus: Corpus, vocabulary: int, seed: int, advance: Callable[[float], None]) -> None:
        self._corpus = corpus
        self._words = np.array(corpus.words[:vocabulary], object)
        self._random = np.random.default_rng(seed)
        self._advance = advance

    def __iter__(self) -> Iterator[list[str]]:
        for block in self._corpus.blocks(self._random):
            tokens = block[block < len(self._words)]
            words, start = self._words[tokens].tolist(), 0
            for end in np.flatnonzero(tokens == BREAK).tolist():
                for piece in range(start, end, MAX_WORDS_IN_BATCH):  # gensim drops the rest of a longer one
                    yield words[piece : min(piece + MAX_WORDS_IN_BATCH, end)]
                start = end + 1
            self._advance(1)
