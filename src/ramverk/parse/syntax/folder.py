"""A trained labeller as a folder: its description, its weights and its word clusters."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ramverk.errors import InputError
from ramverk.files import write_arrays, write_bytes
from ramverk.parse.elements import Elements
from ramverk.parse.model import DESCRIPTION, FORMAT, WEIGHTS
from ramverk.parse.syntax.features import Features
from ramverk.parse.syntax.labeller import Labeller
from ramverk.parse.syntax.linear import VectorWeights, Weights
from ramverk.parse.syntax.schemes import Scheme
from ramverk.resources import bundled
from ramverk.vectors import storage
from ramverk.vectors.clusters import Clusters

BUNDLED_CLUSTERS = bundled.FOLDER / "clusters.paths.xz"
_CLUSTERS = "clusters.paths"
_STAGES = ("nodes", "edges", "labels")


class Description(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    method: str = "syntax"
    version: str = ""
    scheme: Scheme
    pipeline: str | None
    """The spaCy pipeline for sentences that come without a tree. None parses into Mamba-Dep."""
    features: Features
    frames: Elements
    new_units: dict[str, list[str]] = {}
    """The targets, as lemmas, of the frames that only the training examples had."""


class Stored(NamedTuple):
    description: Description
    labeller: Labeller
    clusters: Clusters


def write_model(model: Stored, folder: Path) -> None:
    description, labeller, clusters = model
    parts = {name: getattr(labeller, name) for name in (*_STAGES, "vectors")}
    arrays = {f"{name}.{k}": array for name, part in parts.items() if part for k, array in vars(part).items()}
    digest = hashlib.blake2b(b"".join(array.tobytes() for array in arrays.values()), digest_size=4)
    description.version = f"{folder.resolve().name}-{digest.hexdigest()}"
    for name in ("README.md", DESCRIPTION):  # so that a model half replaced is not taken for a whole
        (folder / name).unlink(missing_ok=True)
    write_arrays(folder / WEIGHTS, arrays)
    storage.save(clusters, folder / _CLUSTERS)
    card = (
        f"# {description.version}\n\nA syntax-based role labeller for `ramverk parse --model FOLDER`. "
        f"It reads {description.scheme} trees. Its licence is that of its training data and trees.\n"
    )
    write_bytes(folder / DESCRIPTION, msgspec.json.encode(description))
    write_bytes(folder / "README.md", card.encode())


def read_model(folder: Path) -> Stored:
    try:
        description = msgspec.json.decode((folder / DESCRIPTION).read_bytes(), type=Description)
        arrays = load_file(folder / WEIGHTS)
        stages = [Weights(*(arrays[f"{name}.{k}"] for k in ("keys", "values", "starts"))) for name in _STAGES]
        vectors = None
        if description.features.vectors:
            vectors = VectorWeights(arrays["vectors.keys"], arrays["vectors.values"], arrays["vectors.mean"])
    except (msgspec.DecodeError, SafetensorError, KeyError, OSError) as error:
        raise InputError.at(
            folder, None, f"is not a whole syntax model ({error}). Train it again."
        ) from error
    for name, weights in zip(_STAGES, stages, strict=True):
        if len(weights.starts) != len(getattr(description.features, name)) + 1:
            raise InputError.at(folder, None, "has weights for other features than it lists. Train it again.")
    nodes, edges, labels = stages
    labeller = Labeller(description.features, nodes, edges, labels, vectors)
    return Stored(description, labeller, storage.load_clusters(folder / _CLUSTERS))
