import json

import pytest

import ramverk
from ramverk.formats.bracketed import parse_example
from ramverk.parse.training.split import checksum, hold_out

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from ramverk.parse.model import Shape  # noqa: E402
from ramverk.parse.training import loop  # noqa: E402
from ramverk.parse.training.train import train_network  # noqa: E402

TINY = {"layers": 1, "width": 16, "frame_width": 8, "role_width": 8, "role_memory": 4}
LINES = [
    f"[Knitter {who}] {{{verb}}} [Garment {what}]."
    for who, verb in (("Mormor", "stickade"), ("Han", "virkar"), ("Min bror", "stickar"))
    for what in ("en tröja", "vantar", "en lång halsduk")
]
EXAMPLES = [parse_example("Knitting", line) for line in LINES]


def test_a_new_frame_is_learnt_and_the_old_ones_are_kept(cli, write, tmp_path):
    examples = write("knitting.frames", "# Knitting\n" + "\n".join(LINES))
    outcome = cli(
        "train", "parser", examples, "-o", tmp_path / "model", "--epochs", 15, "--learning-rate", 1e-3
    )
    assert outcome.status == 0, outcome.err
    parser = ramverk.load(tmp_path / "model")
    (found,) = parser.parse_sentences(
        [parse_example("Knitting", "Farfar {stickade} en mössa.")], given="frames"
    )
    assert {role.name: role.text for role in found.frames[0].roles} == {
        "Knitter": "Farfar",
        "Garment": "en mössa",
    }
    assert "Arrest" in {instance.frame for instance in parser.parse("Polisen arresterade två män.")[0].frames}
    assert found.parser.startswith("model-")


def test_a_resumed_run_gives_the_same_weights(tmp_path, monkeypatch):
    def train(folder, seed=1):
        schedule = loop.Schedule(epochs=2, learning_rate=1e-2, batch_words=12, seed=seed)
        train_network(EXAMPLES, tmp_path / folder, shape=Shape(**TINY), schedule=schedule)
        return (tmp_path / folder / "weights.safetensors").read_bytes()

    unbroken = train("unbroken")
    step = loop.Trainer._step

    def interrupted(self, batch, number, steps):
        if number == 3:
            raise KeyboardInterrupt
        return step(self, batch, number, steps)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(loop.Trainer, "_step", interrupted)
        with pytest.raises(KeyboardInterrupt):
            train("broken")
    with pytest.raises(ramverk.RamverkError, match="not a finished model"):
        ramverk.load(tmp_path / "broken")
    with pytest.raises(ramverk.RamverkError, match="other data or settings"):
        train("broken", seed=2)
    assert train("broken") == unbroken


def test_any_bert_can_be_the_encoder(cli, write, tmp_path):
    transformers = pytest.importorskip("transformers")
    letters = "abcdefghijklmnopqrstuvwxyzåäö."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    write("bert/vocab.txt", "\n".join(pieces))
    sizes = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(
        tmp_path / "bert"
    )
    examples = write("knitting.frames", "# Knitting\n" + "\n".join(LINES))
    outcome = cli(
        "train", "parser", examples, "-o", tmp_path / "model", "--encoder", tmp_path / "bert", "--epochs", 12
    )
    assert outcome.status == 0, outcome.err
    parser = ramverk.load(tmp_path / "model")
    together = parser.parse_sentences(EXAMPLES, given="frames")
    assert together == [parser.parse_sentences([example], given="frames")[0] for example in EXAMPLES]
    assert "Knitter" in {role.name for sentence in together for role in sentence.frames[0].roles}


def test_swefn_gets_a_split_of_its_own(cli, mini_data, tmp_path):
    outcome = cli(
        "train",
        "parser",
        mini_data / "swefn/swefn.xml",
        "-o",
        tmp_path / "m",
        "--epochs",
        1,
        "--hold-out",
        0.5,
    )
    assert outcome.status == 0, outcome.err
    held_out = [
        ramverk.Sentence(json.loads(line)["text"])
        for line in (tmp_path / "m/held-out.jsonl").open(encoding="utf-8")
    ]
    assert held_out
    assert set(map(checksum, held_out)).isdisjoint(
        json.loads((tmp_path / "m/model.json").read_bytes())["seen"]
    )


def test_sentences_that_a_model_has_seen_are_never_held_out():
    seen = {checksum(ramverk.Sentence("MORMOR stickade  vantar"))}
    training, held_out = hold_out(EXAMPLES, 1.0, seen)
    assert [sentence.text for sentence in training] == ["Mormor stickade vantar."]
    assert len(held_out) == len(EXAMPLES) - 1


def test_text_without_frames_is_refused(cli, write, tmp_path):
    outcome = cli("train", "parser", write("a.jsonl", '{"text": "Hon sov."}'), "-o", tmp_path / "model")
    assert outcome.status == 1
    assert "nothing to learn" in outcome.err
