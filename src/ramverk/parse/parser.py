"""The one interface to every model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ramverk.annotation import FrameInstance, Sentence
from ramverk.errors import InputError, NotFoundError
from ramverk.files import StrPath
from ramverk.lexicon.framenet import FrameNet
from ramverk.memory import without_collection
from ramverk.parse.document import Document
from ramverk.parse.model import DESCRIPTION, Given, read_method
from ramverk.resources import bundled, installed
from ramverk.sentences import split_text
from ramverk.tokens import tokenize

BUNDLED_MODELS = ("fast", "accurate")
DEFAULT_MIN_SCORE = 0.0
_TOKENS_A_CHUNK = 20_000


class Model(Protocol):
    version: str

    def annotate(
        self, sentences: Sequence[Sentence], given: Given | None, min_score: float
    ) -> list[list[FrameInstance]]:
        """The frames of each tokenised sentence. Frames that score under `min_score` are left out, unless given."""


class Parser:
    """Finds frames and roles. Loading takes longer than parsing, so keep one; it serves one thread at a time."""

    def __init__(self, model: Model, *, min_score: float = DEFAULT_MIN_SCORE) -> None:
        if not 0 <= min_score <= 1:
            raise InputError(f"The least score must be between 0 and 1, not {min_score}.")
        self.model, self.min_score = model, min_score

    def parse(self, text: str, *, document: str | None = None) -> Document:
        """The sentences of a text, with their frames."""
        _check_text(text)
        return Document(self.stream(split_text(text, document=document)))

    def stream(
        self, sentences: Iterable[Sentence], *, given: Given | str | None = None
    ) -> Iterator[Sentence]:
        """Parse lazily and in order: one sentence out for each that comes in. A sentence without tokens gets them."""
        for chunk in chunks(map(_checked, sentences)):
            yield from self.parse_sentences(chunk, given=given)

    @without_collection()
    def parse_sentences(
        self, sentences: Sequence[Sentence], *, given: Given | str | None = None
    ) -> list[Sentence]:
        """Parse sentences all at once. With `given`, their targets or their targets and frames are kept."""
        given = Given(given) if given else None
        ready = [s if s.tokens is not None else replace(s, tokens=tokenize(s.text)) for s in sentences]
        if given == Given.FRAMES:
            for sentence in ready:
                if not all(instance.frame for instance in sentence.frames):
                    name = sentence.text[:40] if sentence.id is None else sentence.id
                    raise InputError(
                        f'Sentence {name!r} has a target with no "frame". Add it, or give targets only.'
                    )
        found = self.model.annotate(ready, given, self.min_score)
        if self.min_score:
            for instance in (instance for frames in found for instance in frames):
                instance.roles = [role for role in instance.roles if (role.score or 0) >= self.min_score]
        return [
            replace(sentence, frames=frames, parser=self.model.version, given=given)
            for sentence, frames in zip(ready, found, strict=True)
        ]


@without_collection()
def load(
    model: StrPath = "fast",
    *,
    min_score: float = DEFAULT_MIN_SCORE,
    framenet: FrameNet | StrPath | None = None,
) -> Parser:
    """A parser: "fast", "accurate", or the folder of one that was trained.

    `framenet` outranks the bundled lexicon, and is by default the installed SweFN, if there is one.
    """
    folder = model_folder(model)
    if framenet is None:
        framenet = installed.swefn()
    elif not isinstance(framenet, FrameNet):
        framenet = installed.read_framenet(framenet)
    if read_method(folder) == "syntax":
        from ramverk.parse.syntax import load_model

        return Parser(load_model(folder, framenet), min_score=min_score)
    from ramverk.parse.neural import NeuralModel

    return Parser(NeuralModel(folder, framenet, installed.morphology()), min_score=min_score)


def _check_text(text: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"The text must be one str, not {type(text).__name__}. Parse one text at a time.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        problem = (
            f"The text has a lone surrogate at character {error.start}. Decode it with the right encoding."
        )
        raise InputError(problem) from None


def _checked(sentence: Sentence) -> Sentence:
    if not isinstance(sentence, Sentence):
        kind = type(sentence).__name__
        raise InputError(f"stream takes Sentence objects, not {kind}. Use Sentence(text), or parse(text).")
    _check_text(sentence.text)
    return sentence


def model_folder(model: StrPath) -> Path:
    if model in BUNDLED_MODELS:
        return bundled.FOLDER / model
    if not Path(model).is_dir():
        raise NotFoundError(
            f"There is no model {str(model)!r}. Give fast, accurate or the folder of a trained one."
        )
    if not (Path(model) / DESCRIPTION).is_file():
        raise InputError.at(model, None, f"is not a finished model: it has no {DESCRIPTION}.")
    return Path(model)


def chunks(sentences: Iterable[Sentence], tokens: int = _TOKENS_A_CHUNK) -> Iterator[list[Sentence]]:
    """Runs of sentences that are long enough to fill the network's batches."""
    chunk, size = [], 0
    for sentence in sentences:
        chunk.append(sentence)
        size += 1 + (len(sentence.text) // 6 if sentence.tokens is None else len(sentence.tokens))
        if size >= tokens:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
