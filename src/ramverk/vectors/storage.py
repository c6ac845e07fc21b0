"""One way in and one way out for every kind of vectors and clusters."""

from pathlib import Path

from safetensors import SafetensorError

from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix, read_bytes
from ramverk.formats import markup, paths, word2vec
from ramverk.lexicon.morphology import Morphology
from ramverk.vectors import pretrained
from ramverk.vectors.clusters import Clusters
from ramverk.vectors.dense import Embedder, WordVectors
from ramverk.vectors.subword import SubwordVectors


def load(source: StrPath, *, morphology: Morphology | None = None) -> Embedder:
    """word2vec text or binary, Liang's `paths`, a fastText model, or a spaCy pipeline's name or folder.

    With a morphology, a word that a list of words lacks is found by its lemma or its compound parts.
    """
    path = Path(source)
    if path.is_dir() or (not path.exists() and pretrained.is_spacy_package(str(source))):
        return pretrained.load_spacy(source)
    if not path.is_file():
        raise InputError.at(source, None, "is neither a file nor an installed spaCy pipeline.")
    if plain_suffix(path) == ".safetensors":
        try:
            return SubwordVectors.load(path)
        except (SafetensorError, TypeError) as error:
            raise InputError.at(path, None, "is not a table of ramverk's subword vectors.") from error
    with read_bytes(path) as stream:
        magic = stream.read(4)
    if magic == pretrained.FASTTEXT_MAGIC:
        return pretrained.load_fasttext(path)
    if magic.startswith(b"\x80"):
        problem = "is a pickle, which could run code. Export it with gensim's save_word2vec_format."
        raise InputError.at(path, None, problem)
    if paths.is_paths(markup.head(path)):
        return load_clusters(path, morphology=morphology)
    return WordVectors(*word2vec.read_vectors(path), morphology=morphology)


def load_clusters(path: StrPath, *, morphology: Morphology | None = None) -> Clusters:
    words, bits, counts = paths.read_paths(path)
    if not words:
        raise InputError.at(path, None, "holds no clusters.")
    return Clusters(words, bits, counts, morphology=morphology)


def save(representation: WordVectors | Clusters, path: StrPath) -> None:
    """Clusters as `paths`. Vectors as word2vec: binary if the name ends in `.bin`, else text."""
    if isinstance(representation, Clusters):
        paths.write_paths(representation.words, representation.paths, representation.counts, path)
    else:
        word2vec.write_vectors(list(representation.words), representation.matrix, path)
