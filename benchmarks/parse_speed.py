"""Time the parsers beside their peers, in one run. Needs a quiet machine, the `all` extra and sv_core_news_md.

Usage: parse_speed.py NEWS.txt[.xz] [--sentences 20000] [--slow-sentences 1000]
NEWS has a sentence a line. The transformers get an evenly spread sample of the same sentences.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from ramverk.files import read_text

SENTENCE = "Polisen grep två män i Malmö i går."


def command(*arguments):
    """Seconds for a whole command, and the megabytes of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "ramverk", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"ramverk {arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def whole_command(label, lines, *options):
    from ramverk.formats import jsonl

    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "news.txt"), Path(folder, "news.jsonl")
        source.write_text("\n\n".join(lines), "utf-8")
        seconds, megabytes = command("parse", source, "-o", output, "--format", "jsonl", *options)
        tokens = sum(len(sentence.tokens) for sentence in jsonl.read_sentences(output))
    print(
        f"{label}: {len(lines) / seconds:.0f} sentences/s, {tokens / seconds:.0f} tokens/s, {megabytes:.0f} MB",
        flush=True,
    )
    return len(lines) / seconds


def warm(model):
    import ramverk

    parser = ramverk.load(model)
    times = []
    for number in range(60):
        start = time.perf_counter()
        parser.parse(SENTENCE.replace("två", str(number)))
        times.append(time.perf_counter() - start)
    print(f"{model}, one sentence, warm: {1000 * statistics.median(times):.1f} ms", flush=True)


def in_process(lines):
    """On the same terms as spaCy below."""
    import ramverk

    parser = ramverk.load()
    start = time.perf_counter()
    tokens = sum(len(sentence.tokens) for sentence in parser.stream(map(ramverk.Sentence, lines)))
    print(
        f"fast, one core, loading and writing not counted: {tokens / (time.perf_counter() - start):.0f} tokens/s"
    )


def bare_encoder(lines):
    """XLM-R base as one would run it: 32-bit, on all cores, in batches sorted by length, loading not counted."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "FacebookAI/xlm-roberta-base"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    lines = sorted(lines, key=len)
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, len(lines), 32):
            model(**tokenizer(lines[first : first + 32], padding=True, return_tensors="pt"))
    rate = len(lines) / (time.perf_counter() - start)
    print(f"XLM-R base, one bare pass, {torch.get_num_threads()} cores: {rate:.1f} sentences/s", flush=True)
    return rate


def spacy_syntax(lines):
    import spacy
    from threadpoolctl import threadpool_limits

    nlp = spacy.load("sv_core_news_md", exclude=["ner"])
    with threadpool_limits(1):
        start = time.perf_counter()
        tokens = sum(map(len, nlp.pipe(lines)))
    print(
        f"spaCy md without NER, one core, loading not counted: {tokens / (time.perf_counter() - start):.0f} tokens/s"
    )


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("news")
    arguments.add_argument("--sentences", type=int, default=20_000)
    arguments.add_argument("--slow-sentences", type=int, default=1000)
    options = arguments.parse_args()
    with read_text(options.news) as stream:
        lines = list(islice(filter(None, map(str.strip, stream)), options.sentences))
    sample = lines[:: max(1, len(lines) // options.slow_sentences)]

    cold = statistics.median(command("parse", "--text", SENTENCE)[0] for _ in range(5))
    print(f"fast, one sentence, cold: {cold:.2f} s", flush=True)
    fast = whole_command("fast, all cores", lines)
    whole_command("fast, one core", lines, "--workers", 1)
    whole_command("accurate, all cores", sample, "--model", "accurate")
    warm("fast")
    in_process(lines[::2])
    spacy_syntax(lines[::2])
    print(f"fast is {fast / bare_encoder(sample):.1f} times as fast as the bare pass")
    warm("accurate")


if __name__ == "__main__":
    main()
