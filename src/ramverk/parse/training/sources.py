"""Annotated sentences from any file that has them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix
from ramverk.formats import berkeley, bracketed, jsonl, markup, sprakbanken, swefn
from ramverk.lexicon.framenet import FrameNet
from ramverk.resources.reviews import read_lexicon
from ramverk.review.log import Log, is_database
from ramverk.tokens import tokenize


@dataclass
class Annotated:
    sentences: list[Sentence] = field(default_factory=list)
    framenet: FrameNet | None = None
    """The frames and units of a swefn.xml or a review among the files."""
    has_swefn: bool = False


def read_annotated(paths: Iterable[StrPath]) -> Annotated:
    """Read JSON Lines, swefn.xml, swefn-ex.xml, bracketed examples (`.frames`), Berkeley folders or reviews."""
    read = Annotated()
    for path in sorted(paths, key=is_database):  # a review outranks the framenet that it is of
        suffix = plain_suffix(path)
        if Path(path).is_dir():
            read.sentences += _english(path)
        elif is_database(path):
            with Log(path) as log:
                reviewed = read_lexicon(log)
            read.sentences += reviewed.examples()
            read.framenet = reviewed.framenet().over(read.framenet or FrameNet(()))
        elif suffix == ".frames":
            read.sentences += bracketed.read_sentences(path)
        elif suffix == ".xml" and "<LexicalResource" in markup.head(path):
            framenet = swefn.read_framenet(path)
            read.sentences += framenet.examples()
            read.has_swefn = True
            read.framenet = framenet.over(read.framenet) if read.framenet else framenet
        elif suffix == ".xml":
            read.sentences += sprakbanken.read_examples(path)
        elif suffix in (".jsonl", ".json", ".ndjson", ""):
            read.sentences += jsonl.read_sentences(path)
        else:
            swefn.refuse_version_2(path)
            raise InputError.at(
                path, None, "is not .jsonl, swefn.xml, .frames or a Berkeley FrameNet folder."
            )
    for sentence in read.sentences:
        if sentence.tokens is None:
            sentence.tokens = tokenize(sentence.text)
    return read


def _english(folder: StrPath) -> list[Sentence]:
    sentences = [sentence for sentence in berkeley.read_documents(folder) if sentence.frames]
    texts = {sentence.text for sentence in sentences}
    sentences += [sentence for sentence in berkeley.read_exemplars(folder) if sentence.text not in texts]
    for sentence in sentences:
        sentence.extra["language"] = "en"
    return sentences
