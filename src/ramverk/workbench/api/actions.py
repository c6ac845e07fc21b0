"""Everything that adds to the log. An answer means that the action is on the disk."""

from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Query
from pydantic import BaseModel, Field, StringConstraints

from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Frame, FrameElement, FrameRelation
from ramverk.review.records import Kind, Verdict
from ramverk.review.review import Choice
from ramverk.workbench.api.views import LONGEST_EXAMPLE, LONGEST_NAME, Current, Name, Number, Score
from ramverk.workbench.bench import Bench

router = APIRouter(tags=["decide"])

MOST_DECISIONS = 1000
Person = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=r"^\P{Cc}*$")
]
Spans = Annotated[list[tuple[int, int]], Field(max_length=20)]


class Signed(BaseModel):
    person: Person | None = Field(None, description="By default whoever started the workbench.")


class SeedIn(BaseModel):
    sense: Name = Field(description="A sense id, or a word that SALDO lacks.")
    revision: Number = 0


class DecisionIn(SeedIn):
    frame: str = Field(
        max_length=LONGEST_NAME, description="Empty to skip a sense, or to say that no frame fits."
    )
    verdict: Verdict | None = Field(description="null takes a verdict back.")
    score: Score | None = Field(None, description="The score that the person saw; by default the model's.")
    model: Name | None = None


class Decisions(Signed):
    decisions: Annotated[list[DecisionIn], Field(min_length=1, max_length=MOST_DECISIONS)]


class ElementIn(BaseModel):
    name: Name
    core: bool


class FrameIn(Signed):
    name: Name
    definition: str = Field("", max_length=10_000)
    elements: Annotated[list[ElementIn], Field(max_length=100)]
    inherits: Annotated[list[Name], Field(max_length=10)] = []
    seeds: Annotated[list[SeedIn], Field(max_length=100)] = []
    revision: Number = Field(0, description="Needed to change a frame that was started here.")


class RoleIn(BaseModel):
    name: Name
    spans: Spans = Field(description="None for a role that is understood but not expressed.")


class ExampleIn(Signed):
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_EXAMPLE)]
    frame: Name
    sense: Name | None = None
    target: Spans
    roles: Annotated[list[RoleIn], Field(max_length=50)] = []
    model: Name | None = Field(None, description="The parser that drafted it.")
    replaces: Name | None = Field(None, description="The id of a saved example, which `revision` is then of.")
    revision: Number = 0


class Removal(Signed):
    revision: Number


class Logged(BaseModel):
    action: int = Field(description="The new revision of all that it changed, and what to name to undo it.")


class ChangeView(BaseModel):
    kind: Kind
    frame: str
    subject: str
    word: str | None
    value: str | None = Field(description="The verdict, or `saved` for a frame or an example.")
    score: float | None
    model: str | None


class ActionView(BaseModel):
    action: int
    time: str
    person: str
    undoes: int | None
    stands: bool = Field(description="Whether its changes still hold, so that it can be undone.")
    changes: list[ChangeView]


@router.post("/decisions")
def decide(body: Decisions, bench: Current, later: BackgroundTasks) -> Logged:
    """All of them as one action, or none. To move a sense, reject it here and accept it there."""
    choices = [Choice(**decision.model_dump()) for decision in body.decisions]
    return _logged(
        bench, later, bench.review.decide(body.person or bench.person, bench.learner.scored(choices))
    )


@router.post("/frames")
def save_frame(body: FrameIn, bench: Current, later: BackgroundTasks) -> Logged:
    """Start a frame and accept its seeds, or change a frame that was started here."""
    elements = tuple(FrameElement(element.name, element.core) for element in body.elements)
    parents = tuple(FrameRelation("Inheritance", bench.lexicon.frame(name).name) for name in body.inherits)
    frame = Frame(body.name, elements, body.definition.strip(), parents)
    seeds = [Choice(seed.sense, frame.name, Verdict.ACCEPTED, seed.revision) for seed in body.seeds]
    action = bench.review.save_frame(body.person or bench.person, frame, seeds=seeds, revision=body.revision)
    return _logged(bench, later, action)


@router.post("/examples")
def save_example(body: ExampleIn, bench: Current) -> Logged:
    instance: dict[str, Any] = body.model_dump(include={"frame", "sense", "target", "roles"})
    example = jsonl.from_record({"text": body.text, "frames": [instance], "parser": body.model})
    person = body.person or bench.person
    return Logged(
        action=bench.review.save_example(person, example, replaces=body.replaces, revision=body.revision)
    )


@router.post("/examples/{id}/remove")
def remove_example(id: Name, body: Removal, bench: Current) -> Logged:
    return Logged(action=bench.review.remove_example(body.person or bench.person, id, body.revision))


@router.post("/actions/{action}/undo")
def undo(action: Number, body: Signed, bench: Current, later: BackgroundTasks) -> Logged:
    """Log an action that puts back what this one replaced."""
    return _logged(bench, later, bench.review.undo(body.person or bench.person, action))


@router.get("/actions")
def history(
    bench: Current,
    about: Annotated[str, Query(max_length=LONGEST_NAME, description="A frame or a sense.")] = "",
    before: Number = 2**62 - 1,
    count: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[ActionView]:
    """The log, the newest action first."""
    views = []
    entries = bench.review.log.recent(count, before=before, about=about)
    for (action, time, person, undoes), group in groupby(entries, lambda entry: entry[:4]):
        changes = [entry.change for entry in group]
        shown = [c._replace(value="saved") if c.value and c.kind != Kind.UNIT else c for c in changes]
        views.append(
            ActionView(
                action=action,
                time=time,
                person=person,
                undoes=undoes,
                stands=all(map(bench.lexicon.stands, changes)),
                changes=[ChangeView(**change._asdict()) for change in shown],
            )
        )
    return views


def _logged(bench: Bench, later: BackgroundTasks, action: int) -> Logged:
    later.add_task(bench.learner.keep_up)
    return Logged(action=action)
