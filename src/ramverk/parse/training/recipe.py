"""What `ramverk train parser` does with annotated sentences, from first to last."""

from collections.abc import Sequence
from pathlib import Path

from ramverk.annotation import Sentence
from ramverk.errors import InputError, needs_extra
from ramverk.files import StrPath, write_bytes
from ramverk.formats import jsonl
from ramverk.lexicon.framenet import FrameNet
from ramverk.parse.model import Description, Given, Shape, read_method
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import Parser, model_folder
from ramverk.parse.scoring import evaluate_aligned
from ramverk.parse.training.calibration import calibrate
from ramverk.parse.training.enrich import enrich
from ramverk.parse.training.split import checksum, hold_out
from ramverk.progress import notices, tracked

SMALL = Shape(layers=3, width=320, frame_width=192, role_width=96, role_memory=64)
HELD_OUT = "held-out.jsonl"


def pretrained_shape(encoder: str) -> Shape:
    return Shape(
        encoder=encoder, layers=10, frozen_layers=3, adapter_rank=32,
        width=384, frame_width=256, role_width=192, role_memory=128,
    )  # fmt: skip


def train_parser(
    sentences: Sequence[Sentence],
    folder: StrPath,
    *,
    start: StrPath | None = "fast",
    encoder: str | None = None,
    framenet: FrameNet | None = None,
    dev: Sequence[Sentence] = (),
    held_out_share: float = 0.0,
    epochs: int | None = None,
    learning_rate: float | None = None,
    batch_words: int = 400,
    seed: int = 1,
) -> None:
    """Train a model into `folder`, onward from `start` or, with None or another `encoder`, from scratch.

    The scores are calibrated, and the model measured, on `dev` or else on a share of the sentences that is held out.
    """
    with needs_extra("accurate,train" if encoder else "train"):
        from ramverk.parse.training.loop import Schedule
        from ramverk.parse.training.train import train_network

    if not any(sentence.frames for sentence in sentences):
        raise InputError("There is nothing to learn from: no sentence has a frame.")
    if unnamed := [instance for sentence in sentences for instance in sentence.frames if not instance.frame]:
        raise InputError(f'The target {unnamed[0].text!r} has no "frame" to learn.')
    folder = Path(folder)
    origin = None if encoder or start is None else model_folder(start)
    if origin and read_method(origin) != "neural":
        raise InputError.at(origin, None, "is not a neural model, so training cannot go on from it.")
    if origin and origin.resolve() == folder.resolve():
        raise InputError.at(folder, None, "is the model to start from. Write the new one to another folder.")
    shape = Description.read(origin).shape if origin else pretrained_shape(encoder) if encoder else SMALL
    teacher = NeuralModel(origin or model_folder("fast"), framenet)
    if dev:
        reserved = set(map(checksum, dev))
        sentences = [sentence for sentence in sentences if checksum(sentence) not in reserved]
    elif held_out_share:
        sentences, dev = hold_out(sentences, held_out_share, set(teacher.description.seen))
        jsonl.write_sentences(dev, folder / HELD_OUT)
        notices.info(
            "Held out %d sentences, which no earlier training saw, in %s.", len(dev), folder / HELD_OUT
        )

    schedule = Schedule(
        epochs=epochs or (4 if origin else 8 if encoder else 20),
        learning_rate=learning_rate or (5e-4 if origin else 1.5e-3),
        batch_words=batch_words,
        seed=seed,
    )
    enriched = list(enrich(tracked(sentences, "Preparing", len(sentences)), teacher))
    train_network(enriched, folder, shape=shape, schedule=schedule, start=origin, framenet=framenet)

    model = NeuralModel(folder)
    figures = {}
    if dev:
        # A framenet that came with the examples lists the held-out words too, which would flatter the frames' scores.
        model.description.decoding = calibrate(model, dev, frames=framenet is None)
        model.description.write(folder)
        figures = evaluate_aligned(dev, Parser(model, min_score=0).stream(dev, given=Given.FRAMES)).figures()
        notices.info(
            "Role F1 on %d held-out targets, frames given: %s.", figures["gold_targets"], figures["role_f1"]
        )
    facts = {
        "Started from": teacher.version if origin else encoder or "scratch",
        "Sentences": len(sentences),
        "Schedule": f"{schedule.epochs} epochs at a learning rate of {schedule.learning_rate}, seed {seed}",
        "Held-out role F1, frames given": figures.get("role_f1", "not measured"),
        "Licence": "that of its training data and of the bundled models, which it learnt from (CC BY-SA 4.0)",
    }
    card = f"# {model.version}\n\nA frame parser for `ramverk parse --model FOLDER`.\n\n"
    write_bytes(
        folder / "README.md", (card + "".join(f"- {key}: {fact}\n" for key, fact in facts.items())).encode()
    )
