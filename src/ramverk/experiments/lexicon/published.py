"""The chapter's rows and figures."""

from typing import NamedTuple

from ramverk.suggest.methods import DEFAULT
from ramverk.vectors.choices import Method


class Row(NamedTuple):
    name: str
    method: str
    """As `--method` takes it."""
    representation: Method | None = None
    """If the method has vectors and this is None, they are the bundled ones."""
    figures: tuple[float | None, ...] = (None, None, None)
    """Published, in the order of `MEASURES`."""


MEASURES = ("P", "R", "MAP")
REPRESENTATIONS = {
    Method.BROWN: "Brown",
    Method.RI_POSITIONAL: "RI-Pos",
    Method.RI_BAG: "RI-CBoW",
    Method.CBOW: "CC-CBoW",
    Method.SKIP_GRAM: "CC-SG",
}

WITHOUT_VECTORS = Row("PoS + PDC", "pos+pdc", None, (0.811, 0.714, 0.715))
BEST = Row("PoS + PDC + CC-SG", "pos+pdc+vectors", Method.SKIP_GRAM, (0.863, 0.715, 0.750))
BEST_BUNDLED = Row("PoS + PDC + bundled vectors", "pos+pdc+vectors")
OURS = Row("stacked (the default)", DEFAULT)

TABLES = {
    "SALDO neighbourhoods": (
        Row("descriptors", "descriptors", None, (0.670, 0.555, 0.455)),
        Row("local context", "local-context", None, (0.769, 0.490, 0.580)),
        Row("second-order context", "second-order", None, (0.636, 0.627, 0.580)),
        Row("PDC", "pdc", None, (0.789, 0.686, 0.685)),
        Row("PDC + secondaries", "pdc-secondaries", None, (0.774, 0.681, 0.685)),
        Row("least Rada distance", "rada", None, (0.236, 0.767, 0.565)),
    ),
    "Corpus representations": (
        Row("Brown", "vectors", Method.BROWN, (0.291, 0.125, 0.051)),
        Row("RI-Pos", "vectors", Method.RI_POSITIONAL, (0.658, 0.209, 0.203)),
        Row("RI-CBoW", "vectors", Method.RI_BAG, (0.682, 0.235, 0.242)),
        Row("CC-CBoW", "vectors", Method.CBOW, (0.622, 0.260, 0.286)),
        Row("CC-SG", "vectors", Method.SKIP_GRAM, (0.641, 0.299, 0.322)),
        Row("cosine CC-CBoW", "cosine", Method.CBOW, (0.158, 0.332, 0.271)),
        Row("cosine CC-SG", "cosine", Method.SKIP_GRAM, (0.366, 0.154, 0.225)),
        Row("bundled vectors", "vectors"),
        Row("cosine bundled vectors", "cosine"),
    ),
    "Combinations": (
        Row("PoS + CC-SG", "pos+vectors", Method.SKIP_GRAM, (0.612, 0.312, 0.316)),
        WITHOUT_VECTORS,
        BEST,
        BEST_BUNDLED,
        OURS,
    ),
}

SIZE_CORRELATION = 0.2
LARGE_FRAMES = {"People_by_vocation": (0.447, 0.774)}
"""AP without and with vectors."""
FIELD_TEST = {"P": 0.686, "R": 0.391, "top-1": 0.527, "top-5": 0.717}
