"""The review as files."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from ramverk.resources.reviews import swefn_file
from ramverk.review import exports
from ramverk.workbench.api.views import Current, Name

router = APIRouter(tags=["export"])

_UPLOAD = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


class Summary(BaseModel):
    source: str | None
    added: int
    suggested: int
    removed: int
    frames: int
    examples: int
    notes: list[str]


class Batch(BaseModel):
    batch: str
    updates: int
    notes: list[str]


@router.get("/export")
def summary(bench: Current) -> Summary:
    """What the exported swefn.xml will differ in, and what to check first."""
    source, updates = swefn_file(bench.review.log), exports.updates(bench.review)
    added = [unit for update in updates for unit in update.added]
    return Summary(
        source=str(source) if source else None,
        added=len(added),
        suggested=sum(unit.suggested for unit in added),
        removed=sum(len(exports.taken_out(bench.review, update)) for update in updates),
        frames=sum(update.is_new for update in updates),
        examples=sum(len(update.examples) for update in updates),
        notes=exports.swefn_notes(bench.review, updates),
    )


@router.get("/export/{name}", response_class=Response)
def download(name: Literal["swefn.xml", "decisions.csv", "examples.jsonl"], bench: Current) -> Response:
    if name == "swefn.xml":
        export = exports.swefn(bench.review, swefn_file(bench.review.log))
    else:
        export = (
            exports.decisions(bench.review) if name == "decisions.csv" else exports.examples(bench.review)
        )
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(export.content, headers=headers, media_type="application/octet-stream")


@router.post("/export/karp", openapi_extra=_UPLOAD)
async def karp(
    request: Request,
    bench: Current,
    name: Name = "the Karp export",
    user: Name | None = None,
    resource: Name = exports.KARP_RESOURCE,
    message: Name = exports.KARP_MESSAGE,
) -> Batch:
    """The body is the JSON Lines that `karp-cli entries export` wrote."""
    upload, user = await request.body(), user or bench.person
    content, notes = await run_in_threadpool(
        exports.karp_batch, bench.review, upload, name, resource=resource, user=user, message=message
    )
    return Batch(batch=content.decode(), updates=content.count(b"\n"), notes=notes)
