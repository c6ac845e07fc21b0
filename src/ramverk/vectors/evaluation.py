"""How well vectors agree with people's judgements of word meaning. Unknown words count against them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix
from ramverk.formats.superlim import Pair, Question, read_pairs, read_questions
from ramverk.vectors.dense import Embedder


class Score(NamedTuple):
    measure: str
    value: float
    items: int
    coverage: float
    """The share of the items whose words all have vectors."""


def spearman(vectors: Embedder, pairs: Sequence[Pair]) -> Score:
    """The rank correlation of cosines with the scores. A pair with an unknown word has cosine 0."""
    firsts, seconds, scores = zip(*pairs, strict=True)
    left, right = vectors.embed(firsts), vectors.embed(seconds)
    ranks = np.array([rankdata((left * right).sum(axis=1)), rankdata(scores)])
    value = float(np.corrcoef(ranks)[0, 1]) if ranks.std(axis=1).all() else 0.0
    return Score("spearman", value, len(pairs), float((left.any(axis=1) & right.any(axis=1)).mean()))


def accuracy(vectors: Embedder, questions: Sequence[Question]) -> Score:
    """How often the right answer has the highest cosine. A tie earns what a guess among the tied would."""
    right = covered = 0.0
    for question in questions:
        rows = vectors.embed([question.item, *question.candidate_answers])
        cosines = rows[1:] @ rows[0]
        best = np.isclose(cosines, cosines.max(), rtol=0, atol=1e-6)
        right += float(best[question.label] / best.sum())
        covered += bool(rows.any(axis=1).all())
    return Score("accuracy", right / len(questions), len(questions), covered / len(questions))


def read_test(path: StrPath) -> Callable[[Embedder], Score]:
    """A table of scored pairs, or JSON Lines of questions, as the function that scores vectors on it."""
    if plain_suffix(path) in (".jsonl", ".json"):
        return partial(accuracy, questions=read_questions(path))
    return partial(spearman, pairs=read_pairs(path))


def gold_files(paths: Iterable[StrPath]) -> list[Path]:
    """A folder stands for the tables and JSON Lines in it."""
    files = []
    for path in map(Path, paths):
        if not path.is_dir():
            files.append(path)
        elif inside := [
            file for file in path.glob("[!.]*") if plain_suffix(file) in (".tsv", ".csv", ".jsonl")
        ]:
            files += sorted(inside)
        else:
            raise InputError.at(
                path, None, "holds no .tsv, .csv or .jsonl file. Name SuperSim's or SweSAT's."
            )
    return files
