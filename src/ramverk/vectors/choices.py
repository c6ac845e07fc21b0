"""What there is to choose among in training. It imports nothing heavy, for the command line's sake."""

from enum import StrEnum

LARGEST = 8192
"""The most dimensions or clusters."""


class Method(StrEnum):
    """Johansson (2021) calls them CC-SG, CC-CBoW, RI-Pos, RI-CBoW and Brown."""

    SKIP_GRAM = "skipgram"
    CBOW = "cbow"
    RI_POSITIONAL = "ri-pos"
    RI_BAG = "ri-cbow"
    BROWN = "brown"


class CorpusFormat(StrEnum):
    TEXT = "text"
    CONLLU = "conllu"
    XML = "xml"
