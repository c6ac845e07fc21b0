"""Shrink the subword table of spaCy's sv_core_news_lg (CC0) into the bundled vectors."""

import numpy as np
import spacy

from ramverk.resources.bundled import VECTORS
from ramverk.vectors.subword import SubwordVectors

DIMENSIONS = 224

table = np.asarray(spacy.load("sv_core_news_lg").vocab.vectors.data)
_, axes = np.linalg.eigh(table.T @ table)
SubwordVectors.quantised(table @ axes[:, ::-1][:, :DIMENSIONS]).save(VECTORS)
