import subprocess
import sys

import pytest

import ramverk
from ramverk.formats import conllu
from ramverk.lexicon.framenet import Origin
from ramverk.resources import bundled, installed


def test_with_nothing_installed_there_is_the_bundled_lexicon():
    assert (ramverk.saldo(), ramverk.morphology(), ramverk.swefn()) == (None, None, None)
    framenet = ramverk.framenet()
    assert {unit.origin for unit in framenet.units()} == {Origin.MODEL}
    assert "Suspect" in [element.name for element in framenet.frame("Arrest").elements]
    assert len(framenet.units()) < len(bundled.labelled_senses())


def test_the_cache_gives_what_the_readers_give(mini_data, mini_saldo, mini_morphology, mini_swefn):
    before = sorted(mini_data.rglob("*"))
    for _ in ("read", "cached"):
        assert list(ramverk.saldo()) == list(mini_saldo)
        assert ramverk.morphology().senses("gav upp") == mini_morphology.senses("gav upp") != []
        assert ramverk.swefn().examples() == []
        swefn = ramverk.swefn(examples=True)
        assert (swefn.frames(), swefn.units()) == (mini_swefn.frames(), mini_swefn.units())
        assert swefn.examples() == mini_swefn.examples()
    assert sorted(mini_data.rglob("*")) == before


def test_swefn_outranks_the_bundled_lexicon(mini_data):
    assert [(unit.frame, unit.origin) for unit in ramverk.framenet().units(sense="hund..1")] == [
        ("Animals", Origin.SWEFN)
    ]


def test_a_framenet_is_told_by_its_content(mini_data, write):
    assert "Arrest" in ramverk.read_framenet(write("copy", (mini_data / "swefn/swefn.xml").read_bytes()))
    assert ramverk.read_framenet(write("mine", "frame,sense\nMine,a..1\n")).units()[0].origin == Origin.USER
    with pytest.raises(ramverk.RamverkError, match=r"gone\.xml: cannot be read"):
        ramverk.read_framenet("gone.xml")


def test_importing_the_package_loads_no_library():
    subprocess.run(
        [sys.executable, "-c", "import ramverk, sys; assert 'numpy' not in sys.modules"], check=True
    )


def test_real_saldo_and_morphology(real_data):
    saldo, morphology = ramverk.saldo(), ramverk.morphology()
    assert len(saldo) == 131_020
    assert saldo.sense("Washington_D.C...1").word == "Washington D.C."
    assert morphology.lemmas("Polisen")[0] == "polis"
    assert morphology.compounds("killen", listed=True) == []
    assert morphology.compounds("flygskammen")[0].lemmas[-1] == "skam"
    assert (1, 3) in [found.indices for found in morphology.multiwords(["Ägarna", "lade", "aldrig", "ner"])]


def test_real_swefn(real_data):
    examples = installed.swefn(examples=True).examples()
    assert len(examples) > 5000
    assert all(example.token_indices(example.frames[0].target) for example in examples)


def test_real_samples_and_treebank(real_data):
    if not (real_data / "samples").is_dir():
        pytest.skip("the data folder has no samples")
    for path in real_data.glob("samples/saldom_*.xml"):
        assert len(installed.read_morphology(path)) > 50
    for tagged in conllu.read_tagged(real_data / "treebanks/sv_talbanken-ud-dev.conllu.xz"):
        assert tagged.sentence().words == [token.word for token in tagged.tokens]
