"""Speed and memory of `ramverk parse` and of searching its output. Linux only.

    python benchmarks/corpus.py speed|formats|memory|search|cluster TEXT [--model NAME] [--size N]

TEXT is running Swedish text, plain or compressed. It is repeated if it is too short.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import psutil

from ramverk.files import read_text
from ramverk.formats import jsonl
from ramverk.sentences import split_lines

RAMVERK = (sys.executable, "-m", "ramverk")
WITH_STAND_IN = (sys.executable, str(Path(__file__).parents[1].resolve() / "tests/corpus/stand_in.py"))
TOKENS_A_WORD = 1.1


def speed(text, model, size):
    """The whole command, start-up included, from a text file to JSON Lines."""
    write_sample(text, size or 20_000)
    cold = sorted(
        run(*RAMVERK, "parse", "--model", model, "--text", "Hon gav inte upp.")[0] for _ in range(5)
    )
    print(f"one sentence from cold: {cold[2]:.2f} s (median of 5)")
    for workers in ([], ["--workers", "1"]):
        report(
            " ".join(workers) or "all cores",
            *run(*RAMVERK, "parse", "a.txt", "-o", "a.jsonl", "--model", model, *workers),
        )


def cluster(text, model, size):
    from distributed import LocalCluster

    write_sample(text, size or 20_000)
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as running:
        command = (
            "parse",
            "a.txt",
            "-o",
            "a.jsonl",
            "--model",
            model,
            "--scheduler",
            running.scheduler_address,
        )
        report("two Dask workers (memory is the client's)", *run(*RAMVERK, *command))


def memory(text, model, size):
    """With a stand-in for the model, whose own caches have fixed sizes."""
    for tokens in (1_000_000, size or 20_000_000):
        with Path("a.txt").open("w", encoding="utf-8") as sample:
            words = 0
            for line in endless_lines(text):
                sample.write(line)
                if (words := words + len(line.split())) * TOKENS_A_WORD > tokens:
                    break
        seconds, peak, workers_peak = run(*WITH_STAND_IN, "parse", "a.txt", "-o", "a.jsonl", "--workers", "2")
        print(
            f"{tokens:,} tokens: {seconds:.0f} s, parent {peak:.0f} MB, largest worker {workers_peak:.0f} MB"
        )


def search(text, model, size):
    """The same parsed sentences over and over, under new ids, documents and years."""
    write_sample(text, 3000)
    run(*RAMVERK, "parse", "a.txt", "-o", "a.jsonl", "--model", model)
    tails = [
        line[line.index(b'"start"') :] for line in Path("a.jsonl").read_bytes().splitlines(keepends=True)
    ]
    with Path("big.jsonl").open("wb") as big:
        for n, tail in enumerate(islice(cycle(tails), size or 1_000_000)):
            big.write(b'{"id":"s%d","document":"d%d","year":"%d",%s' % (n, n // 40, 1994 + n // 33_334, tail))
    seconds, peak, _ = run(*RAMVERK, "index", "big.jsonl", "-o", "big.duckdb")
    on_disk = Path("big.duckdb").stat().st_size / 1e6
    print(f"index {n + 1:,} sentences: {seconds:.0f} s, {peak:.0f} MB of memory, {on_disk:.0f} MB on disk")
    for question in (
        "search --frame Causation",
        "search --frame Causation --role Actor,Cause --filler regering",
        "search --filler barn",
        "search --filler *politik",
        "search --frame Statement --where year=2001",
        "fillers Speaker --frame Statement",
        "count --by year",
        "compare --where year=19* --against year=20*",
    ):
        name, *options = question.split()
        print(f"{question}: {run(*RAMVERK, name, 'big.duckdb', *options)[0]:.2f} s")


def formats(text, model, size):
    """In CPU time on one core. The model is timed once, and its answers are replayed for each format."""
    from ramverk.corpus import work
    from ramverk.corpus.inputs import Inputs
    from ramverk.corpus.job import Job
    from ramverk.corpus.readers import Reading
    from ramverk.parse.parser import Parser

    sentences = write_sample(text, size or 5000)
    parser = work.parser_for(work.Parsing(model=model))
    parsed = []
    in_model = cpu_seconds(lambda: parsed.extend(parser.stream(sentences)))
    found = {"".join(sentence.text.split()): sentence for sentence in parsed}

    class Replay:
        version = parser.model.version

        def annotate(self, sentences, given, min_score):
            return [known.frames if (known := found.get("".join(s.text.split()))) else [] for s in sentences]

    def cost(source, output):
        job = Job(inputs=Inputs([source], Reading()), parsing=work.Parsing(), output=Path(output), workers=1)
        return cpu_seconds(job.run)

    work.parser_for = lambda parsing: Parser(Replay())
    work.Parsing.fingerprint = lambda self: ""
    sources = write_sources(sentences)
    tokens = sum(len(sentence.tokens) for sentence in sentences)
    plain = min(cost("a.txt", "out.jsonl") for _ in range(3))
    print(f"{tokens:,} tokens; model {in_model:.2f} s; text to JSON Lines {plain:.2f} s")
    outputs = ["jsonl.gz", "jsonl.xz", "jsonl.bz2", "csv", "conllu", "ann", "html", "txt"]
    for source, output in [(name, "out.jsonl") for name in sources] + [
        ("a.txt", f"{n}.{s}") for n, s in enumerate(outputs)
    ]:
        seconds = min(cost(source, output) for _ in range(2))
        print(
            f"{source.partition('.')[2]} to {output.partition('.')[2]}: {(in_model + plain) / (in_model + seconds):.0%}"
        )
    for source in ["a.txt", *sources]:
        seconds = cpu_seconds(lambda source=source: list(Inputs([source], Reading()).batches()))
        print(f"the parent alone cuts {source.partition('.')[2]} at {tokens / seconds:,.0f} tokens/s")


def write_sources(sentences):
    """The sample in every input format. Its tags are placeholders, as many as a real export has."""
    import lzma

    import openpyxl

    Path("a.txt.xz").write_bytes(lzma.compress(Path("a.txt").read_bytes()))
    jsonl.write_sentences(sentences, "a.jsonl")
    rows = [("id", "year", "party", "text"), *((n, 1994, "S", s.text) for n, s in enumerate(sentences))]
    with Path("a.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows(rows)
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("a.xlsx")
    with (
        Path("a.conllu").open("w", encoding="utf-8") as conllu,
        Path("a.xml").open("w", encoding="utf-8") as xml,
    ):
        xml.write('<corpus><text title="T" year="1994">')
        for sentence in sentences:
            conllu.write(f"# sent_id = {sentence.id}\n# text = {' '.join(sentence.text.split())}\n")
            xml.write(f"<sentence id={quoteattr(sentence.id)}>")
            for n, word in enumerate(("".join(word.split()) for word in sentence.words), 1):
                conllu.write(f"{n}\t{word}\t{word}\tNOUN\tNN\tCase=Nom|Number=Sing\t{n - 1}\tobj\t_\t_\n")
                sets = {
                    "lemma": f"|{word}|",
                    "lex": f"|{word}..nn.1|",
                    "sense": f"|{word}..1:0.8|{word}..2:0.2|",
                }
                tags = " ".join(f"{name}={quoteattr(value)}" for name, value in sets.items())
                xml.write(f'<w pos="NN" msd="NN.UTR.SIN.IND.NOM" {tags} prefix="|" suffix="|" ref="{n}" ')
                xml.write(f'dephead="{n - 1}" deprel="OO">{escape(word)}</w>\n')
            conllu.write("\n")
            xml.write("</sentence>\n")
        xml.write("</text></corpus>\n")
    return ["a.txt.xz", "a.csv", "a.xlsx", "a.jsonl", "a.conllu", "a.xml"]


def endless_lines(text):
    while True:
        with read_text(text) as lines:
            yield from lines


def write_sample(text, size):
    """The text's first sentences, as a.txt."""
    sentences = list(islice(split_lines(endless_lines(text)), size))
    letters = islice(chain.from_iterable(endless_lines(text)), sentences[-1].start + len(sentences[-1].text))
    Path("a.txt").write_text("".join(letters), "utf-8")
    return sentences


