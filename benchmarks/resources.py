"""How fast the lexicons open and answer, and how well compounds are split. Needs RAMVERK_DATA."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ramverk.resources import bundled, installed


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def official_size_swefn(path: Path, senses: list[str]) -> Path:
    """Berkeley's frames with 39,212 arbitrary units."""
    frames, units = bundled.frames()[:1195], senses[1:39_213]
    entries = []
    for number, frame in enumerate(frames):
        feats = [("LU", sense.replace("&", "&amp;")) for sense in units[number :: len(frames)]]
        feats += [("coreElement", element.name) for element in frame.elements]
        body = "".join(f'<feat att="{name}" val="{value}"/>' for name, value in feats)
        entries.append(f'<LexicalEntry><Sense id="swefn--{frame.name}">{body}</Sense></LexicalEntry>')
    path.write_text(f"<Lexicon>{''.join(entries)}</Lexicon>", "utf-8")
    return path


def main(folder: str) -> None:
    os.environ["RAMVERK_CACHE"] = folder

    def opening(name: str, job: Callable[[], object]) -> None:
        print(f"{name}: first read {seconds(job):.2f} s, from the cache {seconds(job):.3f} s")

    opening("SALDO", installed.saldo)
    opening("morphology", installed.morphology)
    saldo, morphology, swefn = installed.saldo(), installed.morphology(), installed.swefn(examples=True)
    large = official_size_swefn(Path(folder, "swefn.xml"), saldo.ids)
    opening("SweFN of the official size, without examples", lambda: installed.read_swefn(large))

    sentences = [example.words for example in swefn.examples()]
    words = sorted({word for sentence in sentences for word in sentence})
    for name, look_up, items in (
        ("analyses of a word type", morphology.analyses, words),
        ("multiwords of a sentence", morphology.multiwords, sentences),
        ("compounds of an unlisted word", morphology.compounds, [w for w in words if w not in morphology]),
    ):
        spent = seconds(lambda look_up=look_up, items=items: sum(map(len, map(look_up, items))))
        print(f"{name}: {spent / len(items) * 1e6:.1f} µs")

    # A word that ends in its primary descriptor and begins with a secondary one is a compound of the two.
    compounds = [
        (sense.word, head)
        for sense in saldo
        if sense.secondaries
        and " " not in sense.word
        and sense.word.islower()
        and sense.word.endswith(head := saldo.words[saldo.index[sense.primary]])
        and 0 < len(head) < len(sense.word) - 2
        and sense.word.startswith(saldo.words[saldo.index[sense.secondaries[0]]][:3])
    ]
    sample = random.Random(1).sample(compounds, 2000)
    right = sum(
        [split.lemmas[-1] for split in morphology.compounds(word, listed=True)[:1]] == [head]
        for word, head in sample
    )
    print(
        f"head of the first split is SALDO's primary descriptor: {right / len(sample):.1%} of {len(sample)}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(scratch)
