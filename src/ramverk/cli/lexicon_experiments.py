"""`ramverk evaluate suggestions` and `ramverk reproduce lexicon`."""

from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli import suggest_options as options
from ramverk.cli.groups import evaluate
from ramverk.cli.suggest_options import MethodOption, NetworkOption, VectorsOption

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

    from ramverk.errors import InputError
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
