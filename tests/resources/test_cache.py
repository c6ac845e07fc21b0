import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ramverk.resources import cache


@pytest.fixture
def source(write):
    return write("source", "abc")


@pytest.fixture
def builds():
    return []


@pytest.fixture
def load(source, builds):
    def build():
        builds.append(1)
        return {"bytes": np.array([list(source.read_bytes())] * 2).T, "empty": np.zeros(0)}

    return lambda **options: cache.cached("t", [source], build, dict[str, np.ndarray], **options)["bytes"][
        :, 0
    ].tolist()


def test_it_builds_once_for_each_version(load, builds):
    assert load() == load() == load(version=2) == list(b"abc")
    assert len(builds) == 2


def test_it_notices_a_source_of_the_same_size_and_date(load, source):
    load()
    before = source.stat()
    while source.stat().st_ctime_ns == before.st_ctime_ns:
        source.write_text("xyz")
        os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load() == list(b"xyz")
    assert len(list(cache.folder().iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:64] + b"?" + b[65:]])
def test_a_damaged_file_is_rebuilt(load, builds, damage):
    load()
    [file] = cache.folder().iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert load() == load() == list(b"abc")
    assert len(builds) == 2


def test_an_unwritable_folder_costs_only_time(load, source, monkeypatch, caplog):
    monkeypatch.setenv("RAMVERK_CACHE", str(source / "below a file"))
    assert load() == list(b"abc")
    assert "RAMVERK_CACHE" in caplog.text


def test_writers_and_readers_may_race(load):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: load(version=n % 3), range(30))) == [list(b"abc")] * 30
    assert len(list(cache.folder().iterdir())) == 1