def cpu_seconds(action):
    began = time.process_time()
    action()
    return time.process_time() - began


def run(*command):
    """Seconds, and the peak resident megabytes of the process and of its largest child."""
    began, peaks = time.perf_counter(), {}
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        try:
            for member in (process, *process.children()):
                peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss / 1e6)
        except psutil.NoSuchProcess:
            pass
        try:
            if process.wait(0.25):
                sys.exit(f"This failed: {' '.join(command)}")
            return time.perf_counter() - began, peaks.pop(process.pid, 0), max(peaks.values(), default=0)
        except psutil.TimeoutExpired:
            continue


def report(name, seconds, peak, workers_peak):
    sizes = [len(sentence.tokens) for sentence in jsonl.read_sentences("a.jsonl")]
    rates = f"{len(sizes) / seconds:,.0f} sentences/s, {sum(sizes) / seconds:,.0f} tokens/s"
    print(f"{name}: {len(sizes):,} sentences in {seconds:.1f} s; {rates}")
    print(f"  parent {peak:.0f} MB, largest worker {workers_peak:.0f} MB")
    hours, output = (
        1e9 * TOKENS_A_WORD / sum(sizes) * seconds / 3600,
        Path("a.jsonl").stat().st_size / sum(sizes),
    )
    print(f"  a billion words at this rate: {hours:.1f} hours, {output * TOKENS_A_WORD:.0f} GB of JSON Lines")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (speed, formats, memory, search, cluster)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("measure", choices=measures)
    options.add_argument("text", type=lambda name: Path(name).resolve())
    options.add_argument("--model", default="fast", help="fast, accurate or an absolute path")
    options.add_argument("--size", type=int, help="sentences; for memory, tokens")
    arguments = options.parse_args()
    if data := os.environ.get("RAMVERK_DATA"):
        os.environ["RAMVERK_DATA"] = str(Path(data).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measures[arguments.measure](arguments.text, arguments.model, arguments.size)
