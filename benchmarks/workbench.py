"""How fast the workbench starts and answers, over HTTP, with 50,000 logged decisions. Needs RAMVERK_DATA.

Further arguments go to `ramverk serve`, such as `--corpus FILE`.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from ramverk.resources import installed
from ramverk.resources.reviews import open_review
from ramverk.review.records import Verdict
from ramverk.review.review import Choice

DECISIONS = 50_000
ROUNDS = 100
LONG_TEXT = "Polisen grep två män i Malmö i går, men de släpptes redan samma kväll. " * 7000
rng = random.Random(1)


def fill_log(path: Path) -> None:
    """Half accept a model label or a likely frame; the others reject or skip an arbitrary one."""
    review = open_review(path, create=True)
    frames = [frame.name for frame in review.lexicon.frames()]
    choices = []
    for sense in rng.sample(review.saldo.ids[1:], DECISIONS):
        verdict = rng.choices(list(Verdict), [5, 4, 1])[0]
        units = review.lexicon.placed(sense) if verdict == Verdict.ACCEPTED else []
        choices.append(
            Choice(sense, units[0].frame if units else rng.choice(frames), verdict, 0, 0.5, "benchmark")
        )
    for first in range(0, DECISIONS, 100):
        review.decide("benchmark", choices[first : first + 100])
    review.log.close()
    print(
        f"{len(review.saldo):,} senses, {len(review.lexicon.base.units()):,} units, {DECISIONS:,} decisions"
    )


class Client:
    def __init__(self, address: str) -> None:
        self.address, self.opener = address, build_opener(ProxyHandler({}))
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    def call(self, label: str, path: str, body: Any = None, **query: Any) -> Any:
        content = body and json.dumps(body).encode()
        request = Request(
            f"{self.address}{path}?{urlencode(query)}", content, {"Content-Type": "application/json"}
        )
        start = time.perf_counter()
        answer = self.opener.open(request).read()
        self.times[label].append(time.perf_counter() - start)
        return json.loads(answer) if path.startswith("api/") and label != "long parse" else answer

    def report(self, title: str) -> None:
        print(f"\n{title:44} {'median':>7} {'95th':>7}")
        for label, times in self.times.items():
            if len(times) > 1:
                high = statistics.quantiles(times, n=20, method="inclusive")[-1]
                print(
                    f"{label:36} {len(times):5} × {statistics.median(times) * 1000:4.0f} ms {high * 1000:4.0f} ms"
                )
        self.times.clear()


@contextmanager
def serving(database: Path) -> Iterator[Client]:
    command = [
        sys.executable,
        "-m",
        "ramverk",
        "serve",
        "--db",
        database,
        "--port",
        "0",
        "--no-browser",
        *sys.argv[1:],
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield Client(
                next(found[1] for line in server.stderr if (found := re.search(r"is at (\S+)", line)))
            )
        finally:
            server.terminate()


def work(client: Client, frames: list[str], senses: list[str]) -> None:
    """A look around, and two decisions in quick succession."""
    frame, sense = rng.choice(frames), rng.choice(senses)
    client.call("search", "api/search", q=sense[: rng.randint(1, 8)])
    client.call("list of frames", "api/frames")
    client.call("frame page", f"api/frames/{frame}")
    client.call("sense page", "api/sense", id=sense)
    client.call("likely frames of a sense", "api/sense/frames", id=sense)
    client.call("corpus sentences", "api/sense/sentences", id=sense, count=4)
    client.call("history", "api/actions")
    client.call("queue of words without a frame", "api/queue/unframed", count=14)
    queue = client.call("queue of a frame", "api/queue", frame=frame, count=14)
    for item, verdict in zip(queue["items"], ("accepted", "rejected"), strict=False):
        decision = {"sense": item["sense"]["id"], "revision": item["sense"]["revision"], "frame": frame}
        decision |= {"verdict": verdict, "score": item["proposals"][0]["score"], "model": queue["model"]}
        client.call("decision", "api/decisions", {"decisions": [decision]})
    client.call("queue, having learnt from them", "api/queue", frame=frame, count=14)


def main(database: Path) -> None:
    fill_log(database)
    senses = installed.saldo().ids[1:]
    with serving(database) as client:  # fills the caches
        client.call("", "api/queue", frame="Arrest")
    start = time.perf_counter()
    with serving(database) as client:
        client.call("", "")
        frames = [frame["name"] for frame in client.call("", "api/frames")]
        print(f"warm start: first page, with the list of frames, {time.perf_counter() - start:.1f} s")
        client.call("", "api/queue", frame="Arrest")
        print(f"            first queue {time.perf_counter() - start:.1f} s")
        client.call("", "api/parse", {"text": "Hon gav inte upp."})
        print(f"            first parse {time.perf_counter() - start:.1f} s")
        client.times.clear()
        for _ in range(ROUNDS):
            work(client, frames, senses)
        client.report("alone")
        with ThreadPoolExecutor() as pool:
            parse = pool.submit(client.call, "long parse", "api/parse", {"text": LONG_TEXT})
            for _ in range(ROUNDS):
                if not parse.done():
                    work(client, frames, senses)
            parse.result()
        client.report(f"while {len(LONG_TEXT):,} characters are parsed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "review.db"))
