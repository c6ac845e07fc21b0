import json
import math
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.formats import jsonl
from ramverk.parse.parser import load
from ramverk.parse.scoring import evaluate_aligned
from ramverk.parse.syntax.training.train import train_labeller


def roles(sentence):
    return {role.name: role.text for role in sentence.frames[0].roles}


def test_it_learns_its_examples(parser, examples):
    assert list(map(roles, parser.stream(examples, given="frames"))) == list(map(roles, examples))


def test_new_words_get_roles_with_heads_and_scores(parser, make):
    gold = make.purchase("Maja", "stol", "Visby")
    (parsed,) = parser.stream([gold], given="frames")
    (instance,) = parsed.frames
    assert (instance.lemma, instance.sense, instance.score) == ("köpa", "köpa..1", 1.0)
    assert [(role.name, role.text, role.head, role.core) for role in instance.roles] == [
        ("Buyer", "Maja", "maja", True),
        ("Goods", "en stol", "stol", True),
        ("Place", "i Visby", "visby", False),
    ]
    assert all(0.25 < role.score <= 1 for role in instance.roles)
    assert gold.frames[0].roles[0].score is None


def test_a_frame_of_the_examples_alone_is_found_in_text(parser, make):
    (parsed,) = parser.stream([replace(make.purchase("Maja", "stol", "Visby", verb="blippade"), frames=[])])
    (instance,) = (instance for instance in parsed.frames if instance.text == "blippade")
    assert (instance.frame, instance.roles[0].name) == ("Snapping_up", "Buyer")


def test_nothing_is_lost_and_the_batch_does_not_matter(parser, make, examples):
    unknown = make.purchase("Eva", "bok", "Lund", frame="No_such_frame")
    lonely = make.build("Köp/VERB/0/root", "Commerce_buy", ["Köp"])
    batch = [Sentence(""), unknown, examples[0], make.build("!/PUNCT/0/root", "Color", ["!"]), lonely]
    parsed = list(parser.stream(batch, given="frames"))
    assert [[len(i.roles) for i in sentence.frames] for sentence in parsed] == [[], [0], [3], [0], [0]]
    assert parsed == [next(parser.stream([sentence], given="frames")) for sentence in batch]


def test_the_reasons_add_up_to_the_decision(parser, make):
    explanation = parser.model.explain([make.purchase("Maja", "stol", "Visby")], "frames")[0]
    head, name = explanation.decisions
    assert (explanation.role.text, name.answer) == ("Maja", "Buyer")
    odds = [math.exp(sum(reason.weight for reason in decision.reasons)) for decision in (head, name)]
    assert explanation.role.score == pytest.approx(math.prod(o / (1 + o) for o in odds), abs=0.03)
    assert ("path", "↓nsubj") in [reason[:2] for reason in head.reasons]


def test_sprakbankens_trees_train_a_model_that_asks_for_them(make, write, tmp_path):
    examples = [make.purchase(name, thing, "Lund", mamba=True) for name in "ABC" for thing in ("bok", "ko")]
    trees = write("trees.xml", make.to_xml(examples))
    train_labeller([replace(s, tagged=None) for s in examples], tmp_path / "model", trees=[trees])
    parser = load(tmp_path / "model")
    (parsed,) = parser.stream([make.purchase("Maja", "stol", "Visby", mamba=True)], given="frames")
    assert [(role.name, role.head) for role in parsed.frames[0].roles][1:] == [
        ("Goods", "stol"),
        ("Place", "visby"),
    ]
    with pytest.raises(InputError, match="learnt from Mamba-Dep trees"):
        list(parser.stream([make.purchase("Maja", "stol", "Visby")], given="frames"))


def test_a_damaged_model_is_named(model, tmp_path):
    folder = shutil.copytree(model, tmp_path / "copy")
    (folder / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(InputError, match="copy: is not a whole syntax model"):
        load(folder)


def test_train_and_explain_commands(cli, files, tmp_path):
    options = ("--method", "syntax", "--trees", files[1], "--features", "paper", "--no-shared-labels")
    assert cli("train", "parser", files[0], "-o", tmp_path, *options).status == 0
    features = json.loads((tmp_path / "model.json").read_bytes())["features"]
    assert features["nodes"][1] == "tag_path" and not features["shared_labels"]
    shown = cli(
        "explain", files[0], "--model", tmp_path, "--trees", files[1], "--given", "frames", "--role", "goods"
    )
    assert shown.out.startswith("Commerce_buy (köpte): Goods = en bok")
    assert "name: Goods, not " in shown.out and "Buyer =" not in shown.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--method", "syntax", "--pipeline", "sv_core_none"), "python -m spacy download sv_core_none"),
        (("--method", "syntax", "--epochs", "3"), "--epochs is not for --method syntax"),
        (("--select",), "--select is not for --method neural"),
    ],
)
def test_refusals(cli, files, tmp_path, options, message):
    outcome = cli("train", "parser", files[0], "-o", tmp_path / "model", *options)
    assert outcome.status and message in outcome.err
    assert not (tmp_path / "model").exists()


def test_targets_without_roles_teach_nothing(make, tmp_path):
    with pytest.raises(InputError, match="no target has a role"):
        train_labeller([make.build("Köp/VERB/0/root", "Commerce_buy", ["Köp"])], tmp_path)


def test_ready_made_trees_need_neither_spacy_nor_numba(model, files):
    script = (
        "import sys; from ramverk.formats import conllu; from ramverk.parse.parser import load\n"
        "list(load(sys.argv[1]).stream([next(conllu.read_tagged(sys.argv[2])).sentence()]))\n"
        "assert not {'spacy', 'numba', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, model, files[1]], check=True)


def test_raw_text_gets_its_trees_from_spacy(parser, make, pipeline):
    (parsed,) = parser.stream([replace(make.purchase("Maja", "stol", "Visby"), tagged=None)], given="frames")
    assert roles(parsed).items() >= {"Buyer": "Maja", "Goods": "en stol"}.items()


def test_a_few_hundred_real_examples_are_enough(real_data, pipeline, tmp_path):
    train, dev = (
        list(jsonl.read_sentences(real_data / "swefn" / f"{part}.jsonl")) for part in ("train", "dev")
    )
    train_labeller(train[::10], tmp_path)
    dev = dev[::3]
    assert evaluate_aligned(dev, load(tmp_path).stream(dev, given="frames")).figures()["role_f1"] > 38
