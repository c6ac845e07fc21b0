"""What several routes take or give."""

from typing import Annotated, Any

from fastapi import Depends, Request
from pydantic import BaseModel, Field

from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Origin
from ramverk.lexicon.saldo import ROOT
from ramverk.review.lexicon import example_of
from ramverk.review.records import Entry, Kind
from ramverk.suggest.network import word_of
from ramverk.suggest.records import Suggestion
from ramverk.workbench.bench import Bench

LONGEST_NAME = 200
LONGEST_EXAMPLE = 2000
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Number = Annotated[int, Field(ge=0, lt=2**62)]
Score = Annotated[float, Field(ge=0, le=1)]


def _current_bench(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    bench.review.refresh()
    return bench


Current = Annotated[Bench, Depends(_current_bench)]


class Place(BaseModel):
    frame: str
    origin: Origin


class Decided(BaseModel):
    frame: str
    verdict: str | None
    person: str
    time: str
    score: float | None
    action: int


class SenseView(BaseModel):
    id: str
    word: str
    pos: str
    descriptors: list[str] = Field(description="The primary one first.")
    in_saldo: bool
    revision: int
    placed: list[Place]
    decided: list[Decided]


class UnitView(BaseModel):
    sense: str
    origin: Origin
    pos: str = ""


class Grounds(BaseModel):
    ancestor: str | None = Field(description="The descriptor that gives the frame the most votes.")
    nearest: list[UnitView] = Field(description="The frame's units that are most like the sense.")
    english: bool = Field(description="Whether the word is close to the frame's English units.")


class Proposal(BaseModel):
    frame: str
    score: float
    evidence: Grounds | None = Field(
        default=None, description="In the queue of unframed senses, for the best frame only."
    )


class ExampleView(BaseModel):
    sentence: dict[str, Any] = Field(description="As a line of annotated JSON Lines.")
    origin: Origin
    revision: int = 0
    person: str | None = None


def sense_view(bench: Bench, id: str) -> SenseView:
    revision = bench.lexicon.revision(Kind.UNIT, id)  # first, so that it is never newer than the rest
    sense = bench.saldo.sense(id) if id in bench.saldo else None
    return SenseView(
        id=id,
        word=sense.word if sense else word_of(id),
        pos=sense.pos if sense else "",
        descriptors=[name for name in (sense.primary, *sense.secondaries) if name and name != ROOT]
        if sense
        else [],
        in_saldo=sense is not None,
        revision=revision,
        placed=[Place(frame=unit.frame, origin=unit.origin) for unit in bench.lexicon.placed(id)],
        decided=[
            Decided(
                frame=frame, verdict=change.value, person=person, time=time, score=change.score, action=action
            )
            for frame, (action, time, person, _, change) in bench.lexicon.verdicts(id).items()
        ],
    )


def proposal(suggestion: Suggestion) -> Proposal:
    ancestor, nearest, english = suggestion.evidence
    units = [UnitView(sense=unit.sense, origin=unit.origin) for unit in nearest]
    evidence = Grounds(ancestor=ancestor, nearest=units, english=english)
    return Proposal(frame=suggestion.frame, score=min(1, round(suggestion.score, 4)), evidence=evidence)


def saved_example(entry: Entry) -> ExampleView:
    record = jsonl.to_record(example_of(entry.change))
    return ExampleView(sentence=record, origin=Origin.USER, revision=entry.action, person=entry.person)
