"""The sentences of the experiments, with the trees of each syntactic parser."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ramverk.annotation import NOT_ELEMENTS, Sentence
from ramverk.files import StrPath
from ramverk.parse.elements import declared, frames_of, with_examples
from ramverk.parse.syntax.folder import BUNDLED_CLUSTERS
from ramverk.parse.syntax.pipeline import Pipeline
from ramverk.parse.syntax.training.lessons import Lessons
from ramverk.parse.syntax.training.train import annotated
from ramverk.parse.syntax.trees import attach_trees
from ramverk.parse.syntax.words import Lexicon
from ramverk.parse.training.sources import read_annotated
from ramverk.resources import installed
from ramverk.resources.catalogue import SWEFN, data_folder
from ramverk.vectors.storage import load_clusters


def default_source() -> Path:
    """The training part of SweFN's examples if the data folder has them split, and else all of them."""
    if (split := data_folder() / "swefn" / "train.jsonl").is_file():
        return split
    if path := SWEFN.path():
        return path
    raise installed.missing(SWEFN)


class Corpus:
    """Support verbs and copulas are taken out, since the paper labels frame elements only."""

    def __init__(self, source: StrPath, clusters: StrPath | None = None) -> None:
        self.lexicon = Lexicon(load_clusters(clusters or BUNDLED_CLUSTERS))
        read = read_annotated([source])
        self.sentences = _elements_only(read.sentences)
        self._declared = declared(read.framenet)

    def lessons(self, sentences: Sequence[Sentence]) -> Lessons:
        """A declared frame keeps its elements, so that held-out sentences add none to it."""
        undeclared = with_examples(self._declared, sentences)
        inventory = {name: self._declared.get(name) or elements for name, elements in undeclared.items()}
        return Lessons(sentences, frames_of(inventory), self.lexicon)


def read_domain(path: StrPath) -> list[Sentence]:
    return _elements_only(read_annotated([path]).sentences)


def parsed(sentences: Sequence[Sentence], parser: str) -> list[Sentence]:
    """`parser` is a spaCy pipeline, or a file of ready-made trees."""
    if Path(parser).is_file():
        return attach_trees(sentences, [parser])
    trees = Pipeline(parser).tag(sentences)
    return [replace(sentence, tagged=tree) for sentence, tree in zip(sentences, trees, strict=True)]


def _elements_only(sentences: list[Sentence]) -> list[Sentence]:
    for instance in (instance for sentence in sentences for instance in sentence.frames):
        instance.roles = [role for role in instance.roles if role.name not in NOT_ELEMENTS]
    return annotated(sentences)
