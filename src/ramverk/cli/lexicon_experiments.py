"""`ramverk evaluate suggestions` and `ramverk reproduce lexicon`."""

from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli import suggest_options as options
from ramverk.cli.groups import evaluate, reproduce
from ramverk.cli.suggest_options import MethodOption, NetworkOption, VectorsOption
from ramverk.errors import InputError
from ramverk.progress import notices
from ramverk.vectors.choices import LARGEST, Method

SeedOption = Annotated[int, typer.Option(min=0, help="For a random split.")]
_CONFUSIONS_SHOWN = 8


@evaluate.command("suggestions")
def evaluate_suggestions(
    gold: Annotated[
        Path,
        typer.Argument(
            metavar="UNITS", help="A framenet. A table's column `split` says train or test; else 67/33."
        ),
    ],
    network: NetworkOption = None,
    method: MethodOption = "stacked",
    vectors: VectorsOption = None,
    folds: Annotated[
        int | None, typer.Option(min=2, max=100, help="Cross-validate within the training units instead.")
    ] = None,
    model_labelled: Annotated[
        bool, typer.Option("--model-labelled", help="Learn from the model-labelled lexicon too.")
    ] = False,
    skip: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Do not test on the senses of this framenet.")
    ] = None,
    seed: SeedOption = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every frame's AP.")] = False,
) -> None:
    """Measure a suggester on units that it has not learnt from."""
    from collections import Counter

    import msgspec

    from ramverk.resources import installed
    from ramverk.suggest import evaluation, loading

    split, is_given = evaluation.read_split(gold, seed=seed)
    splits, protocol = [split], "the table's own split" if is_given else "a random 67/33 split"
    if folds:
        splits = [
            evaluation.random_split(split.train, split.frames, seed=seed, fold=n, folds=folds)
            for n in range(folds)
        ]
        protocol = f"{folds} folds of the training units"
    seen = {unit.sense for unit in installed.read_framenet(skip).units()} if skip else set()
    splits = [part._replace(test=[unit for unit in part.test if unit.sense not in seen]) for part in splits]
    if not all(part.train and part.test for part in splits):
        raise InputError.at(gold, None, "has too few units left to learn from and test on.")
    learn = loading.learner(
        network, method=method, vectors=options.load_vectors(vectors), model_labelled=model_labelled
    )
    outcomes = [evaluation.Outcome.of(learn(part.framenet), part) for part in splits]
    figures, means = evaluation.summary(outcomes), evaluation.means(outcomes)
    confusions = sum((outcome.confusions() for outcome in outcomes), Counter()).most_common(_CONFUSIONS_SHOWN)
    senses, frames = (
        sum(len(o.scores) for o in outcomes),
        len({f for o in outcomes for f in o.average_precisions}),
    )
    if as_json:
        result = {"method": method, "protocol": protocol, "model_labelled": model_labelled, "senses": senses}
        measured = {name: figure._asdict() for name, figure in figures.items()} | means
        print(
            msgspec.json.encode(result | measured | {"AP": [o.average_precisions for o in outcomes]}).decode()
        )
        return
    print(f"{method}{', with the model-labelled lexicon' * model_labelled}, on {gold}: {protocol}")
    print(f"{senses:,} test senses; MAP over {frames} frames with {evaluation.LEAST_UNITS}+ training units\n")
    for name, figure in figures.items():
        print(f"{name:18} {figure.value:.3f}  (95%: {figure.low:.3f} to {figure.high:.3f})")
    for name, value in means.items():
        print(f"{name:18} {value:.3f}")
    print("\nCommonest errors (right frame, first suggestion):" * bool(confusions))
    for (right, given), count in confusions:
        print(f"{count:>4}  {right}, {given}")


@reproduce.command("lexicon")
def reproduce_lexicon(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="For the results and plots.")
    ],
    framenet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The installed SweFN by default.")
    ] = None,
    network: NetworkOption = None,
    earlier: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="An older version of the framenet, for the field test."),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="To train vectors on; corpus/ in the data folder by default. May be repeated.",
        ),
    ] = None,
    train: Annotated[bool, typer.Option(help="Train vectors and clusters. That is most of the time.")] = True,
    vectors: Annotated[
        list[str] | None,
        typer.Option(
            metavar="METHOD=FILE", help="For the tables, such as skipgram=vectors.bin. May be repeated."
        ),
    ] = None,
    dimensions: Annotated[
        list[int] | None,
        typer.Option(
            min=2,
            max=LARGEST,
            metavar="N",
            help="A size to train. May be repeated; the tables take the largest.",
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="For word2vec.")] = 1,
    seed: SeedOption = 0,
) -> None:
    """Lexicon expansion, as in Johansson (2021)."""
    from ramverk.experiments.lexicon import reproduction
    from ramverk.experiments.lexicon.representations import Representations
    from ramverk.resources import installed
    from ramverk.resources.catalogue import SALDO, SWEFN, data_folder
    from ramverk.vectors.training.sources import corpus_files

    if (units := framenet or SWEFN.path()) is None:
        raise installed.missing(SWEFN)
    if (senses := network or SALDO.path()) is None:
        raise installed.missing(SALDO)
    folders = corpus or [path for path in [data_folder() / "corpus"] if path.is_dir() and not network]
    files = corpus_files(folders) if train and folders else []
    representations = Representations(
        dict(map(_method_and_file, vectors or ())), files, dimensions or (), epochs
    )
    print(reproduction.reproduce(output, units, senses, representations, earlier=earlier, seed=seed), end="")
    notices.info("Wrote results.csv, report.md, the tables and the plots to %s.", output)


def _method_and_file(text: str) -> tuple[Method, Path]:
    method, _, file = text.partition("=")
    if method.lower() not in list(Method) or not file:
        raise InputError(f"--vectors takes METHOD=FILE, not {text!r}. The methods are {', '.join(Method)}.")
    if not (path := Path(file).expanduser()).exists():
        raise InputError.at(path, None, "does not exist. Make it with: ramverk train vectors")
    return Method(method.lower()), path
