"""`ramverk train vectors` and `ramverk evaluate vectors`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import evaluate, train
from ramverk.errors import InputError
from ramverk.progress import notices
from ramverk.vectors.choices import LARGEST, CorpusFormat, Method


@train.command("vectors")
def train_vectors(
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS...", help="Files or folders of text, CoNLL-U or Språkbanken XML."),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="word2vec text, or binary if it ends in .bin; `paths` for Brown clusters."
        ),
    ],
    method: Annotated[Method, typer.Option(metavar="NAME", help=f"{', '.join(Method)}.")] = Method.SKIP_GRAM,
    dimensions: Annotated[
        int | None,
        typer.Option(min=2, max=LARGEST, help="Or clusters. 256 for skipgram and cbow, else 1024."),
    ] = None,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out rarer words.")] = 5,
    window: Annotated[
        int | None, typer.Option(min=1, max=100, help="Words on each side: 2 for ri-pos, else 5.")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="For skipgram and cbow.")] = 5,
    workers: Annotated[
        int, typer.Option(min=1, max=256, help="For skipgram and cbow. With several, runs differ a little.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 1,
    lemmas: Annotated[bool, typer.Option(help="Lemmatise, and split the compounds that SALDO lacks.")] = True,
    format: Annotated[CorpusFormat | None, typer.Option(help="Told from each file unless given.")] = None,
) -> None:
    """Train word vectors or Brown clusters on a corpus."""
    from ramverk.resources.corpora import read_corpus
    from ramverk.vectors import save, training
    from ramverk.vectors.training.sources import corpus_files

    files = corpus_files(sources)
    _check_output(output, files)
    training.require(method)
    corpus = read_corpus(files, format=format, lemmas=lemmas)
    kept = corpus.vocabulary_size(min_count)
    share = corpus.counts[:kept].sum() / len(corpus)
    notices.info(
        f"{len(corpus):,} tokens. The {kept:,} words seen {min_count} times or more are {share:.1%}."
    )
    result = training.train(
        corpus,
        method,
        dimensions=dimensions,
        min_count=min_count,
        window=window,
        epochs=epochs,
        workers=workers,
        seed=seed,
    )
    save(result, output)
    unit = "clusters" if method == Method.BROWN else "dimensions"
    notices.info("Wrote %s: %s.", output, f"{len(result):,} words, {result.dimensions:,} {unit}")


def _check_output(output: Path, sources: list[Path]) -> None:
    """Before training, which may take hours."""
    if str(output) == "-" or (output.exists() and not output.is_file()):
        raise InputError.at(output, None, "is not a file. Give -o the name of one, such as vectors.bin.")
    if output.resolve() in map(Path.resolve, sources):
        raise InputError.at(output, None, "is part of the corpus. Write to another place.")
    folder = next(parent for parent in output.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError.at(output, None, f"cannot be written in {folder}. Write to another place.")


@evaluate.command("vectors")
def evaluate_vectors(
    gold: Annotated[
        list[Path], typer.Argument(metavar="GOLD...", help="SuperSim or SweSAT files, or a folder of them.")
    ],
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--vectors",
            metavar="FILE",
            help="Vectors, clusters, a spaCy pipeline, or `bundled` (the default). Repeat to compare.",
        ),
    ] = None,
    lemmas: Annotated[
        bool,
        typer.Option(help="Look for a missing word by its lemma or compound parts, if saldom is installed."),
    ] = True,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Measure word vectors or clusters against people's judgements of word meaning."""
    from ramverk import vectors
    from ramverk.formats.table import to_csv
    from ramverk.resources import bundled, installed
    from ramverk.vectors import evaluation

    tests = {path: evaluation.read_test(path) for path in evaluation.gold_files(gold)}
    morphology = installed.morphology() if lemmas and sources else None
    if lemmas and sources and morphology is None:
        notices.info("Words are looked up as they stand. To try their lemmas, run: ramverk data fetch saldom")
    rows = []
    for source in sources or ["bundled"]:
        loaded = bundled.vectors() if source == "bundled" else vectors.load(source, morphology=morphology)
        rows += [(source, path.name, *test(loaded)) for path, test in tests.items()]
    columns = ("vectors", "test", *evaluation.Score._fields)
    if as_csv:
        print(to_csv(rows, columns), end="")
        return
    cells = [(*row[:3], f"{row[3]:.3f}", str(row[4]), f"{row[5]:.1%}") for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    for line in [columns, *cells]:
        print("  ".join(map("{:{}{}}".format, line, "<<<>>>", widths)))
