import bz2
import tracemalloc
from collections import Counter

import pytest

from ramverk.errors import InputError, MissingDependencyError
from ramverk.lexicon.morphology import Inflection, Morphology
from ramverk.resources.corpora import read_corpus
from ramverk.vectors.training import Corpus, sources
from ramverk.vectors.training.lemmas import lemmatise

TEXT = "Hunden gav nattåget 12 äpplen.\n\nXyz sprang\n"
LEMMAS = ["hund ge natt tåg 00 äpple .", "xyz springa"]
SENTENCES = [
    [("Hunden", "hund"), ("gav", "ge"), ("nattåget", "nattåg"), ("12", "12"), ("äpplen", ""), (".", ".")],
    [("Xyz", ""), ("sprang", "springa")],
]
CONLLU = "\n".join(
    "".join(f"{n}\t{word}\t{lemma or '_'}" + "\t_" * 7 + "\n" for n, (word, lemma) in enumerate(sentence, 1))
    for sentence in SENTENCES
)
XML = "<corpus>{}</corpus>".format(
    "".join(
        "<sentence>" + "".join(f'<w lemma="|{lemma}|">{word}</w>' for word, lemma in sentence) + "</sentence>"
        for sentence in SENTENCES
    )
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("windows.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("decomposed.txt", TEXT.replace("ä", "a\u0308").replace("å", "a\u030a")),
        ("a.conllu", CONLLU),
        ("conllu.txt", CONLLU),
        ("a.xml.bz2", bz2.compress(XML.encode())),
        ("xml", XML),
    ],
    ids=lambda value: value[:14],
)
def test_every_format_gives_the_same_lemmas(mini_data, write, lines_of, name, content):
    corpus = read_corpus([write(name, content)])
    assert lines_of(corpus) == LEMMAS
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == Counter(" ".join(LEMMAS).split())


def test_a_listed_compound_and_a_name_stay_whole(mini_morphology):
    forms = {"barnmisshandeln": 1, "Hästtåg": 1, "Nattåg": 1, "nattåg": 1}
    split = ("natt", "tåg")
    assert lemmatise(forms, mini_morphology) == [("barnmisshandel",), ("hästtåg",), split, split]


@pytest.mark.parametrize(("common", "lemma"), [("ser", "se"), ("sågen", "såg")])
def test_an_ambiguous_form_goes_to_the_word_whose_other_forms_are_common(common, lemma):
    morphology = Morphology.of(
        [
            Inflection("såg..nn.1", "såg", "nn", "u", ["såg", "sågen"], ["sg indef nom", "sg def nom"]),
            Inflection("se..vb.1", "se", "vb", "", ["såg", "ser"], ["pret ind aktiv", "pres ind aktiv"]),
        ]
    )
    assert lemmatise({"såg": 100, "ser": 1, "sågen": 1, common: 100}, morphology)[0] == (lemma,)


def test_text_needs_the_morphology_and_tagged_text_does_not(write, lines_of):
    with pytest.raises(MissingDependencyError, match=r"(?s)data fetch saldom.*--no-lemmas"):
        read_corpus([write("a.txt", TEXT)])
    assert lines_of(read_corpus([write("a.conllu", CONLLU)]))[0] == "hund ge nattåg 00 äpplen ."


def test_the_corpus_is_read_again_only_when_it_changes_or_the_cache_is_damaged(write, lines_of):
    file = write("a.txt", "en hund")
    stored = read_corpus([file], lemmas=False).path
    inode = stored.stat().st_ino
    assert read_corpus([file], lemmas=False).path.stat().st_ino == inode
    file.write_text("två katter")
    assert lines_of(read_corpus([file], lemmas=False)) == ["två katter"]
    stored.write_bytes(stored.read_bytes()[:-5])
    with pytest.raises(InputError, match="not a stored corpus"):
        Corpus.open(stored)
    assert lines_of(read_corpus([file], lemmas=False)) == ["två katter"]


def test_a_folder_is_its_visible_files(write, tmp_path, lines_of):
    for name in ("texts/b.txt", "texts/a/c.txt", "texts/.git/d"):
        write(name, name[-5])
    assert lines_of(read_corpus([tmp_path / "texts"], lemmas=False)) == ["c", "b"]


def test_an_endless_line_loses_no_word(write, monkeypatch, lines_of):
    monkeypatch.setattr(sources, "_CHARACTERS_AT_ONCE", 50)
    text = " ".join(f"ord{number}" for number in range(300))
    assert " ".join(lines_of(read_corpus([write("a.txt", text)], lemmas=False))) == text


def test_memory_does_not_follow_the_corpus(write):
    def peak(lines):
        file = write(f"{lines}.txt", "a b c d e f g h i j\n" * lines)
        tracemalloc.start()
        read_corpus([file], lemmas=False)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(12_000) < 1.2 * peak(3_200)


@pytest.mark.parametrize(
    ("content", "message"),
    [("\n \n", "no words in"), ("på".encode("latin-1"), "UTF-8"), ("en".encode("utf-16-le"), "UTF-8")],
)
def test_what_is_not_text_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_corpus([write("a.txt", content)], lemmas=False)
