"""Join the model-labelled annotations in running-text/ with the corpus that they refer to.

Usage: running_text.py ANNOTATIONS.tsv CORPUS_FOLDER OUTPUT.jsonl
A row gives a corpus file, a line (from 1) and the sentence's offsets in it. Its `targets` are all the sentence's,
each as Frame:start-end+start-end; or, in a table with `roles` written the same way, just one.
"""

import csv
import sys
from itertools import groupby
from pathlib import Path

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.files import read_text
from ramverk.formats import jsonl
from ramverk.tokens import tokenize


def marks(cell):
    for name, _, pieces in (mark.rpartition(":") for mark in cell.split()):
        yield name, tuple(Span(*map(int, piece.split("-"))) for piece in pieces.split("+"))


def sentence(row, line):
    text = line[int(row["start"]) : int(row["end"])]
    complete = "roles" not in row
    roles = [Role(*mark) for mark in marks(row.get("roles", ""))]
    frames = [
        FrameInstance(*mark, roles, extra={"roles_unlabelled": complete}) for mark in marks(row["targets"])
    ]
    name = f"{row['file']}:{row['line']}:{row['start']}"
    return Sentence(
        text, tokenize(text), frames, id=name, extra={"complete": complete, "model_labelled": True}
    )


def sentences(annotations, corpus):
    with read_text(annotations) as table:
        for name, rows in groupby(csv.DictReader(table, delimiter="\t"), lambda row: row["file"]):
            with read_text(corpus / f"{name}.txt.xz") as stream:
                lines = list(stream)
            yield from (sentence(row, lines[int(row["line"]) - 1]) for row in rows)


annotations, corpus, output = map(Path, sys.argv[1:])
jsonl.write_sentences(sentences(annotations, corpus), output)
