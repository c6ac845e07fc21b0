"""How fast the suggester learns and answers, beside the published SVMs on LIBLINEAR. Uses every core.

Usage: suggest.py UNITS [--svm-frames N] [--vectors FILE]
Needs RAMVERK_DATA, and the extra `experiments`.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ramverk import suggest, vectors
from ramverk.machine import cores


def seconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def command(*arguments):
    line = [sys.executable, "-m", "ramverk", "suggest", *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))


def whole_lexicon(units, folder):
    """From an empty cache, and then with SALDO and its vectors cached but the lexicon new."""
    output, times = folder / "suggestions.jsonl", []
    for _ in range(2):
        for name in ("units", "model", "shortlists"):
            for file in folder.glob(f"suggest-{name}-*"):
                file.unlink()
        times.append(command("words", "--all", "--top", 100, "--framenet", units, "-o", output))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    rows = output.read_bytes().count(b"\n")
    print(f"learn, and write {rows:,} suggestions: {times[0]:.1f} s from an empty cache, in {peak:.2f} GB")
    print(f"the same with SALDO and its sense vectors cached: {times[1]:.1f} s")
    return times


def queries(units):
    for query in (("words", "Ingestion"), ("frames", "joggingtur")):
        times = [command(*query, "--framenet", units) for _ in range(4)][1:]
        print(f"suggest {' '.join(query)}, repeated, from a cold process: {statistics.median(times):.2f} s")
    suggester = suggest.load(units)
    for name, job, argument in (("words", suggester.words, "Ingestion"), ("frames", suggester.frames, "lag")):
        print(f"{name}, warm: {1000 * statistics.median(seconds(job, argument) for _ in range(9)):.1f} ms")

    def decide_and_rank(found):
        (suggester.accept if found.rank % 2 else suggester.reject)(found.sense, found.frame)
        suggester.words(found.frame)

    times = [1000 * seconds(decide_and_rank, found) for found in suggester.words("Ingestion", top=10)]
    print(f"a decision and the new ranking: {statistics.median(times):.0f} ms, at most {max(times):.0f} ms")


def svms(units, sample, source):
    """Training alone: the features are made beforehand, and no sense is scored."""
    state = suggest.load(units, method="pos+pdc+vectors", vectors=source and vectors.load(source)).state
    frames = [frame for frame in range(len(state.units.frames)) if state.units.members(frame)]
    warm_up, *timed = frames[:: max(len(frames) // sample, 1)] if sample else frames
    state.method.for_frames([warm_up])
    spent = seconds(state.method.for_frames, timed) * len(frames) / len(timed)
    print(f"LIBLINEAR, PoS + PDC + vectors: {spent:.0f} s for {len(frames):,} frames ({len(timed):,} timed)")
    return spent


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("units")
    parser.add_argument("--svm-frames", type=int, help="time about this many frames, and scale up")
    parser.add_argument("--vectors", help="for the SVMs, in place of the bundled 224 dimensions")
    options = parser.parse_args()
    print(f"cores: {cores()}")
    with tempfile.TemporaryDirectory() as name:
        os.environ["RAMVERK_CACHE"] = name
        cold, warm = whole_lexicon(options.units, Path(name))
        queries(options.units)
        published = svms(options.units, options.svm_frames, options.vectors)
    print(f"times faster: {published / cold:.1f} from an empty cache, otherwise {published / warm:.1f}")
