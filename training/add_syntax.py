"""Give sentences the tags and syntactic parents of spaCy's sv_core_news_lg, as side lessons for the network.

Usage: add_syntax.py OUTPUT.jsonl INPUT ...
An input is JSON Lines or examples in brackets; the latter are marked as model-labelled.
Those in a file named *-senses.frames mark no roles.
"""

import sys

import spacy
from spacy.tokens import Doc

from ramverk.formats import bracketed, jsonl
from ramverk.tokens import normalise


def read(path):
    if not path.endswith(".frames"):
        yield from jsonl.read_sentences(path)
        return
    for sentence in bracketed.read_sentences(path):
        sentence.extra["model_labelled"] = True
        sentence.frames[0].extra["roles_unlabelled"] = path.endswith("-senses.frames")
        yield sentence


def with_syntax(sentences):
    nlp = spacy.load("sv_core_news_lg", exclude=["ner", "lemmatizer", "tagger"])

    def whole(sentence):
        words = [normalise(word) or "*" for word in sentence.words]
        return Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))

    for doc, sentence in nlp.pipe(((whole(s), s) for s in sentences), as_tuples=True, batch_size=128):
        sentence.extra |= {"upos": [token.pos_ for token in doc], "parents": [token.head.i for token in doc]}
        yield sentence


output, *inputs = sys.argv[1:]
jsonl.write_sentences(with_syntax(sentence for path in inputs for sentence in read(path)), output)
