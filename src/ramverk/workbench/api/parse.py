"""Frames and roles in text."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from ramverk.formats import jsonl
from ramverk.parse.parser import DEFAULT_MIN_SCORE
from ramverk.workbench.api.views import LONGEST_EXAMPLE, Current, Name, Score

router = APIRouter(tags=["parse"])

LONGEST_TEXT = 500_000


class Text(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_TEXT, examples=["Hon gav inte upp."])]
    min_score: Score = DEFAULT_MIN_SCORE


class Target(BaseModel):
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_EXAMPLE)]
    frame: Name
    target: Annotated[list[tuple[int, int]], Field(max_length=20)]


class Status(BaseModel):
    person: str
    database: str
    model: str
    min_score: float
    has_saldo: bool
    has_corpus: bool
    last_action: int


@router.post("/parse", response_model=list[dict[str, Any]])
async def parse(body: Text, bench: Current) -> Response:
    """The sentences of a text, as `ramverk parse --format jsonl` gives them with the reviewed lexicon."""
    found = await asyncio.wrap_future(bench.parser.parse(body.text, body.min_score))
    return Response(found, media_type="application/json")


@router.post("/draft", response_model=dict[str, Any])
async def draft(body: Target, bench: Current) -> Response:
    """One sentence, with the roles that the parser finds for a given target and frame."""
    instance = {"frame": bench.lexicon.frame(body.frame).name, "target": body.target}
    sentence = jsonl.from_record({"text": body.text, "frames": [instance]})
    return Response(await asyncio.wrap_future(bench.parser.draft(sentence)), media_type="application/json")


@router.get("/status")
def status(bench: Current) -> Status:
    """What the workbench was started with."""
    return Status(
        person=bench.person,
        database=str(bench.review.log.path),
        model=bench.model,
        min_score=DEFAULT_MIN_SCORE,
        has_saldo=bench.review.saldo is not None,
        has_corpus=bench.concordance is not None,
        last_action=bench.lexicon.version,
    )
