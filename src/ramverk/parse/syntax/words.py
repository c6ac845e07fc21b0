"""What is known of each word, whatever the target."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ramverk.parse.readings import Reader
from ramverk.parse.syntax import schemes
from ramverk.parse.syntax.forest import NONE, Forest
from ramverk.parse.syntax.table import Symbols, Table, indices
from ramverk.parse.vocabulary import lexicon_reader
from ramverk.tokens import normalise
from ramverk.vectors.clusters import Clusters

CLUSTER_BITS = 12
_BROAD_CLUSTER_BITS = 7
_SALDO_POS = {"NOUN": "nn", "VERB": "vb", "AUX": "vb", "ADJ": "av", "ADV": "ab"}
_TELLING_FEATURES = ("INF", "SUP", "PRF", "IMP", "SFO", "GEN", "SUB", "OBJ", "DEF", "KOM", "SUV")
_REMEMBERED = 100_000
_LONGEST_CHAIN = 6
_MOST_CHILDREN = 20


class Meaning(NamedTuple):
    sense: str
    """SALDO's id of its first sense, or of its last part's if it is an unlisted compound."""
    evokes: str
    """That sense's frame."""
    listed_as: str
    """The parts of speech that the lexicon allows it, which may put a tagger right."""
    cluster: str
    broad_cluster: str


class Lexicon:
    """Only bundled senses are used, so that a model behaves alike whatever is installed."""

    def __init__(self, clusters: Clusters) -> None:
        self.clusters = clusters
        self.reader: Reader = lexicon_reader()
        self.meaning = lru_cache(_REMEMBERED)(self._meaning)

    def _meaning(self, word: str, lemma: str, tag: str) -> Meaning:
        readings = self.reader.readings(word) if word else []
        pos = _SALDO_POS.get(tag)
        entries = [entry for reading in readings if reading.pos == pos for entry in reading.entries]
        first = min(
            entries, key=lambda entry: (entry.sense.split("..")[0] != lemma, entry.sense), default=None
        )
        bits = self.clusters.bits(lemma) or self.clusters.bits(word)
        if bits is None and first:
            bits = self.clusters.bits(first.sense.split("..")[0])
        return Meaning(
            first.sense if first else "",
            first.frame if first else tag,
            " ".join(sorted({reading.pos for reading in readings})),
            (bits or "")[:CLUSTER_BITS],
            (bits or "")[:_BROAD_CLUSTER_BITS],
        )


def word_table(forest: Forest, lexicon: Lexicon, symbols: Symbols) -> Table:
    tokens, words, tags, relations = forest.tokens, forest.words, forest.tags, forest.relations
    every = range(len(tokens))
    children = [[c for c in found if not forest.silent[c]][:_MOST_CHILDREN] for found in forest.children]
    governed = [[relations[child] for child in found] for found in children]
    lemmas = [normalise(token.lemma).lower() or word for token, word in zip(tokens, words, strict=True)]
    fine = list(map(schemes.fine_tag, tokens))
    meanings = list(map(lexicon.meaning, words, lemmas, tags))
    columns = symbols.records(Meaning._fields, meanings)
    single = {
        "word": words,
        "lemma": lemmas,
        "sense": [t.senses[0] if t.senses else m.sense for t, m in zip(tokens, meanings, strict=True)],
        "ending": [word[-2:] for word in words],
        "shape": [_shape(token.word) for token in tokens],
        "tag": tags,
        "fine_tag": fine,
        "form": map(_form, fine),
        "relation": relations,
        "voice": [_voice(tags[w], fine[w], tokens[w].msd, governed[w]) for w in every],
        "subcategorisation": map(" ".join, governed),
        "chain_has_subject": [_chain_has_subject(forest, governed, word) for word in every],
        "controller_has_object": [_controller_has_object(forest, governed, word) for word in every],
    }
    columns |= {name: symbols.column(values) for name, values in single.items()}
    columns["child_relations"] = symbols.sets(governed)
    for name, values in (("child_tags", tags), ("child_fine_tags", fine), ("child_words", words)):
        columns[name] = symbols.sets([[values[child] for child in found] for found in children])
    table = Table(len(tokens), columns)
    table.links = {name: (table, indices(linked)) for name, linked in _links(forest, children).items()}
    return table


