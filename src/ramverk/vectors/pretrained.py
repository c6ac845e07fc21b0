"""The vectors of fastText models and spaCy pipelines, which may have one for any string."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import InputError, needs_extra
from ramverk.files import StrPath
from ramverk.vectors.dense import unit_rows

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True)
class ModelVectors:
    """Vectors that another library looks up. A multiword gets the mean of its words'."""

    dimensions: int
    look_up: Callable[[str], Any]

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.zeros((len(words), self.dimensions), np.float32)
        for place, word in enumerate(words):
            if parts := word.split():
                vectors[place] = unit_rows(np.array(list(map(self.look_up, parts)), np.float32)).sum(axis=0)
        return unit_rows(vectors)


def load_fasttext(path: StrPath) -> ModelVectors:
    """A `.bin` model, with its subwords."""
    with needs_extra("vectors"):
        from gensim.models.fasttext import load_facebook_vectors
    try:
        model = load_facebook_vectors(str(Path(path).resolve()))
    except Exception as error:  # gensim has no error of its own for a damaged file
        problem = f"cannot be read as an unsupervised fastText model ({error}). Try its .vec file."
        raise InputError.at(path, None, problem) from error
    nothing = np.zeros(model.vector_size, np.float32)
    return ModelVectors(model.vector_size, lambda word: model[word] if word in model else nothing)  # noqa: SIM401


def is_spacy_package(name: str) -> bool:
    return name in entry_points(group="spacy_models").names


def load_spacy(name: StrPath) -> ModelVectors:
    """Of an installed pipeline, or of one in a folder. Only its vocabulary is read, and none of its code."""
    with needs_extra("syntax"):
        from spacy.util import get_package_path
        from spacy.vocab import Vocab
    folder = Path(name) if Path(name).is_dir() else get_package_path(str(name))
    tables = [
        table for pattern in ("vectors", "vocab/vectors", "*/vocab/vectors") for table in folder.glob(pattern)
    ]
    if not (tables := [table for table in tables if table.is_file()]):
        raise InputError.at(name, None, "is a folder, but not a spaCy pipeline. Name a file of vectors.")
    vocab = Vocab()
    try:
        vocab.vectors.from_disk(tables[0].parent, exclude=["strings"])
    except (OSError, ValueError, EOFError) as error:
        raise InputError.at(name, None, f"has damaged vectors ({error}). Install it again.") from error
    if not vocab.vectors.size:
        raise InputError.at(name, None, "has no vectors. Take a larger pipeline, such as sv_core_news_lg.")

    def look_up(word: str) -> Any:
        return vocab.get_vector(word if vocab.has_vector(word) else word.lower())

    return ModelVectors(vocab.vectors.shape[1], look_up)
