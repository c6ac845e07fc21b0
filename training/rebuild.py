"""Rebuild the two bundled models into WORK/accurate and WORK/fast. Run it again to go on after a stop.

Usage: rebuild.py DATA BERKELEY WORK
DATA has swefn/{train,dev,test}.jsonl, english/split.json and corpus/. Needs the `all` extra and sv_core_news_lg.
"""

import logging
import subprocess
import sys
from pathlib import Path

from ramverk.formats import jsonl
from ramverk.parse.model import DESCRIPTION
from ramverk.parse.training.loop import Schedule
from ramverk.parse.training.recipe import SMALL, pretrained_shape
from ramverk.parse.training.train import train_network
from ramverk.progress import notices

HERE = Path(__file__).parent
LARGE = pretrained_shape("FacebookAI/xlm-roberta-base")
DISTILLED_SENTENCES = 67_000

data, berkeley, work = map(Path, sys.argv[1:])
notices.addHandler(logging.StreamHandler())
notices.setLevel(logging.INFO)


def script(name, *arguments):
    subprocess.run([sys.executable, HERE / f"{name}.py", *arguments], check=True)


def made(output, name, *arguments):
    """The sentences of WORK/output.jsonl. The script makes them if need be, and gets that path for `...`."""
    path = work / f"{output}.jsonl"
    if not path.exists():
        script(name, *(path if argument is ... else argument for argument in arguments))
    return list(jsonl.read_sentences(path))


def referenced(name):
    made(name, "running_text", HERE / f"running-text/model-labelled-{name}.tsv", data / "corpus", ...)
    return work / f"{name}.jsonl"


def stage(name, start, shape, sentences, epochs, rate, batch, seed=1):
    if not (work / name / DESCRIPTION).exists():
        schedule = Schedule(epochs=epochs, learning_rate=rate, batch_words=batch, seed=seed)
        train_network(sentences, work / name, shape=shape, schedule=schedule, start=start and work / start)


exemplars = made("exemplars", "select_english", berkeley, data / "english/split.json", work)
documents = list(jsonl.read_sentences(work / "documents.jsonl"))
gold = made("gold", "add_syntax", ..., data / "swefn/train.jsonl")
written = made("written", "add_syntax", ..., *sorted(HERE.glob("examples/model-labelled-?.frames")))
senses = made("senses", "add_syntax", ..., HERE / "examples/model-labelled-senses.frames")
running = made("running", "add_syntax", ..., referenced("training"))
real = made("real", "add_syntax", ..., referenced("roles"))

stage("english", None, LARGE, documents + exemplars, 1, 1.5e-3, 350)
stage("teacher", "english", LARGE, gold * 2 + written + running + documents[::5], 3, 1.3e-3, 400)
stage("third", "teacher", LARGE, gold + real * 2 + written[::2] + running + documents[1::4], 1, 8e-4, 500, 2)
stage("accurate", "third", LARGE, gold + senses + written[1::4], 1, 6e-4, 500, 3)

held_out = [referenced("evaluation"), referenced("tuning"), *sorted(data.glob("swefn/*.jsonl"))]
corpus = made("corpus", "select_corpus", data / "corpus", ..., *held_out)
jsonl.write_sentences(corpus[:DISTILLED_SENTENCES], work / "chosen.jsonl")
silver = made("silver", "label_corpus", work / "teacher", work / "chosen.jsonl", ...)
enriched = made("enriched", "label_corpus", work / "teacher", work / "gold.jsonl", ...)

stage("early", None, SMALL, gold + written + running, 3, 2.5e-3, 1000)
stage("student", "early", SMALL, enriched * 2 + written + real + running + silver, 11, 2e-3, 1000)
annotated = gold + enriched + senses * 2 + written + real + running * 2
stage("fast", "student", SMALL, annotated + silver[:8000], 2, 7e-4, 1000, 2)

script("average", work / "teacher", work / "third", work / "accurate")
for name in ("accurate", "fast"):
    script("tune", work / name, data / "swefn/dev.jsonl", referenced("tuning"))