def content_word(forest: Forest, word: int) -> int:
    """The word itself, or what it introduces where function words are heads: *skogen* in *i skogen*."""
    for _ in range(_LONGEST_CHAIN):
        if forest.tags[word] not in ("ADP", "SCONJ", "PART", "CCONJ"):
            break
        below = [c for c in forest.children[word] if not forest.silent[c] and forest.relations[c] != "fixed"]
        if not below:
            break
        word = next((child for child in below if child > word), below[-1])
    return word


def _links(forest: Forest, children: Sequence[list[int]]) -> dict[str, list[int]]:
    every = range(len(children))
    left_siblings, right_siblings = [NONE] * len(children), [NONE] * len(children)
    for found in children:
        for left, right in pairwise(found):
            left_siblings[right], right_siblings[left] = left, right
    previous, following = [word - 1 for word in every], [word + 1 for word in every]
    for start in forest.starts:
        previous[start] = following[start - 1] = NONE
    contents = [content_word(forest, word) for word in every]
    markers = [
        next((c for c in found if forest.relations[c] in schemes.MARKERS), NONE if contents[w] == w else w)
        for w, found in enumerate(children)
    ]
    return {
        "parent": forest.parents,
        "left_child": [found[0] if found and found[0] < w else NONE for w, found in enumerate(children)],
        "right_child": [found[-1] if found and found[-1] > w else NONE for w, found in enumerate(children)],
        "left_sibling": left_siblings,
        "right_sibling": right_siblings,
        "previous": previous,
        "next": following,
        "content": contents,
        "marker": markers,
    }


def _shape(word: str) -> str:
    return "Aa" if word[:1].isupper() else f"{min(len(word), 5)} digits" if word[:1].isdigit() else "a"


@lru_cache(1000)
def _form(fine_tag: str) -> str:
    """
    >>> _form("NN|UTR|SIN|DEF|GEN"), _form("VB|PRT|AKT")
    ('NN DEF GEN', 'VB')
    """
    tag, *features = fine_tag.split("|")
    return " ".join([tag, *(feature for feature in features if feature in _TELLING_FEATURES)])


def _voice(tag: str, fine_tag: str, features: str, governed: list[str]) -> str:
    if "SFO" in fine_tag or "Voice=Pass" in features or "aux:pass" in governed:
        return "passive"
    if fine_tag.startswith("PC|PRF"):
        return "participle"
    return "active" if tag in ("VERB", "AUX") else "copular" if "cop" in governed else "none"


def _chain_has_subject(forest: Forest, governed: list[list[str]], word: int) -> str:
    for _ in range(_LONGEST_CHAIN):
        if not schemes.SUBJECTS.isdisjoint(governed[word]):
            return "yes"
        if forest.relations[word] not in schemes.VERB_CHAIN:
            break
        word = forest.parents[word]
    return "no"


def _controller_has_object(forest: Forest, governed: list[list[str]], word: int) -> str:
    """Of the verb above an infinitive: *bad* has one in *hon bad honom att gå*, and he is the one to go."""
    for _ in range(_LONGEST_CHAIN):
        if forest.relations[word] not in schemes.VERB_CHAIN:
            break
        word = forest.parents[word]
    if forest.relations[word] not in schemes.INFINITIVES:
        return "no controller"
    below = word if forest.tags[forest.parents[word]] != "PART" else forest.parents[word]
    objects = sum(relation in schemes.OBJECTS for relation in governed[forest.parents[below]])
    return "yes" if objects > (forest.relations[below] in schemes.OBJECTS) else "no"
