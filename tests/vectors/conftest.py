import random

import pytest

from ramverk.resources.corpora import read_corpus

GROUPS = {
    "animals": ["hund", "katt", "häst", "räv"],
    "motion": ["springer", "går", "joggar", "vandrar"],
    "places": ["skogen", "ängen", "parken", "vägen"],
    "people": ["kocken", "barnet", "bagaren", "gästen"],
    "eating": ["äter", "slukar", "tuggar", "mumsar"],
    "food": ["bröd", "soppa", "äpple", "gröt"],
}


@pytest.fixture
def groups():
    return list(GROUPS.values())


@pytest.fixture
def grammar_text(write):
    """Sentences of two kinds, in which the words of a group are interchangeable."""
    rng = random.Random(0)
    kinds = [("animals", "motion", "places"), ("people", "eating", "food")]
    lines = [" ".join(rng.choice(GROUPS[slot]) for slot in rng.choice(kinds)) for _ in range(3000)]
    return write("grammar.txt", "\n".join(lines))


@pytest.fixture
def grammar(grammar_text):
    return read_corpus([grammar_text], lemmas=False)


@pytest.fixture
def lines_of():
    def read(corpus):
        tokens = [corpus.words[token] if token >= 0 else "\n" for block in corpus.blocks() for token in block]
        return [line.strip(" ") for line in " ".join(tokens).split("\n")[:-1]]

    return read
