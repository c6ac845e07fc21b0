"""Have a teacher label every target of some sentences, beside the annotation that they have.

Usage: label_corpus.py MODEL INPUT.jsonl OUTPUT.jsonl
"""

import sys

from ramverk.formats import jsonl
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import model_folder
from ramverk.parse.training.enrich import enrich

model, source, output = sys.argv[1:]
jsonl.write_sentences(enrich(jsonl.read_sentences(source), NeuralModel(model_folder(model))), output)
