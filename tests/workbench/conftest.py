"""A workbench on the miniature lexicons alone, and a real browser to use it with."""

import shutil
import threading
import time
from contextlib import contextmanager

import pytest

from ramverk.resources.reviews import open_review

CORPUS = """Polisen häktade 😀 två män i Malmö. Rätten häktade killen i går.
Hon gav inte upp. Han gav henne boken, och gick upp.
Barnen mumsar på ett äpple. <img src=x onerror=alert(1)> mumsade han.
Hästen tuggade länge. Hästen tuggade länge.
"""


@pytest.fixture
def swefn(mini_data):
    return mini_data / "swefn/swefn.xml"


@pytest.fixture
def database(tmp_path):
    return tmp_path / "review.db"


@pytest.fixture
def review(swefn, database):
    review = open_review(database, create=True, framenet=swefn)
    with review.log:
        yield review


@pytest.fixture
def bench(review, write):
    pytest.importorskip("fastapi_offline")
    from ramverk.workbench.bench import Bench
    from ramverk.workbench.concordance import Concordance

    bench = Bench(review, person="anna", concordance=Concordance([write("corpus.txt", CORPUS)]))
    yield bench
    bench.close()


@pytest.fixture
def client(bench):
    from fastapi.testclient import TestClient

    from ramverk.workbench.app import create_app

    with TestClient(create_app(bench), base_url="http://localhost:8000") as client:
        yield client


@pytest.fixture
def served(bench):
    """`with served(token=...) as address` runs the workbench on loopback."""
    import uvicorn

    from ramverk.workbench.app import create_app
    from ramverk.workbench.server import listen

    @contextmanager
    def serve(token=None):
        with listen("127.0.0.1", 0, token=token) as listener:
            server = uvicorn.Server(
                uvicorn.Config(create_app(bench, token=token), log_config=None, ws="none")
            )
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                while thread.is_alive() and not server.started:
                    time.sleep(0.01)
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
            finally:
                server.should_exit = True
                thread.join()

    return serve


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def width():
    return 1280


@pytest.fixture
def token():
    return None


@pytest.fixture
def page(chromium, served, width, token):
    """A script error, a blocked resource or a request to anywhere else fails the test."""
    with (
        served(token) as address,
        chromium.new_context(base_url=address, viewport={"width": width, "height": 800}) as context,
    ):
        faults = []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda message: "Content Security" in message.text and faults.append(message.text)
        )
        context.on("request", lambda r: r.url.startswith((address, "blob:", "data:")) or faults.append(r.url))
        yield context.new_page()
        assert faults == []
