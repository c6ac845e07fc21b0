"""Learning vectors and clusters from a corpus. `ramverk.resources.corpora.read_corpus` gives one."""

from ramverk.vectors.training.corpus import Corpus
from ramverk.vectors.training.methods import require, train

__all__ = ["Corpus", "require", "train"]
