import pickle
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ramverk.errors import InputError, NotFoundError
from ramverk.vectors import Clusters, WordVectors, load, load_clusters, save

WORDS = st.lists(st.text("aÅ01#\u00a0\u2028😀", min_size=1, max_size=4), min_size=1, max_size=5, unique=True)


def round_trip(representation, name):
    with tempfile.TemporaryDirectory() as folder:
        save(representation, Path(folder, name))
        return load(Path(folder, name))


@given(WORDS, st.integers(1, 6), st.sampled_from(["v.txt", "v.bin", "v.vec.gz", "v.bin.xz"]), st.data())
def test_vectors_come_back_exactly(words, dimensions, name, data):
    matrix = data.draw(arrays(np.float32, (len(words), dimensions), elements=st.floats(-9, 9, width=32)))
    loaded = round_trip(WordVectors(words, matrix), name)
    assert loaded.words == words
    assert np.array_equal(loaded.matrix, matrix)


@given(WORDS, st.data())
def test_clusters_come_back_exactly(words, data):
    rows = [(word, data.draw(st.text("01", min_size=1)), data.draw(st.integers(1, 99))) for word in words]
    loaded = round_trip(Clusters(*zip(*rows, strict=True)), "paths")
    assert sorted(zip(loaded.words, loaded.paths, loaded.counts, strict=True)) == sorted(rows)


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_ours_and_we_read_gensims(tmp_path, binary):
    models = pytest.importorskip("gensim.models")
    ours = WordVectors(["häst", "öl"], np.random.default_rng(0).normal(size=(2, 9)).astype(np.float32))
    save(ours, file := tmp_path / ("v.bin" if binary else "v.txt"))
    theirs = models.KeyedVectors.load_word2vec_format(str(file), binary=binary)
    theirs.save_word2vec_format(str(tmp_path / "nameless"), binary=binary)
    back = load(tmp_path / "nameless")
    assert back.words == ours.words
    assert np.array_equal(back.matrix, ours.matrix)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\nhäst 1 0.5 \nöl -2 1e1 \n",
        "\ufeff\r\n2 2\r\nhäst\t1\t0.5\r\n\r\nöl  -2  10",
        "häst 1 .5\nöl -2 10\n",
        "2 2\rhäst 1 .5\röl -2 10\r",
    ],
)
def test_text_vectors_as_people_save_them(write, content):
    vectors = load(write("v.vec", content))
    assert (vectors.words, vectors.matrix.tolist()) == (["häst", "öl"], [[1, 0.5], [-2, 10]])


@pytest.mark.parametrize(
    "content", ["10\thäst\t7\n11\töl\t2\n", "\ufeff\r\n10 häst 7\r\n\r\n11 öl 2", "10\thäst\n11\töl\n"]
)
def test_paths_as_people_save_them(write, content):
    clusters = load(write("paths", content))
    assert (clusters.words, clusters.paths) == (["häst", "öl"], ["10", "11"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        ("3 2\na 1 2\n", "line 1: promises 3 words but has 1"),
        ("2 2\na 1 2\nb 1\n", "line 3: should be a word and 2 numbers"),
        ("1 2\nå 0,5 2\n", "line 2: .* decimal points"),
        ("1 2\na nan 2\n", "'a' is not all numbers"),
        ("1 99999999\n", "99999999 dimensions"),
        (b"1 3\na \0\0\x80\x3f\0", "ends in the vector of 'a'"),
        ("0\ta\t1\n2\tb\t1\n", "line 2: should be a bit string"),
        ("0\ta\t1\n1\ta\t1\n", "line 2: puts 'a' in a second cluster"),
        ("Det här är löptext.\n", "line 1: .* word vectors"),
        (pickle.dumps([]), "save_word2vec_format"),
    ],
)
def test_flaws_are_named_with_their_place(write, content, message):
    with pytest.raises(InputError, match=message):
        load(write("file", content))


def test_a_fasttext_model_has_vectors_for_unseen_words(tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    model = fasttext.FastText([["hunden", "katten"]] * 5, vector_size=8, bucket=50, workers=1)
    fasttext.save_facebook_model(model, str(file := tmp_path / "cc.bin"))
    expected = [model.wv.get_vector(word, norm=True) for word in ("hunden", "hundarna")]
    assert np.allclose(load(file).embed(["hunden", "hundarna"]), expected, atol=1e-6)
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(InputError, match="fastText"):
        load(file)


@pytest.mark.parametrize("mode", ["default", "floret"])
def test_a_spacy_pipeline_gives_spacys_vectors(tmp_path, mode):
    spacy = pytest.importorskip("spacy")
    nlp, table = spacy.blank("xx"), np.random.default_rng(0).normal(size=(20, 4)).astype(np.float32)
    nlp.to_disk(tmp_path / "bare")
    with pytest.raises(InputError, match="has no vectors"):
        load(tmp_path / "bare")
    options = {"minn": 3, "maxn": 4, "hash_count": 2} if mode == "floret" else {"keys": ["häst"]}
    nlp.vocab.vectors = spacy.vectors.Vectors(strings=nlp.vocab.strings, data=table, mode=mode, **options)
    nlp.to_disk(tmp_path / "full")
    known, unknown = load(tmp_path / "full").embed(["häst", "åsna"])
    assert np.allclose(known, nlp.vocab["häst"].vector / nlp.vocab["häst"].vector_norm)
    assert unknown.any() == (mode == "floret")


def test_a_morphology_finds_inflected_forms_and_compounds(write, mini_morphology):
    file = write("paths", "00\tnatt\t3\n010\ttåg\t2\n011\tMalmö\t2\n1\t0000\t9\n")
    words = ["tåget", "nattåget", "MALMÖ", "1995", "ta\u030ag", "xyz"]
    assert list(map(load_clusters(file).bits, words)) == [None, None, "011", "1", "010", None]
    clusters = load_clusters(file, morphology=mini_morphology)
    assert [clusters.prefix(word, 2) for word in words] == ["01", "01", "01", "1", "01", None]
    assert clusters.embed(["tåget", "xyz"]).tolist() == [[0, 1, 0, 0], [0, 0, 0, 0]]
    vectors = load(write("v.txt", "natt 3 0\ntåg 0 1\n"), morphology=mini_morphology)
    assert np.allclose(vectors.embed(["tåget", "nattåget", ""]), [[0, 1], [0.5**0.5] * 2, [0, 0]])
    with pytest.raises(NotFoundError):
        vectors.nearest("xyz")
