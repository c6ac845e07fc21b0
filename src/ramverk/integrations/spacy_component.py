"""A spaCy component: `nlp.add_pipe("ramverk")`. spaCy imports this for every pipeline, so it starts light."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ramverk.annotation import FrameInstance, Sentence, Span
from ramverk.formats.offsets import moved

_STORED = "ramverk"
"""The key in `Doc.user_data`. The value is plain bytes, which DocBin and `n_process` can carry."""


class FrameParser:
    """Sets `doc._.frames`, and the span groups "frames" and "roles", whose spans have their frame's number as id."""

    def __init__(self, model: str, min_score: float | None, framenet: str | None) -> None:
        self._settings = model, min_score, framenet
        self._parser: Any = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrameParser, self._settings  # another process loads the model for itself

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        if self._parser is None:
            from ramverk.parse.parser import DEFAULT_MIN_SCORE, load

            model, min_score, framenet = self._settings
            least = DEFAULT_MIN_SCORE if min_score is None else min_score
            self._parser = load(model, min_score=least, framenet=framenet)
        for batch in minibatch(docs, batch_size):
            sentences = [list(_sentences(doc)) for doc in batch]
            parsed = self._parser.stream(sentence for own in sentences for sentence in own)
            for doc, own in zip(batch, sentences, strict=True):
                done = [next(parsed) for _ in own]
                _annotate(doc, [moved(found, s.start or 0) for s in done for found in s.frames])
                yield doc


@Language.factory(
    "ramverk",
    default_config={"model": "fast", "min_score": None, "framenet": None},
    assigns=["doc.spans", "doc._.frames"],
)
def make_component(
    nlp: Language, name: str, model: str, min_score: float | None, framenet: str | None
) -> FrameParser:
    return FrameParser(model, min_score, framenet)


def _sentences(doc: Doc) -> Iterator[Sentence]:
    """Of the Doc's own tokens, and of its own sentences if it has any."""
    from ramverk.sentences import split_text

    text = doc.text
    if doc.has_annotation("SENT_START"):
        starts = [sentence.start_char for sentence in doc.sents]
    else:
        starts = [sentence.start or 0 for sentence in split_text(text)]
    words = (token for token in doc if not token.is_space)
    for _, group in groupby(words, lambda token: bisect_right(starts, token.idx)):
        tokens = list(group)
        start = tokens[0].idx
        spans = tuple(Span(token.idx - start, token.idx - start + len(token)) for token in tokens)
        yield Sentence(text[start : start + spans[-1].end], spans, start=start)


def _annotate(doc: Doc, frames: list[FrameInstance]) -> None:
    def whole_tokens(spans: Iterable[Span], label: str, number: int) -> list[Any]:
        return [doc.char_span(*span, label, alignment_mode="expand", span_id=str(number)) for span in spans]

    doc.user_data[_STORED] = msgspec.msgpack.encode(frames)
    doc.spans["frames"] = [
        span for i, found in enumerate(frames) for span in whole_tokens(found.target, found.frame, i)
    ]
    doc.spans["roles"] = [
        span
        for i, found in enumerate(frames)
        for role in found.roles
        for span in whole_tokens(role.spans, role.name, i)
    ]


def _frames(doc: Doc) -> list[FrameInstance]:
    stored = doc.user_data.get(_STORED)
    return msgspec.msgpack.decode(stored, type=list[FrameInstance]) if stored else []


if not Doc.has_extension("frames"):
    Doc.set_extension("frames", getter=_frames)
