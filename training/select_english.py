"""Choose the English training sentences: Berkeley's training documents, and short exemplars spread over its frames.

Usage: select_english.py BERKELEY_FOLDER SPLIT.json OUTPUT_FOLDER
Writes documents.jsonl, exemplars.jsonl and test.jsonl there.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

from ramverk.formats import berkeley, jsonl

PER_FRAME = 36
LENGTHS = range(6, 23)

folder, split_file, output = map(Path, sys.argv[1:])
split = json.loads(split_file.read_text())
documents = list(berkeley.read_documents(folder))
held_out = {"".join(s.text.split()) for s in documents if s.document in split["dev"] + split["test"]}


def usable(sentences):
    for sentence in sentences:
        if sentence.frames and "".join(sentence.text.split()) not in held_out:
            sentence.extra["language"] = "en"
            yield sentence


by_frame = defaultdict(list)
for sentence in usable(berkeley.read_exemplars(folder)):
    if len(sentence.tokens) in LENGTHS and any(role.spans for role in sentence.frames[0].roles):
        by_frame[sentence.frames[0].frame].append(sentence)
chance = random.Random(1)
# A frame with many exemplars has many words, so it gets a few more.
exemplars = [
    s
    for group in by_frame.values()
    for s in chance.sample(group, min(len(group), PER_FRAME + len(group) // 15))
]
jsonl.write_sentences(exemplars, output / "exemplars.jsonl")
jsonl.write_sentences((s for s in usable(documents) if len(s.tokens) <= 60), output / "documents.jsonl")
jsonl.write_sentences(
    (s for s in documents if s.document in split["test"] and s.frames), output / "test.jsonl"
)
