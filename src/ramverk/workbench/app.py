"""The pages and the JSON API as one ASGI application."""

import mimetypes
from collections.abc import Collection
from concurrent.futures.process import BrokenProcessPool
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from ramverk.errors import NotFoundError, RamverkError
from ramverk.review.log import StorageError
from ramverk.review.records import ConflictError
from ramverk.workbench.api import actions, exports, frames, parse, queues, senses
from ramverk.workbench.bench import Bench
from ramverk.workbench.guard import Guard

ASSETS = Path(__file__).parent / "assets"
_STATUSES: dict[type, int] = {NotFoundError: 404, ConflictError: 409, StorageError: 503}
_DESCRIPTION = """Spans are half-open ranges of code points. An error is `{"detail": "cause and remedy"}`.

A change names the `revision` of its subject that the caller last saw. If there is a later one,
the answer is 409 and nothing is saved."""


def create_app(bench: Bench, *, token: str | None = None, hosts: Collection[str] = ()) -> FastAPI:
    """`hosts` are names that it answers to, besides loopback."""
    app = FastAPIOffline(
        title="ramverk workbench",
        version=version("ramverk"),
        description=_DESCRIPTION,
        redoc_url=None,
        favicon_url="/assets/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.bench = bench
    app.add_middleware(Guard, token=token, hosts=hosts)
    for kind in (RamverkError, RequestValidationError, BrokenProcessPool):
        app.add_exception_handler(kind, _explained)
    documented = [Depends(HTTPBearer(auto_error=False))] if token else []  # the guard does the checking
    for module in (parse, frames, senses, queues, actions, exports):
        app.include_router(module.router, prefix="/api", dependencies=documented)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and then no module loads
    app.mount("/assets", StaticFiles(directory=ASSETS))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(ASSETS / "index.html")

    return app


async def _explained(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:] or first["loc"]))
        status, detail = 422, f"{place}: {first['msg']}."
    elif isinstance(error, BrokenProcessPool):
        status, detail = (
            503,
            "The parser stopped, perhaps for lack of memory. Try again, with a shorter text.",
        )
    else:
        status, detail = _STATUSES.get(type(error), 422), str(error)
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
