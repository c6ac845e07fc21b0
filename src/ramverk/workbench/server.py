"""Listening for the browser."""

import signal
import socket
import threading
import webbrowser
from collections.abc import Collection
from contextlib import suppress

import uvicorn

from ramverk.errors import InputError, RamverkError
from ramverk.progress import notices
from ramverk.workbench.app import create_app
from ramverk.workbench.bench import Bench
from ramverk.workbench.guard import is_loopback

SHORTEST_TOKEN = 16


def listen(host: str, port: int, *, token: str | None, hosts: Collection[str] = ()) -> socket.socket:
    """Anything but loopback needs a token, and so does a further host name, which a proxy would bring."""
    if not token and (hosts or not is_loopback(host)):
        raise InputError(
            f"Other machines could reach the workbench at {' or '.join(hosts) or host}. "
            f"Set RAMVERK_TOKEN to an access token of at least {SHORTEST_TOKEN} characters, or keep to 127.0.0.1."
        )
    if token and not (len(token) >= SHORTEST_TOKEN and all("!" <= letter <= "~" for letter in token)):
        raise InputError(
            f"The access token must be at least {SHORTEST_TOKEN} ASCII characters, with no spaces."
        )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener


def serve(
    bench: Bench, listener: socket.socket, *, token: str | None, hosts: Collection[str], open_browser: bool
) -> None:
    """Until interrupted."""
    host, port = listener.getsockname()[:2]
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
    names = [*hosts, *([] if is_loopback(host) else [socket.gethostname()])]
    app = create_app(bench, token=token, hosts=names)
    threading.Thread(target=_warm_up, args=[bench], daemon=True).start()
    notices.info(
        "The workbench is at %s (Ctrl+C stops it). Decisions are kept in %s.", address, bench.review.log.path
    )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    config = uvicorn.Config(
        app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it ends as tidily as by Ctrl+C
    try:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    finally:
        bench.close()


def _warm_up(bench: Bench) -> None:
    try:
        bench.warm_up()
    except RamverkError as error:
        notices.warning("%s", error)
