"""Looking at frames."""

from collections import Counter

from fastapi import APIRouter
from pydantic import BaseModel, Field

from ramverk.formats import jsonl
from ramverk.lexicon.framenet import Frame, FrameElement, LexicalUnit, Origin
from ramverk.review.records import Kind
from ramverk.workbench.api.views import Current, ExampleView, Name, UnitView, saved_example
from ramverk.workbench.bench import Bench

router = APIRouter(tags=["browse"])

_NEIGHBOURS = 6
_UNITS_SAMPLED = 400


class FrameSummary(BaseModel):
    name: str
    own: bool = Field(description="Whether it was started in this review.")
    units: dict[Origin, int]


class Related(BaseModel):
    kind: str = Field(
        description="A frame relation, or SALDO for a frame that holds the descriptors of its units."
    )
    frame: str
    broader: bool


class FrameView(BaseModel):
    name: str
    own: bool
    revision: int
    definition: str
    berkeley_name: str | None
    elements: list[FrameElement]
    related: list[Related]
    units: list[UnitView]
    examples: list[ExampleView]


@router.get("/frames")
def frames(bench: Current) -> list[FrameSummary]:
    """Every frame, with its number of units of each origin."""
    sizes = sorted(bench.sizes().items(), key=lambda pair: pair[0].casefold())
    return [FrameSummary(name=name, own=bench.lexicon.is_own(name), units=units) for name, units in sizes]


@router.get("/frames/{name:path}")
def frame(name: Name, bench: Current) -> FrameView:
    lexicon, saldo = bench.lexicon, bench.saldo
    name = lexicon.frame(name).name
    revision = lexicon.revision(Kind.FRAME, name)
    found, units = bench.described(lexicon.frame(name)), lexicon.units(name)
    listed = bench.listed_examples.get(name, [])
    return FrameView(
        name=name,
        own=lexicon.is_own(name),
        revision=revision,
        definition=found.definition,
        berkeley_name=found.berkeley_name,
        elements=list(found.elements),
        related=_related(bench, found, units),
        units=[
            UnitView(sense=u.sense, origin=u.origin, pos=saldo.pos[saldo.index.get(u.sense, 0)])
            for u in units
        ],
        examples=[
            *map(saved_example, lexicon.example_entries(name)),
            *(ExampleView(sentence=jsonl.to_record(example), origin=Origin.SWEFN) for example in listed),
        ],
    )


def _related(bench: Bench, frame: Frame, units: list[LexicalUnit]) -> list[Related]:
    lexicon, saldo = bench.lexicon, bench.saldo
    own = (other for other in lexicon.frames() if other.name not in lexicon.base)
    narrower = [
        (link.kind, other.name) for other in own for link in other.relations if link.parent == frame.name
    ]
    related = [Related(kind=link.kind, frame=link.parent, broader=True) for link in frame.relations]
    related += [
        Related(kind=kind, frame=name, broader=False)
        for kind, name in bench.narrower.get(frame.name, []) + narrower
    ]
    sample = units[:: 1 + len(units) // _UNITS_SAMPLED]
    descriptors = (saldo.ids[saldo.primaries[saldo.index.get(unit.sense, 0)]] for unit in sample)
    counts = Counter(
        unit.frame for sense in descriptors for unit in lexicon.placed(sense) if unit.frame != frame.name
    )
    related += [
        Related(kind="SALDO", frame=name, broader=True) for name, _ in counts.most_common(_NEIGHBOURS)
    ]
    return [link for link in related if link.frame in lexicon]
