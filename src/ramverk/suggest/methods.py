"""The names that `--method` takes."""

from collections.abc import Callable
from functools import partial

from ramverk.errors import InputError, NotFoundError
from ramverk.resources import bundled
from ramverk.suggest.network import Network
from ramverk.suggest.published.neighbourhoods import Neighbourhood
from ramverk.suggest.published.similarity import CentroidCosine, LeastRadaDistance
from ramverk.suggest.published.svm import Features, LinearSvms
from ramverk.suggest.ranking import Method
from ramverk.suggest.units import Units
from ramverk.vectors.dense import Embedder

DEFAULT = "stacked"
_PARTS = ("pos", *Neighbourhood, "vectors")


def published_method(name: str, vectors: Embedder | None) -> Callable[[Network, Units], Method] | None:
    """What learns a method; None for the default. An SVM is named by its features: `pos+pdc`."""
    name = (
        "".join(name.lower().split())
        .replace("_", "-")
        .replace("pdc+secondaries", Neighbourhood.PDC_SECONDARIES)
    )
    parts = name.split("+")
    if name not in (DEFAULT, "default", "rada", "cosine") and (
        unknown := [part for part in parts if part not in _PARTS]
    ):
        error = NotFoundError.among("method", unknown[0], (DEFAULT, "rada", "cosine", *_PARTS))
        raise NotFoundError(
            f"{error} Choose {DEFAULT}, rada, cosine, or any of {', '.join(_PARTS)} joined by +."
        )
    has_vectors = name == "cosine" or "vectors" in parts
    if vectors is not None and not has_vectors:
        raise InputError(f"The method {name} takes no vectors. Try --method cosine or pos+pdc+vectors.")
    if has_vectors and vectors is None:
        vectors = bundled.vectors()
    if name in (DEFAULT, "default"):
        return None
    if name == "rada":
        return LeastRadaDistance
    if name == "cosine" and vectors is not None:
        return partial(CentroidCosine, vectors=vectors)
    neighbourhoods = tuple(kind for kind in Neighbourhood if kind in parts)
    return partial(LinearSvms, features=Features("pos" in parts, neighbourhoods, vectors))
