"""Training any representation on a `Corpus`, which may be used again for another method or size."""

from importlib import import_module

from ramverk.errors import InputError, NotFoundError, needs_extra
from ramverk.vectors.choices import LARGEST, Method
from ramverk.vectors.clusters import Clusters
from ramverk.vectors.dense import WordVectors
from ramverk.vectors.training.corpus import Corpus

_DIMENSIONS = {Method.SKIP_GRAM: 256, Method.CBOW: 256}


def require(method: Method) -> None:
    """Fail now, and not after a corpus has been read, if the method's library is missing."""
    with needs_extra("vectors"):
        import_module("gensim" if method in (Method.SKIP_GRAM, Method.CBOW) else "numba")


def train(
    corpus: Corpus,
    method: str = Method.SKIP_GRAM,
    *,
    dimensions: int | None = None,
    min_count: int = 5,
    window: int | None = None,
    epochs: int = 5,
    workers: int = 1,
    seed: int = 1,
) -> WordVectors | Clusters:
    """Vectors, or for `brown` clusters, of the words that occur `min_count` times.

    `dimensions` is 256 for word2vec and 1,024 for the rest. `window` is the words on each side: 2 for
    `ri-pos` and 5 for other vectors. `epochs` and `workers` are word2vec's, and with more than one worker
    no two runs give quite the same vectors.
    """
    if method not in list(Method):
        raise NotFoundError(f"There is no method {method!r}. Choose among {', '.join(Method)}.")
    method = Method(method)
    dimensions = _DIMENSIONS.get(method, 1024) if dimensions is None else dimensions
    window = (2 if method == Method.RI_POSITIONAL else 5) if window is None else window
    if not 2 <= dimensions <= LARGEST:
        raise InputError(f"The number of dimensions or clusters must be from 2 to {LARGEST:,}.")
    if min(min_count, window, epochs, workers) < 1:
        raise InputError("min_count, window, epochs and workers must be 1 or more.")
    require(method)
    vocabulary = corpus.vocabulary_size(min_count)
    if method == Method.BROWN:
        from ramverk.vectors.training.brown import cluster

        return cluster(corpus, dimensions, vocabulary)
    if method in (Method.RI_POSITIONAL, Method.RI_BAG):
        from ramverk.vectors.training.random_indexing import index

        positional = method == Method.RI_POSITIONAL
        return index(corpus, dimensions, vocabulary, window=window, positional=positional, seed=seed)
    from ramverk.vectors.training.prediction import predict

    skip_gram = method == Method.SKIP_GRAM
    return predict(
        corpus,
        dimensions,
        vocabulary,
        skip_gram=skip_gram,
        window=window,
        epochs=epochs,
        workers=workers,
        seed=seed,
    )
