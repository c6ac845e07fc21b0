"""What there is to review."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ramverk.lexicon.framenet import Origin
from ramverk.review.records import NO_FRAME, Verdict
from ramverk.suggest.suggester import Suggester
from ramverk.workbench.api.views import Current, Name, Proposal, SenseView, proposal, sense_view
from ramverk.workbench.bench import Bench

router = APIRouter(tags=["review"])

_FRAMES_A_SENSE, _FRAMES_ALONE = 3, 6
_DEEPEST = 2000
Show = Annotated[
    Literal["open", "new", "all", "skipped"],
    Query(
        description="Senses that no person has placed; that have no model label either; any; or the skipped."
    ),
]
Pos = Literal["", "nn", "vb", "av", "ab"]
Count = Annotated[int, Query(ge=1, le=100)]


class Item(BaseModel):
    sense: SenseView
    proposals: list[Proposal]


class Queue(BaseModel):
    model: str = Field(
        description="The suggester's version, and after + the last action that it has learnt from."
    )
    items: list[Item]
    skipped: int


class Seeds(BaseModel):
    words: Annotated[list[Name], Field(max_length=100)]


class Seed(BaseModel):
    word: str
    chosen: str = Field(description="The sense that is most like the other seeds.")
    senses: list[SenseView]


@router.get("/queue")
def frame_queue(frame: Name, bench: Current, show: Show = "open", pos: Pos = "", count: Count = 20) -> Queue:
    """The likeliest senses for a frame, given every decision so far."""
    lexicon, ranking = bench.lexicon, bench.learner.current()
    frame = lexicon.frame(frame).name
    skipped = lexicon.decided(frame, Verdict.SKIPPED)
    among = [id for id in skipped if id in bench.saldo] if show == "skipped" else None
    top, items = count + count // 2, []
    while among != []:
        found = ranking.suggester.words(frame, top=top, pos=pos, new=show == "new", among=among)
        wanted = (suggestion for suggestion in found if _is_shown(bench, suggestion.sense, frame, show))
        items = [
            Item(sense=sense_view(bench, s.sense), proposals=[proposal(s)]) for s in islice(wanted, count)
        ]
        if len(items) == count or len(found) < top or top > _DEEPEST + len(skipped):
            break
        top = 3 * top + len(skipped)
    return Queue(model=ranking.model, items=items, skipped=len(skipped))


@router.get("/queue/unframed")
def unframed_queue(bench: Current, show: Show = "open", pos: Pos = "", count: Count = 20) -> Queue:
    """The commonest senses that no person has put in a frame, each with its likeliest frames."""
    ranking, skipped = bench.learner.current(), bench.lexicon.decided(NO_FRAME, Verdict.SKIPPED)
    pool = filter(
        ranking.suggester.class_filter(pos), skipped if show == "skipped" else bench.learner.common_senses()
    )
    ids = islice(
        (id for id in pool if _is_shown(bench, id, NO_FRAME, "open" if show == "all" else show)), count
    )
    items = _items(bench, ranking.suggester, list(ids), _FRAMES_A_SENSE, explained=1)
    return Queue(model=ranking.model, items=items, skipped=len(skipped))


@router.get("/sense/frames")
def likely_frames(id: Name, bench: Current) -> Queue:
    """A queue of one sense, with the likeliest frames that no person has accepted or rejected it in."""
    ranking = bench.learner.current()
    items = _items(bench, ranking.suggester, [bench.review.sense_id(id)], _FRAMES_ALONE, _FRAMES_ALONE)
    return Queue(model=ranking.model, items=items, skipped=0)


@router.post("/seeds")
def seeds(body: Seeds, bench: Current) -> list[Seed]:
    """The senses that the seed words of a new frame may mean. Nothing is saved."""
    options = [bench.search.exact(word) or [bench.review.sense_id(word)] for word in body.words]
    known = [word for word, ids in zip(body.words, options, strict=True) if ids[0] in bench.saldo]
    best = bench.learner.current().suggester.seed_senses(known)
    return [
        Seed(
            word=word,
            chosen=next((id for id in best if id in ids), ids[0]),
            senses=[sense_view(bench, id) for id in ids],
        )
        for word, ids in zip(body.words, options, strict=True)
    ]


def _is_shown(bench: Bench, sense: str, frame: str, show: str) -> bool:
    entry = bench.lexicon.verdicts(sense).get(frame)
    if (entry and entry.change.value) != (Verdict.SKIPPED if show == "skipped" else None):
        return False
    units = bench.lexicon.placed(sense)
    confirmed = [unit.frame for unit in units if unit.origin is not Origin.MODEL]
    if show in ("all", "skipped") and frame != NO_FRAME:
        return frame not in confirmed
    return not (units if show == "new" else confirmed)


def _items(bench: Bench, suggester: Suggester, ids: list[str], count: int, explained: int) -> list[Item]:
    """Each sense with its likeliest frames. Evidence takes time, so only the first `explained` get it."""
    senses, names, items = [sense_view(bench, id) for id in ids], suggester.frame_names, []
    for sense, scores in zip(senses, suggester.model.scores(ids) if ids else [], strict=True):
        settled = {decision.frame for decision in sense.decided if decision.verdict != Verdict.SKIPPED}
        settled |= {place.frame for place in sense.placed if place.origin is not Origin.MODEL}
        order = (-scores).argsort().tolist()
        best = (frame for frame in order if names[frame] not in settled and names[frame] in bench.lexicon)
        proposals = [
            proposal(suggester.state.suggestions(frame, [(sense.id, float(scores[frame]), rank)])[0])
            if rank <= explained
            else Proposal(frame=names[frame], score=round(float(scores[frame]), 4))
            for rank, frame in enumerate(islice(best, count), 1)
        ]
        items.append(Item(sense=sense, proposals=proposals))
    return items
