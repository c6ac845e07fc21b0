"""SuperLim's tests of word meaning: SuperSim's scored pairs and SweSAT's questions on synonyms."""

import math
from typing import NamedTuple

import msgspec

from ramverk.errors import InputError
from ramverk.files import StrPath, read_text
from ramverk.formats.table import read_rows


class Pair(NamedTuple):
    first: str
    second: str
    score: float


class Question(msgspec.Struct):
    item: str
    candidate_answers: list[str]
    label: int
    """The right answer, from 0."""


def read_pairs(path: StrPath) -> list[Pair]:
    """A table with the columns `word_1`, `word_2` and `label`."""
    pairs = []
    for line, cells in read_rows(path, ["word_1", "word_2", "label"]):
        try:
            score = float(cells["label"].replace(",", "."))
        except ValueError:
            score = math.nan
        pair = Pair(cells["word_1"].strip(), cells["word_2"].strip(), score)
        if not (pair.first and pair.second and math.isfinite(score)):
            raise InputError.at(path, line, f"needs two words and a number as label, not {cells['label']!r}.")
        pairs.append(pair)
    if len(pairs) < 2:
        raise InputError.at(path, None, "needs at least two pairs of words.")
    return pairs


def read_questions(path: StrPath) -> list[Question]:
    """JSON Lines with `item`, `candidate_answers` and `label`."""
    questions = []
    with read_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            try:
                question = msgspec.json.decode(line, type=Question, strict=False)
            except (msgspec.DecodeError, RecursionError) as error:
                problem = f"{error}. Each line must be a JSON object with item, candidate_answers and label."
                raise InputError.at(path, number, problem) from error
            if not 0 <= question.label < len(question.candidate_answers):
                raise InputError.at(path, number, "label must be the place of an answer, counted from 0.")
            questions.append(question)
    if not questions:
        raise InputError.at(path, None, "holds no questions.")
    return questions
