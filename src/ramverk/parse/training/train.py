"""Train a neural parser, from scratch or onward from another."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import torch

from ramverk.annotation import NOT_ELEMENTS, Sentence
from ramverk.lexicon.framenet import FrameNet
from ramverk.parse.elements import declared, frames_of, with_examples
from ramverk.parse.evidence import Weigher
from ramverk.parse.features import TAGS
from ramverk.parse.inventory import Inventory
from ramverk.parse.model import Decoding, Description, Shape
from ramverk.parse.spotting import given_evidence
from ramverk.parse.training.examples import Example, to_example
from ramverk.parse.training.export import export_graphs
from ramverk.parse.training.loop import Schedule, Trainer
from ramverk.parse.training.network import Network
from ramverk.parse.training.split import checksum
from ramverk.parse.training.weights import load_weights, save_weights
from ramverk.parse.vocabulary import lexicon_reader
from ramverk.parse.windows import Window
from ramverk.progress import notices
from ramverk.resources import bundled

LONGEST_SENTENCE = 240
_CHECKPOINT = "checkpoint.safetensors"
_CONTENT = {TAGS.index(tag) for tag in ("NOUN", "VERB", "ADJ")}


def train_network(
    sentences: Sequence[Sentence],
    folder: Path,
    *,
    shape: Shape,
    schedule: Schedule,
    start: Path | None = None,
    framenet: FrameNet | None = None,
    dropout: float = 0.2,
) -> None:
    """Write a model to `folder`, resuming from its checkpoint if there is one. `start` must have the same shape."""
    usable = [sentence for sentence in sentences if 0 < len(sentence.tokens or ()) <= LONGEST_SENTENCE]
    if len(usable) < len(sentences):
        notices.warning(
            "Left out %d sentences that are empty or over %d tokens.",
            len(sentences) - len(usable),
            LONGEST_SENTENCE,
        )
    earlier = Description.read(start) if start else None
    known = with_examples(declared(framenet, earlier.frames if earlier else None), usable)
    description = Description(
        shape=shape,
        decoding=earlier.decoding if earlier else Decoding(),
        frames=known,
        elements=sorted(set(NOT_ELEMENTS).union(*known.values())),
    )
    inventory = Inventory(list(frames_of(known).values()), list(known), description.elements)
    examples = [to_example(sentence, inventory) for sentence in usable]
    weigher = Weigher(lexicon_reader(framenet), inventory, {}, description.decoding)
    for example in examples:
        _add_listed(example, weigher)
    # What a model labelled tells nothing new of the lexicon, and is nobody's test data.
    gold = [
        (s, e)
        for s, e in zip(usable, examples, strict=True)
        if e.swedish and any(not t.soft for t in e.targets) and not s.extra.get("model_labelled")
    ]
    description.example_units = _example_units([example for _, example in gold], weigher, inventory, earlier)
    description.seen = sorted(
        {checksum(sentence) for sentence, _ in gold}.union(earlier.seen if earlier else ())
    )

    torch.manual_seed(schedule.seed)
    vectors = bundled.vectors()
    network = Network(description, vectors.dimensions, dropout)
    if start:
        load_weights(network, description, start)
    lexicon = framenet.over(bundled.framenet()) if framenet else bundled.framenet()
    units = [(unit.word, inventory.numbers[unit.frame]) for unit in lexicon.units()]
    fingerprint = _fingerprint(description, schedule, examples)
    Trainer(network, inventory, vectors, examples, units, schedule).run(folder / _CHECKPOINT, fingerprint)

    description.version = f"{folder.resolve().name}-{fingerprint[:8]}"
    save_weights(network, folder)
    export_graphs(network, shape, vectors.dimensions, folder)
    description.write(folder)
    (folder / _CHECKPOINT).unlink(missing_ok=True)


def _add_listed(example: Example, weigher: Weigher) -> None:
    if example.swedish and example.tags and not example.complete:
        annotated = {word for target in example.targets for word in target.words}
        for position, (word, tag) in enumerate(zip(example.words, example.tags, strict=True)):
            unannotated = tag in _CONTENT and position not in annotated
            if unannotated and (frames := weigher.of_word(word.lower(), TAGS[tag]).frames):
                example.listed.append((position, frames))


def _example_units(
    examples: list[Example], weigher: Weigher, inventory: Inventory, earlier: Description | None
) -> dict[str, list[str]]:
    units: defaultdict[str, set[str]] = defaultdict(set)
    for example in examples:
        window = Window(0, example.words, [], range(0))
        window.tags = [TAGS[tag] for tag in example.tags or [0] * len(example.words)]
        for target in (target for target in example.targets if not target.soft):
            units[given_evidence(window, target.words, weigher).lemma].add(
                inventory.frames[target.frame].name
            )
    return (earlier.example_units if earlier else {}) | {
        lemma: sorted(frames) for lemma, frames in units.items()
    }


def _fingerprint(description: Description, schedule: Schedule, examples: list[Example]) -> str:
    digest = hashlib.blake2b(msgspec.json.encode((description, schedule)), digest_size=16)
    for example in examples:
        digest.update(msgspec.json.encode(example))
    return digest.hexdigest()
