"""What a request must be to reach the application, and what a browser may do with the answer."""

import ipaddress
import secrets
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 4_000_000
LARGEST_UPLOAD = 100_000_000
UPLOAD_PATH = "/api/export/karp"

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
_DOCS_POLICY = (
    f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("::1", "localhost", "0.0.0.0", "127.0.0.1.example.org")]
    [True, True, False, False]
    """
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Guard:
    """A token guards the API. The pages hold no data, and are open so that they can ask for it."""

    def __init__(self, app: ASGIApp, *, token: str | None = None, hosts: Collection[str] = ()) -> None:
        self._app, self._token, self._hosts = app, token, {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path, received = scope["path"], 0
        limit = LARGEST_UPLOAD if path == UPLOAD_PATH else LARGEST_REQUEST

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Content-Security-Policy"] = _DOCS_POLICY if path == "/docs" else _POLICY
                headers["Cache-Control"] = "no-store" if path.startswith("/api/") else "no-cache"
            await send(message)

        refusal = self._refusal(Headers(scope=scope), path, limit)
        app = (
            JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            if refusal
            else self._app
        )
        await app(scope, counted, with_headers)

    def _refusal(self, headers: Headers, path: str, limit: int) -> HTTPException | None:
        host = headers.get("host", "").lower()
        name = (host if host.endswith("]") else host.rsplit(":", 1)[0]).strip("[]")
        # Another site's name can be pointed at this machine, but an address is what it seems.
        if not (is_loopback(name) or name in self._hosts or (self._token and _address(name))):
            return HTTPException(403, "The workbench does not answer to this host name. See --allow-host.")
        is_api = path.startswith("/api/")
        is_foreign = headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        )
        if is_foreign or (is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return HTTPException(403, "The workbench does not answer requests from other sites.")
        given = headers.get("authorization", "").encode()
        if is_api and self._token and not secrets.compare_digest(given, f"Bearer {self._token}".encode()):
            return HTTPException(401, "The workbench needs its access token.", {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        return _too_large(limit) if length.isdecimal() and int(length) > limit else None


def _too_large(limit: int) -> HTTPException:
    return HTTPException(
        413, f"The request is over the limit of {limit // 1_000_000} MB. Use the command line."
    )


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
