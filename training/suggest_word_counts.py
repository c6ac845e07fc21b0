"""Count the commonest of SALDO's words in a corpus, so that the suggester knows which senses are common.

Usage: suggest_word_counts.py CORPUS...     (with SALDO and its morphology installed)
"""

import sys
from itertools import islice

from ramverk.resources import installed
from ramverk.resources.corpora import read_corpus
from ramverk.suggest.commonness import WORD_COUNTS

WORDS = 20_000

corpus, known = read_corpus(sys.argv[1:]), set(installed.saldo().words)
counted = zip(corpus.words, corpus.counts.tolist(), strict=True)
rows = (f"{word}\t{count}\n" for word, count in counted if word in known)
WORD_COUNTS.write_text("".join(islice(rows, WORDS)), "utf-8")
