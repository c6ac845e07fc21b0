"""`ramverk evaluate review`."""

from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import evaluate
from ramverk.cli.suggest_options import NetworkOption


@evaluate.command("review")
def evaluate_review(
    gold: Annotated[
        Path,
        typer.Argument(
            metavar="UNITS", help="A framenet. A table's column `split` says train or test; else 67/33."
        ),
    ],
    network: NetworkOption = None,
    every: Annotated[int, typer.Option(min=1, metavar="N", help="Learn after this many decisions.")] = 10,
    swap: Annotated[
        bool, typer.Option("--swap", help="Hide the training units, and know the test units.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="For a random split.")] = 0,
) -> None:
    """Count the decisions that find half of the hidden units, with and without learning from them."""
    from ramverk.experiments.reviewing import decisions_to_find, review
    from ramverk.suggest import evaluation, loading

    split, _ = evaluation.read_split(gold, seed=seed)
    if swap:
        split = split._replace(train=split.test, test=split.train)
    suggester = loading.learner(network)(split.framenet)
    half = (len({(unit.sense, unit.frame) for unit in split.test}) + 1) // 2
    print(
        f"{len(split.train):,} units are known and {len(split.test):,} hidden. Decisions to find {half:,} of them:"
    )
    for name, learn_every in (("without learning", None), (f"learning after every {every}", every)):
        made = decisions_to_find(review(suggester, split.test, learn_every=learn_every), half)
        print(f"{name:26} {made:7,}  ({made - half:,} rejections)", flush=True)
