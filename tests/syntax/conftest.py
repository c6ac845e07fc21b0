"""A miniature treebank, made from a few patterns, so that no spaCy pipeline is needed."""

from itertools import product
from types import SimpleNamespace

import pytest

from ramverk.annotation import FrameInstance, Role, Sentence, Span, Token
from ramverk.formats import jsonl
from ramverk.formats.corpus import lay_out

PEOPLE = ("Eva", "Olle", "Karin", "Nils")
THINGS = ("bok", "cykel", "lampa")
TOWNS = ("Lund", "Umeå")


def build(words, frame=None, target=(), **roles):
    """From `word/TAG/head/relation` with heads from 1. The target and the roles are given by their words."""
    cells = [word.split("/") for word in words.split()]
    tokens = [
        Token(word, word.lower(), tag, "", int(head) - 1, relation) for word, tag, head, relation in cells
    ]
    text, spans = lay_out([token.word for token in tokens], " " * len(tokens))

    def place(part):
        return Span(text.index(part), text.index(part) + len(part))

    found = [Role(name, (place(part),)) for name, part in roles.items()]
    frames = [FrameInstance(frame, tuple(map(place, target)), found)] if frame else []
    return Sentence(text, spans, frames, tagged=tokens)


def purchase(person, thing, town, *, mamba=False, frame="Commerce_buy", verb="köpte"):
    words = (
        f"{person}/PM/2/SS {verb}/VB/0/ROOT en/DT/4/DT {thing}/NN/2/OO i/PP/2/RA {town}/PM/5/PA ./MAD/2/IP"
        if mamba
        else f"{person}/PROPN/2/nsubj {verb}/VERB/0/root en/DET/4/det {thing}/NOUN/2/obj i/ADP/6/case "
        f"{town}/PROPN/2/obl ./PUNCT/2/punct"
    )
    return build(words, frame, [verb], Buyer=person, Goods=f"en {thing}", Place=f"i {town}")


def other_examples(person, thing):
    yield build(
        f"En/DET/2/det {thing}/NOUN/3/nsubj:pass köptes/VERB/0/root av/ADP/5/case {person}/PROPN/3/obl",
        "Commerce_buy", ["köptes"], Goods=f"En {thing}", Buyer=f"av {person}",
    )  # fmt: skip
    yield build(
        f"{person}/PROPN/2/nsubj tog/VERB/0/root en/DET/5/det röd/ADJ/5/amod {thing}/NOUN/2/obj",
        "Color", ["röd"], Entity=thing,
    )  # fmt: skip
    yield build(
        f"{person}s/PROPN/2/nmod:poss {thing}/NOUN/4/nsubj är/AUX/4/cop röd/ADJ/0/root",
        "Color", ["röd"], Entity=f"{person}s {thing}", COP="är",
    )  # fmt: skip
    yield build(
        f"{person}/PROPN/2/nsubj nämnde/VERB/0/root "
        f"barnmisshandel/NOUN/2/obj vid/ADP/5/case {thing}/NOUN/2/obl",
        "Abusing", ["barnmisshandel"], Victim="barn",
    )  # fmt: skip
    yield purchase(person, thing, "Kalmar", frame="Snapping_up", verb="blippade")


def to_conllu(sentences):
    return "".join(
        "".join(
            f"{n}\t{t.word}\t{t.lemma}\t{t.pos}\t_\t_\t{t.head + 1}\t{t.relation}\t_\t_\n"
            for n, t in enumerate(sentence.tagged, 1)
        )
        + "\n"
        for sentence in sentences
    )


def to_xml(sentences):
    def token(n, t):
        return f'<w ref="{n}" pos="{t.pos}" dephead="{t.head + 1 or ""}" deprel="{t.relation}">{t.word}</w>'

    rows = ("".join(token(*pair) for pair in enumerate(sentence.tagged, 1)) for sentence in sentences)
    return f"<corpus><text>{''.join(f'<sentence>{row}</sentence>' for row in rows)}</text></corpus>"


@pytest.fixture(scope="session")
def make():
    """The helpers above, for the test modules."""
    return SimpleNamespace(build=build, purchase=purchase, to_conllu=to_conllu, to_xml=to_xml)


@pytest.fixture(scope="session")
def examples():
    sentences = [purchase(*words) for words in product(PEOPLE, THINGS, TOWNS)]
    return sentences + [sentence for words in product(PEOPLE, THINGS) for sentence in other_examples(*words)]


@pytest.fixture(scope="session")
def files(examples, tmp_path_factory):
    """The annotations, and their trees in another order."""
    folder = tmp_path_factory.mktemp("treebank")
    jsonl.write_sentences(examples, folder / "train.jsonl")
    (folder / "trees.conllu").write_text(to_conllu(examples[::-1]), "utf-8")
    return folder / "train.jsonl", folder / "trees.conllu"


@pytest.fixture(scope="session")
def model(files, tmp_path_factory):
    from ramverk.parse.syntax.training.train import train_labeller

    folder = tmp_path_factory.mktemp("model")
    train_labeller(list(jsonl.read_sentences(files[0])), folder, trees=[files[1]])
    return folder


@pytest.fixture(scope="session")
def parser(model):
    from ramverk.parse.parser import load

    return load(model, min_score=0)


@pytest.fixture(scope="session")
def lexicon():
    from ramverk.parse.syntax.words import Lexicon
    from ramverk.vectors.clusters import Clusters

    return Lexicon(Clusters(["bok"], ["0101010101011111"]))


@pytest.fixture
def pipeline():
    from ramverk.vectors.pretrained import is_spacy_package

    if not is_spacy_package("sv_core_news_md"):
        pytest.skip("sv_core_news_md is not installed")
    return "sv_core_news_md"
