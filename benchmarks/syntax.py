"""How fast the syntax-based labeller trains, cross-validates, selects features and parses.

Usage: syntax.py [--select] TRAIN.jsonl DEV.jsonl
"""

import argparse
import tempfile
import time
from contextlib import contextmanager

from ramverk.experiments.roles import protocol
from ramverk.experiments.roles.corpus import Corpus, parsed
from ramverk.parse.parser import load
from ramverk.parse.scoring import evaluate_aligned
from ramverk.parse.syntax.choices import DEFAULT_PIPELINE
from ramverk.parse.syntax.features import FULL, LISTED
from ramverk.parse.syntax.training.selection import select_features, sentence_folds
from ramverk.parse.syntax.training.train import train_labeller
from ramverk.parse.training.sources import read_annotated


@contextmanager
def timed(what, tokens=None):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(
        f"{what}: {wall:.1f} s ({cpu:.1f} s of CPU)" + (f", {tokens / wall:,.0f} tokens/s" if tokens else "")
    )


arguments = argparse.ArgumentParser(description=__doc__)
arguments.add_argument("train")
arguments.add_argument("dev")
arguments.add_argument("--select", action="store_true", help="also time feature selection")
options = arguments.parse_args()

with tempfile.TemporaryDirectory() as folder:
    with timed("training, with spaCy's parsing"):
        train_labeller(read_annotated([options.train]).sentences, folder)
    parser = load(folder)
dev = read_annotated([options.dev]).sentences
tokens = sum(len(sentence.tokens) for sentence in dev)
parser.parse("Hon gav inte upp.")
with timed("parsing, nothing given", tokens):
    list(parser.stream(dev))
with timed("parsing, frames given", tokens):
    answers = list(parser.stream(dev, given="frames"))
print("role F1, frames given:", evaluate_aligned(dev, answers).figures()["role_f1"])
with_trees = parsed(dev, DEFAULT_PIPELINE)
with timed("parsing, nothing given but ready-made trees", tokens):
    list(parser.stream(with_trees))

corpus = Corpus(options.train)
sentences = parsed(corpus.sentences, DEFAULT_PIPELINE)
with timed("five-fold cross-validation, from trees"):
    lessons = corpus.lessons(sentences)
    protocol.cross_validate(lessons, FULL, protocol.splits(sentence_folds(lessons)))
if options.select:
    with timed("feature selection among the paper's features"):
        select_features(lessons, LISTED)
