"""Choose corpus sentences for distillation: a mix of genres, with as many different verbs as possible.

Usage: select_corpus.py CORPUS_FOLDER OUTPUT.jsonl EXCLUDED.jsonl ...
No sentence of the excluded files is chosen.
"""

import random
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from ramverk.files import read_text
from ramverk.formats import jsonl
from ramverk.parse.training.split import checksum
from ramverk.parse.vocabulary import lexicon_reader
from ramverk.sentences import split_lines

QUOTAS = {
    "webbnyheter2012": 8_000,
    "leipzig_news2007": 26_000,
    "swequad_agencies": 5_000,
    "wikipedia": 18_000,
    "lagerlof": 14_000,
    "riksdag_interpellations": 16_000,
    "eltec_novels": 5_000,
}
LENGTHS = range(4, 37)

corpus, output, *excluded = map(Path, sys.argv[1:])
taken = {checksum(sentence) for path in excluded for sentence in jsonl.read_sentences(path)}
reader = lexicon_reader()
chance = random.Random(1)
uses = Counter()


def verbs(sentence):
    readings = (reader.readings(word) for word in sentence.words if word.islower() and len(word) > 3)
    return {found[0].lemma for found in readings if found and found[0].pos == "vb"}


def choose(name, quota):
    with read_text(corpus / f"{name}.txt.xz") as stream:
        lines = list(stream)
    chance.shuffle(lines)
    sentences = (s for line in lines for s in split_lines([line]) if len(s.tokens) in LENGTHS)
    pool = [(sentence, verbs(sentence)) for sentence in islice(sentences, 3 * quota)]
    uses.update(verb for _, found in pool for verb in found)
    pool.sort(
        key=lambda pair: (
            -sum(uses[verb] ** -0.5 for verb in pair[1]) / len(pair[0].tokens) - 0.01 * chance.random()
        )
    )
    for sentence, _ in pool[:quota]:
        if (number := checksum(sentence)) not in taken:
            taken.add(number)
            yield sentence


chosen = [sentence for name, quota in QUOTAS.items() for sentence in choose(name, quota)]
chance.shuffle(chosen)
jsonl.write_sentences(chosen, output)
print(f"{len(chosen)} sentences, {sum(len(sentence.tokens) for sentence in chosen)} tokens")
