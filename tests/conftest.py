"""No test sees the user's data or cache folder. Each starts with an empty one of both."""

import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from ramverk.progress import notices

MINIATURE = Path(__file__).parent / "miniature"
REAL_DATA = Path(os.environ["RAMVERK_DATA"]).resolve() if os.environ.get("RAMVERK_DATA") else None

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_configure(config):
    """For fixtures that outlive a test, which `isolated_folders` does not reach."""
    folder = tempfile.TemporaryDirectory(prefix="ramverk-tests-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv("RAMVERK_DATA", f"{folder.name}/data")
    patch.setenv("RAMVERK_CACHE", f"{folder.name}/cache")
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True)
def isolated_folders(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("RAMVERK_DATA", str(folder / "data"))
    monkeypatch.setenv("RAMVERK_CACHE", str(folder / "cache"))


@pytest.fixture(scope="session")
def real_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("real-cache")


@pytest.fixture
def real_data(isolated_folders, real_cache, monkeypatch):
    """The folder that RAMVERK_DATA named when the tests began, as the data folder. It is cached once."""
    if REAL_DATA is None:
        pytest.skip("RAMVERK_DATA is not set")
    monkeypatch.setenv("RAMVERK_DATA", str(REAL_DATA))
    monkeypatch.setenv("RAMVERK_CACHE", str(real_cache))
    return REAL_DATA


@pytest.fixture
def mini_data(isolated_folders):
    """The data folder, with a copy of the miniature SALDO, morphology and SweFN in it."""
    return Path(shutil.copytree(MINIATURE, os.environ["RAMVERK_DATA"], dirs_exist_ok=True))


@pytest.fixture(scope="session")
def mini_saldo():
    from ramverk.formats.saldo import read_saldo

    return read_saldo(MINIATURE / "saldo/saldo.tsv")


@pytest.fixture(scope="session")
def mini_morphology(mini_saldo):
    from ramverk.formats.saldom import read_morphology

    return read_morphology(MINIATURE / "saldo/saldom.tsv", mini_saldo)


@pytest.fixture(scope="session")
def mini_swefn():
    from ramverk.formats.swefn import read_framenet

    return read_framenet(MINIATURE / "swefn/swefn.xml")


@pytest.fixture
def write(tmp_path):
    """`write("a.csv", "text")` makes a file of text or bytes, and gives its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path_factory):
    """`cli("data", "list", stdin="")` runs the command in this process. A traceback fails the test."""
    from ramverk.cli import main

    def run(*arguments, stdin=""):
        folder = tmp_path_factory.mktemp("streams")
        (folder / "stdin").write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        status, level = 0, notices.level
        with ExitStack() as stack:
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setattr(sys, "argv", ["ramverk", *map(str, arguments)])
            patch.setattr(notices, "handlers", [])
            patch.setattr(notices, "propagate", True)
            stack.callback(notices.setLevel, level)
            for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
                patch.setattr(sys, name, stack.enter_context((folder / name).open(mode, encoding="utf-8")))
            try:
                main()
            except SystemExit as stop:
                status = 1 if isinstance(stop.code, str) else stop.code or 0
                if isinstance(stop.code, str):
                    print(stop.code, file=sys.stderr)
        return Outcome(status, *((folder / name).read_bytes().decode() for name in ("stdout", "stderr")))

    return run
