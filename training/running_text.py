"""Join the model-labelled annotations in running-text/ with the corpus that they refer to.

Usage: running_text.py ANNOTATIONS.tsv CORPUS_FOLDER OUTPUT.jsonl
A row gives a corpus file, a line (from 1), the sentence's offsets in it, and every target as Frame:start-end+start-end.
"""

import csv
import sys
from itertools import groupby
from pathlib import Path

from ramverk.annotation import FrameInstance, Sentence, Span
from ramverk.files import read_text
from ramverk.formats import jsonl
from ramverk.tokens import tokenize


def instance(target):
    frame, _, pieces = target.partition(":")
    spans = tuple(Span(*map(int, piece.split("-"))) for piece in pieces.split("+"))
    return FrameInstance(frame, spans, extra={"roles_unlabelled": True})


def sentences(annotations, corpus):
    with read_text(annotations) as table:
        for name, rows in groupby(csv.DictReader(table, delimiter="\t"), lambda row: row["file"]):
            with read_text(corpus / f"{name}.txt.xz") as stream:
                lines = list(stream)
            for row in rows:
                text = lines[int(row["line"]) - 1][int(row["start"]) : int(row["end"])]
                yield Sentence(
                    text,
                    tokenize(text),
                    [instance(target) for target in row["targets"].split()],
                    id=f"{name}:{row['line']}:{row['start']}",
                    extra={"complete": True, "model_labelled": True},
                )


annotations, corpus, output = map(Path, sys.argv[1:])
jsonl.write_sentences(sentences(annotations, corpus), output)
