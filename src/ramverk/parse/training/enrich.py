"""Filling in what sparse annotation leaves out, so that training on it forgets nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from ramverk.annotation import FrameInstance, Sentence
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import chunks
from ramverk.parse.windows import Window

_FAINTEST_ROLE = 0.12


def enrich(sentences: Iterable[Sentence], teacher: NeuralModel) -> Iterator[Sentence]:
    """Add the teacher's other targets, tags and syntactic parents to each Swedish sentence that lacks them.

    An example marks one target, and says nothing of which other words are targets. Text with no annotation at all
    comes out wholly labelled by the teacher, which is how a small model is distilled from a large one.
    """
    teacher.decode_with(
        msgspec.structs.replace(teacher.decoding, role_threshold=_FAINTEST_ROLE, role_calibration=(1, 0))
    )
    for chunk in chunks(sentences):
        sparse = [s for s in chunk if s.extra.get("language", "sv") == "sv" and not s.extra.get("enriched")]
        described: dict[int, Window] = {}
        found = teacher.annotate(sparse, None, 0.0, described)
        enriched = {
            id(sentence): _enriched(sentence, found[number], described.get(number))
            for number, sentence in enumerate(sparse)
        }
        yield from (enriched.get(id(sentence), sentence) for sentence in chunk)


def _enriched(sentence: Sentence, found: list[FrameInstance], window: Window | None) -> Sentence:
    annotated = [span for instance in sentence.frames for span in instance.target]
    added = [
        replace(instance, extra={"soft": True})
        for instance in found
        if not sentence.extra.get("complete")
        and not any(a.overlaps(b) for a in instance.target for b in annotated)
    ]
    syntax = {}
    if window and len(window.words) == len(sentence.tokens or ()):
        syntax = {"upos": window.tags, "parents": window.parents}
    extra = syntax | sentence.extra | {"complete": True, "enriched": True}
    return replace(sentence, frames=sentence.frames + added, extra=extra)
