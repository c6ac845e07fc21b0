"""The two kinds of Swedish dependency tree, and what their labels mean."""

from collections.abc import Sequence
from enum import StrEnum

from ramverk.annotation import Token


class Scheme(StrEnum):
    UNIVERSAL = "Universal Dependencies"
    """Content words are heads: spaCy, Stanza, UDPipe."""
    MAMBA = "Mamba-Dep"
    """Prepositions and auxiliaries are heads: Språkbanken's corpora."""


SUBJECTS = frozenset(("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "SS", "ES"))
OBJECTS = frozenset(("obj", "iobj", "OO", "IO"))
MARKERS = frozenset(("case", "mark"))
VERB_CHAIN = frozenset(("aux", "aux:pass", "cop", "VG", "SP"))
"""Links within one predicate: *har varit sjuk*."""
CONJUNCTS = frozenset(("conj", "CJ"))
INFINITIVES = frozenset(("xcomp", "IF", "IV"))
CLAUSAL = SUBJECTS | VERB_CHAIN | {"cc", "expl", "advcl", "parataxis", "conj", "FS", "++", "+F", "MS"}
"""What belongs to a predicative word's clause, and not to its phrase: *hon är* in *hon är läkare*."""

_SUC_TAGS = {
    "ADJ": "JJ PC RO",
    "ADP": "PP PL",
    "ADV": "AB HA",
    "CCONJ": "KN",
    "DET": "DT HD",
    "INTJ": "IN",
    "NOUN": "NN",
    "NUM": "RG",
    "PART": "IE",
    "PRON": "PN HP PS HS",
    "PROPN": "PM",
    "PUNCT": "MAD MID PAD",
    "SCONJ": "SN",
    "VERB": "VB",
    "X": "UO",
}
_UNIVERSAL_TAGS = {tag: universal for universal, tags in _SUC_TAGS.items() for tag in tags.split()}


def universal_tag(tag: str) -> str:
    return _UNIVERSAL_TAGS.get(tag, tag)


def fine_tag(token: Token) -> str:
    """SUC's tag with its features, where the source has it.

    >>> fine_tag(Token("ses", pos="VB", msd="VB.PRS.SFO"))
    'VB|PRS|SFO'
    >>> fine_tag(Token("ses", pos="VERB", msd="Voice=Pass"))
    'VERB|Voice=Pass'
    """
    if tag := token.attributes.get("xpos"):
        return tag
    return token.msd.replace(".", "|") if token.msd.startswith(token.pos) else f"{token.pos}|{token.msd}"


def scheme_of(tokens: Sequence[Token] | None) -> Scheme | None:
    """None unless the tokens make a labelled tree."""
    if not tokens or any(token.head is None or not token.relation for token in tokens):
        return None
    if any(token.relation.islower() for token in tokens):
        return Scheme.UNIVERSAL
    # spaCy writes ROOT as Språkbanken does, so in a sentence of one word the tag must tell.
    return Scheme.MAMBA if len(tokens) > 1 or tokens[0].pos in _UNIVERSAL_TAGS else Scheme.UNIVERSAL
