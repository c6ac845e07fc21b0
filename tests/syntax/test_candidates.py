import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramverk.errors import InputError, NotFoundError
from ramverk.parse.syntax.candidates import Candidates, Phrase
from ramverk.parse.syntax.edges import find_edges
from ramverk.parse.syntax.forest import Forest
from ramverk.parse.syntax.pruning import REACH
from ramverk.parse.syntax.trees import attach_trees


@pytest.fixture(scope="module")
def candidates(lexicon):
    return lambda *sentences: Candidates(sentences, {}, lexicon)


def phrases(found):
    text = found.forest.sentences[0].text
    spans = [found.span(Phrase(n, node.first, node.last)) for n, node in enumerate(found.nodes)]
    return [text[start:end] for start, end in spans]


def value(found, name, word):
    row = next(n for n, node in enumerate(found.nodes) if found.forest.tokens[node.word].word == word)
    return found.symbols.values_by_key[int(found.table.column(name).keys[row])]


@pytest.mark.parametrize("mamba", [False, True])
def test_either_kind_of_tree_gives_the_same_phrases(make, candidates, mamba):
    found = candidates(make.purchase("Eva", "bok", "Lund", mamba=mamba))
    assert {"Eva", "en bok", "i Lund"} <= set(phrases(found))
    assert "." not in phrases(found)
    head = "i" if mamba else "Lund"
    assert value(found, "argument.marker.word", head) == "i"
    assert value(found, "argument.content.word", head) == "lund"


def test_a_modifier_has_its_noun_without_the_clause_of_a_copula(make, candidates):
    words = "Hon/PRON/5/nsubj är/AUX/5/cop en/DET/5/det skicklig/ADJ/5/amod läkare/NOUN/0/root i/ADP/7/case Lund/PROPN/5/nmod"  # noqa: E501
    found = candidates(make.build(words, "Expertise", ["skicklig"]))
    assert {"Hon", "är", "läkare i Lund"} <= set(phrases(found))
    found = candidates(make.build(words, "Locale", ["Lund"]))
    assert "en skicklig läkare" in phrases(found)


def test_a_subtree_that_is_not_projective_gives_the_piece_with_its_head(make, candidates):
    words = "En/DET/2/det man/NOUN/3/nsubj kom/VERB/0/root som/PRON/5/nsubj sjöng/VERB/2/acl:relcl"
    assert {"En man", "som sjöng"} <= set(phrases(candidates(make.build(words, "Arriving", ["kom"]))))


def test_the_pieces_of_a_target_are_one_node(make, candidates):
    words = "Hon/PRON/2/nsubj fick/VERB/0/root syn/NOUN/2/obj på/ADP/5/case Eva/PROPN/3/nmod"
    found = candidates(make.build(words, "Becoming_aware", ["fick", "syn"]))
    assert value(found, "path", "Eva") == "↓nmod"
    assert not any("syn" in phrase for phrase in phrases(found))


@pytest.mark.parametrize("word", ["trädgårdsarbete", unicodedata.normalize("NFD", "träd\u00adgårdsarbete")])
def test_the_first_part_of_a_compound_is_a_candidate(make, candidates, word):
    assert phrases(candidates(make.build(f"{word}/NOUN/0/root", "Work", [word]))) == [
        word.removesuffix("arbete")
    ]


def test_the_features_of_the_paper(make, candidates):
    words = "Eva/PROPN/2/nsubj bad/VERB/0/root Nils/PROPN/2/obj köpa/VERB/2/xcomp en/DET/6/det bok/NOUN/4/obj"
    found = candidates(make.build(words, "Commerce_buy", ["köpa"]))
    assert value(found, "path", "Nils") == "↑xcomp↓obj"
    assert value(found, "tag_path", "Nils") == "VERB↑VERB↓PROPN"
    assert value(found, "position", "Nils") == "before"
    assert value(found, "argument.left_sibling.word", "Nils") == "eva"
    assert value(found, "predicate.controller_has_object", "Nils") == "yes"
    assert value(found, "predicate.chain_has_subject", "Nils") == "no"
    assert value(found, "predicate.subcategorisation", "bok") == "obj"
    assert value(found, "argument.sense", "bok") == "bok..1"
    assert value(found, "argument.cluster", "bok") == "010101010101"
    with pytest.raises(NotFoundError, match="lemma"):
        found.table.column("argument.lemmma")


@given(st.data())
def test_edges_surround_their_head_and_never_cross_the_target(make, candidates, data):
    size = data.draw(st.integers(1, 9))
    order = data.draw(st.permutations(range(size)))
    heads = {word: data.draw(st.sampled_from([-1, *order[:place]])) for place, word in enumerate(order)}
    target = data.draw(st.integers(0, size - 1))
    words = [f"w{n}" if n == target or data.draw(st.booleans()) else "," for n in range(size)]
    tree = " ".join(f"{word}/NOUN/{heads[n] + 1}/dep" for n, word in enumerate(words))
    found = candidates(make.build(tree, "Any", [words[target]]))
    edges = find_edges(found, range(len(found.nodes)))
    for n, node in enumerate(found.nodes):
        firsts, lasts = (
            edges.words[slice(*edges.starts[2 * n + side : 2 * n + side + 2])] for side in (0, 1)
        )
        assert node.first in firsts and node.last in lasts
        assert firsts.max() == node.word == lasts.min()
        assert not firsts.min() <= target <= lasts.max()
        assert "," not in [words[word] for word in (*firsts, *lasts)]


@pytest.mark.parametrize("flat", [True, False])
def test_a_very_long_sentence_has_few_candidates(make, candidates, flat):
    rest = " ".join(f"ord/NOUN/{1 if flat else n}/dep" for n in range(1, 5000))
    assert 0 < len(candidates(make.build(f"Se/VERB/0/root {rest}", "Any", ["Se"])).nodes) <= REACH


def test_a_circle_is_named(make):
    with pytest.raises(InputError, match="'a b' run in a circle"):
        Forest([make.build("c/X/0/root"), make.build("a/X/2/dep b/X/1/dep")])


def test_trees_are_matched_by_text_however_it_is_spaced_and_composed(make, write):
    tree = make.purchase("Åsa", "bok", "Umeå")
    text = unicodedata.normalize("NFD", " Åsa  köpte en bok i Umeå.")
    annotated = replace(tree, text=text, tokens=None, frames=[], tagged=None)
    (attached,) = attach_trees([annotated], [write("a.conllu", make.to_conllu([tree]))])
    assert [unicodedata.normalize("NFC", word) for word in attached.words] == tree.words
    with pytest.raises(InputError, match=r"b\.conllu: has no dependency tree for 1 of 1 sentences"):
        attach_trees([annotated], [write("b.conllu", make.to_conllu([make.purchase("Eva", "bok", "Lund")]))])
