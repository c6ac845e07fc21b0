import json
import os
import runpy
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from ramverk.corpus import inputs, work
from ramverk.parse import parser

STAND_IN = Path(__file__).with_name("stand_in.py")
BATCH = 4000


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work.parser_for.cache_clear()
    yield
    work.parser_for.cache_clear()


@pytest.fixture
def stand_in(monkeypatch):
    """The stand-in model, and small batches. Gives the path of its script."""
    monkeypatch.setattr(parser, "load", runpy.run_path(str(STAND_IN))["load"])
    monkeypatch.setattr(inputs, "BATCH_CHARACTERS", BATCH)
    monkeypatch.setattr("ramverk.corpus.job.default_count", lambda parsing: 1)
    return STAND_IN


@pytest.fixture
def parse(cli, stand_in):
    """Parse with the stand-in, expect success, and give the decoded lines."""

    def run(*arguments, **streams):
        status, out, err = cli("parse", "--format", "jsonl", *arguments, **streams)
        assert status == 0, err
        return [json.loads(line) for line in out.split("\n") if line]

    return run


@pytest.fixture
def long_text():
    return "".join(
        f"Sedan {n} har stormen drabbat kusten. Många båtar sjönk i hamn {n}.\n" for n in range(2500)
    )


@pytest.fixture
def launch():
    """Start the command with the stand-in, or another program, in a process group that ends with the test."""
    started = []

    def start(*arguments, program=(sys.executable, STAND_IN), **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"BATCH": str(BATCH)}
        command = [*program, *map(str, arguments)]
        started.append(subprocess.Popen(command, env=environment, start_new_session=True, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait
