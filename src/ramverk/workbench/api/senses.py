"""Looking at senses. An id may hold a slash, so it goes in the query."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ramverk.annotation import Sentence, Span
from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Origin
from ramverk.lexicon.saldo import search_key
from ramverk.review.lexicon import example_of, suggested_id
from ramverk.review.records import Kind
from ramverk.workbench.api.views import (
    LONGEST_EXAMPLE,
    Current,
    ExampleView,
    Name,
    SenseView,
    saved_example,
    sense_view,
)
from ramverk.workbench.bench import Bench
from ramverk.workbench.patterns import pattern

router = APIRouter(tags=["browse"])

_ANCESTORS, _CHILDREN, _SIBLINGS = 4, 24, 8
Count = Annotated[int, Query(ge=1, le=200)]


class Found(BaseModel):
    frames: list[str]
    senses: list[SenseView]
    exact: int = Field(description="How many of the senses, from the first, the query is a form of.")


class Pattern(BaseModel):
    frame: str
    parts: list[str]
    count: int


class SensePage(BaseModel):
    sense: SenseView
    ancestors: list[SenseView] = Field(description="The primary descriptor, its primary, and so on.")
    secondaries: list[SenseView]
    siblings: list[SenseView]
    children: list[SenseView]
    child_count: int
    homographs: list[SenseView]
    patterns: list[Pattern]
    examples: list[ExampleView]


class Use(BaseModel):
    text: str
    target: tuple[Span, ...]
    source: str = ""


class Locate(BaseModel):
    sense: Name
    text: Annotated[str, Field(max_length=LONGEST_EXAMPLE)]


@router.get("/search")
def search(q: Name, bench: Current, count: Count = 30) -> Found:
    """Frames by a part of their name, and senses by id, by any form or by a part of the word."""
    key = "_".join(search_key(q).split())
    names = [frame.name for frame in bench.lexicon.frames() if key in frame.name.lower()]
    names.sort(key=lambda name: (not name.lower().startswith(key), len(name), name))
    outside = (q, bench.review.suggested_ids.get(search_key(q), q), suggested_id(q))
    exact = bench.search.exact(q)
    exact += [id for id in outside if bench.lexicon.placed(id) or bench.lexicon.revision(Kind.UNIT, id)]
    ids = list(dict.fromkeys(exact + bench.search.similar(q, count)))[:count]
    return Found(
        frames=names[:count], senses=[sense_view(bench, id) for id in ids], exact=min(count, len(set(exact)))
    )


@router.get("/sense")
def sense(id: Name, bench: Current) -> SensePage:
    """A sense with its neighbours in SALDO, its examples, and the patterns of roles in them."""
    saldo, view = bench.saldo, sense_view(bench, bench.review.sense_id(id))
    ancestors = [sense.id for sense in saldo.chain(view.id)[1 : 1 + _ANCESTORS]] if view.in_saldo else []
    children = bench.search.children(view.id)
    siblings = [id for id in bench.search.children(ancestors[0]) if id != view.id] if ancestors else []
    examples = _examples(bench, view)
    patterns = Counter(
        (s.frames[0].frame, pattern(s, s.frames[0])) for s, _ in examples if not s.frames[0].merged
    )

    def views(ids: list[str]) -> list[SenseView]:
        return [sense_view(bench, id) for id in ids]

    return SensePage(
        sense=view,
        ancestors=views(ancestors),
        secondaries=views([id for id in view.descriptors if id not in ancestors[:1]]),
        siblings=views(siblings[:_SIBLINGS]),
        children=views(children[:_CHILDREN]),
        child_count=len(children),
        homographs=views([other.id for other in saldo.senses(view.word) if other.id != view.id]),
        patterns=[
            Pattern(frame=frame, parts=list(parts), count=n) for (frame, parts), n in patterns.most_common()
        ],
        examples=[example for _, example in examples],
    )


@router.get("/sense/sentences")
def sentences(id: Name, bench: Current, count: Count = 20) -> list[Use]:
    """Corpus sentences with a form of the word, in this sense or another. None if no corpus was given."""
    wordings = bench.wordings(bench.review.sense_id(id))
    return (
        [Use(**hit._asdict()) for hit in bench.concordance.find(wordings, count)] if bench.concordance else []
    )


@router.post("/sense/locate")
def locate(body: Locate, bench: Current) -> Use:
    """Where a form of the word stands in a sentence. The target is empty if none does."""
    return Use(text=body.text, target=bench.wordings(bench.review.sense_id(body.sense)).find(body.text))


def _examples(bench: Bench, sense: SenseView) -> list[tuple[Sentence, ExampleView]]:
    """SweFN's examples do not name their sense, so they are found by the word, in the sense's frames."""
    mark, wordings = f'"sense":"{sense.id}"', bench.wordings(sense.id)
    saved = (entry for entry in bench.lexicon.example_entries() if mark in (entry.change.value or ""))
    listed = (example for place in sense.placed for example in bench.listed_examples.get(place.frame, ()))
    return [(example_of(entry.change), saved_example(entry)) for entry in saved] + [
        (example, ExampleView(sentence=jsonl.to_record(example), origin=Origin.SWEFN))
        for example in listed
        if wordings.covers(example.frames[0].text)
    ]
