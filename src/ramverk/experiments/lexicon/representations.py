"""The corpus representations: from the user's files, or trained and kept in the cache."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ramverk import vectors
from ramverk.lexicon.morphology import Morphology
from ramverk.machine import cores
from ramverk.progress import notices
from ramverk.resources import installed
from ramverk.resources.cache import cached
from ramverk.resources.catalogue import MORPHOLOGY
from ramverk.vectors.choices import Method
from ramverk.vectors.clusters import Clusters
from ramverk.vectors.dense import Embedder, WordVectors

_WORD2VEC = (Method.SKIP_GRAM, Method.CBOW)
_WORD2VEC_SIZES, _OTHER_SIZES = (16, 64, 256), (16, 64, 256, 1024)


class Representation(NamedTuple):
    description: str
    sources: list[Path]
    load: Callable[[], Embedder]


@dataclass(frozen=True)
class _Stored:
    words: list[str]
    matrix: np.ndarray
    paths: list[str]
    """Clusters have these, and no use for the matrix."""


class Representations:
    def __init__(
        self, files: Mapping[Method, Path], corpus: Sequence[Path], sizes: Sequence[int], epochs: int
    ) -> None:
        """`corpus` lists files. With no `sizes`, each method has its own."""
        self.corpus = list(corpus)
        self._files, self._sizes, self._epochs = files, sorted(set(sizes)), epochs
        self._load = lru_cache(maxsize=1)(lambda path: vectors.load(path, morphology=self._morphology))

    def sizes(self, method: Method) -> Sequence[int]:
        """Those that can be trained."""
        if not self.corpus:
            return ()
        return self._sizes or (_WORD2VEC_SIZES if method in _WORD2VEC else _OTHER_SIZES)

    def main(self, method: Method) -> Representation | None:
        """The file if one was given, or else the largest that can be trained."""
        if path := self._files.get(method):
            return Representation(f"from {path.name}", [path], lambda: self._load(path))
        return self.trained(method, self.sizes(method)[-1]) if self.corpus else None

    def trained(self, method: Method, size: int) -> Representation:
        description = f"{size:,} clusters" if method is Method.BROWN else f"{size:,} dimensions"
        if method in _WORD2VEC:
            description += f", {self._epochs} epoch{'s' * (self._epochs > 1)}"
        sources = [*self.corpus, *filter(None, [MORPHOLOGY.path()])]

        def load() -> Embedder:
            name = f"corpus-{method}-{size}"
            stored = cached(name, sources, lambda: self._train(method, size), _Stored, version=description)
            if stored.paths:
                return Clusters(stored.words, stored.paths, morphology=self._morphology)
            return WordVectors(stored.words, stored.matrix, morphology=self._morphology)

        return Representation(description, sources, load)

    def _train(self, method: Method, size: int) -> _Stored:
        from ramverk.resources.corpora import read_corpus
        from ramverk.vectors import training

        training.require(method)
        corpus = read_corpus(self.corpus)
        notices.info("Training %s of size %d on %s tokens.", method, size, f"{len(corpus):,}")
        result = training.train(corpus, method, dimensions=size, epochs=self._epochs, workers=cores())
        if isinstance(result, Clusters):
            return _Stored(list(result.words), np.zeros(1), list(result.paths))
        return _Stored(list(result.words), result.matrix, [])

    @cached_property
    def _morphology(self) -> Morphology | None:
        return installed.morphology()
