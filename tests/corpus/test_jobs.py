import json
import os
import random
import resource
import shutil
import signal
import sys
import threading
from pathlib import Path

import psutil
import pytest

PARTIAL = Path("out.jsonl.partial")
COMMAND = ("parse", "-o", "out.jsonl")


@pytest.fixture
def unbroken(cli, stand_in, long_text):
    return cli("parse", "--format", "jsonl", stdin=long_text).out.encode()


@pytest.fixture
def under_way(launch, long_text, wait_until):
    """A job that has finished some batches, and waits for the rest of its input."""

    def start(*options):
        job = launch(*COMMAND, *options)
        job.stdin.write(long_text.encode()[:150_000])
        job.stdin.flush()
        wait_until(
            lambda: (PARTIAL / "journal").exists() and (PARTIAL / "journal").read_bytes().count(b"\n") > 5
        )
        return job

    return start


def assert_resumes(cli, text, expected):
    assert not Path("out.jsonl").exists()
    status, _, err = cli(*COMMAND, stdin=text)
    assert status == 0 and "Resuming after" in err, err
    assert Path("out.jsonl").read_bytes() == expected
    assert not PARTIAL.exists()


def test_workers_give_the_same_bytes(launch, long_text, unbroken):
    assert launch("parse", "--format", "jsonl", "--workers", 3).communicate(long_text.encode()) == (
        unbroken,
        b"",
    )


def test_workers_that_load_the_real_model_themselves_give_the_same_bytes(cli, write, long_text, monkeypatch):
    monkeypatch.setattr("ramverk.corpus.inputs.BATCH_CHARACTERS", 500)
    monkeypatch.setattr("threading.active_count", lambda: 2)
    command = "parse", write("a.txt", long_text[:1500]), "--format", "jsonl", "--workers"
    spawned = cli(*command, 2)
    assert spawned.out.count("\n") > 40
    assert spawned == cli(*command, 1)


def test_a_killed_job_leaves_no_workers_and_resumes(cli, under_way, long_text, unbroken):
    job = under_way("--workers", 2)
    assert len(psutil.Process(job.pid).children()) == 2
    job.kill()
    job.stderr.read()  # it ends when the last worker has
    assert_resumes(cli, long_text, unbroken)


def test_ctrl_c_ends_cleanly_and_resumes(cli, under_way, long_text, unbroken):
    job = under_way("--workers", 2)
    assert "being written by another" in cli(*COMMAND, stdin=long_text).err
    os.killpg(job.pid, signal.SIGINT)
    assert job.stderr.read() == b"Stopped. To go on from out.jsonl.partial, run the same command again.\n"
    assert job.wait() == 130
    assert_resumes(cli, long_text, unbroken)


def test_a_dead_worker_is_reported(cli, under_way, long_text, unbroken):
    job = under_way("--workers", 2)
    psutil.Process(job.pid).children()[0].kill()
    _, err = job.communicate(long_text.encode()[150_000:])
    assert job.returncode == 1 and b"A worker process died" in err and b"Traceback" not in err
    assert_resumes(cli, long_text, unbroken)


def test_a_full_disk_and_any_damage_to_what_was_left(cli, launch, long_text, unbroken, tmp_path):
    limit = len(unbroken) // 2
    job = launch(*COMMAND, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    _, err = job.communicate(long_text.encode())
    assert job.returncode == 1 and b"out.jsonl: File too large" in err
    left = shutil.copytree(PARTIAL, tmp_path / "left")
    chance = random.Random(1)
    for name in ("output", "journal"):
        for is_cut in (True, False):
            Path("out.jsonl").unlink(missing_ok=True)
            shutil.copytree(left, PARTIAL, dirs_exist_ok=True)
            content = (left / name).read_bytes()
            place = chance.randrange(len(content) // 4, len(content) // 2)
            (PARTIAL / name).write_bytes(content[:place] + (b"" if is_cut else b"\0" + content[place + 1 :]))
            assert_resumes(cli, long_text, unbroken)


def test_work_is_kept_when_a_bad_line_is_mended_but_not_when_settings_change(cli, stand_in, long_text):
    good = "".join(json.dumps({"text": line}) + "\n" for line in long_text.splitlines()[:300])
    assert cli(*COMMAND, stdin=good + "{").status == 1
    assert_resumes(cli, good, cli("parse", "--format", "jsonl", stdin=good).out.encode())
    assert cli(*COMMAND, stdin=good + "{").status == 1
    assert "Resuming" not in cli(*COMMAND, "--min-score", 0.6, stdin=good).err
    assert b"Victim" not in Path("out.jsonl").read_bytes()


def test_a_closed_pipe_ends_quietly(launch, write, long_text):
    job = launch("parse", write("a.txt", long_text), "--workers", 2)
    assert job.stdout.readline().startswith(b"Sedan 0")
    job.stdout.close()
    assert (job.stderr.read(), job.wait()) == (b"", 0)


def test_a_dask_cluster_that_loses_a_worker(
    launch, stand_in, under_way, wait_until, long_text, unbroken, cli, write
):
    from distributed import Client

    quiet = {"program": (sys.executable, "-m", "dask"), "stdout": None, "stderr": None}
    local = (
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "s.json",
    )
    launch("scheduler", *local, "--port", 0, **quiet)
    workers = [
        launch("worker", *local, "--no-nanny", "--nthreads", 1, "--preload", stand_in, **quiet)
        for _ in range(2)
    ]
    with Client(scheduler_file="s.json", set_as_default=False, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
        address = client.scheduler.address
    job = under_way("--scheduler", address)
    workers[0].send_signal(signal.SIGSTOP)  # so that it dies with batches in hand
    killing = threading.Timer(1, workers[0].kill)
    killing.start()
    _, err = job.communicate(long_text.encode()[150_000:], timeout=120)
    killing.join()
    assert job.returncode == 0, err
    assert Path("out.jsonl").read_bytes() == unbroken

    write(Path(os.environ["RAMVERK_DATA"], "swefn/swefn.xml"), "only here").parent.parent.rename("other-data")
    os.environ["RAMVERK_DATA"] = "other-data"
    assert "another ramverk, model or lexicon" in cli("parse", "--text", "Hej.", "--scheduler", address).err
