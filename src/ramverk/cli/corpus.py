"""`ramverk search`, `count`, `fillers`, `compare` and `index`."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ramverk.cli.corpus_output import Format, TableOutput
from ramverk.cli.groups import app
from ramverk.errors import InputError
from ramverk.progress import notices

if TYPE_CHECKING:
    from ramverk.corpus.selection import Query

_PANEL = "Ask a parsed corpus"


def _condition(name: str, metavar: str | None, help: str, **settings: Any) -> Any:
    return typer.Option(
        name, metavar=metavar, help=help, rich_help_panel="Conditions (* is any letters)", **settings
    )


Source = Annotated[
    Path, typer.Argument(metavar="CORPUS", help="Parsed output: a file, a folder or an index.")
]
Frames = Annotated[
    list[str] | None, _condition("--frame", "NAME", "This frame, or any of several: Killing,Attack.")
]
Lemma = Annotated[str | None, _condition("--lemma", "WORD", "The target's lemma.")]
Roles = Annotated[list[str] | None, _condition("--role", "NAME[=FILLER]", "Has this role, with this filler.")]
Filler = Annotated[str | None, _condition("--filler", "WORDS", "A role's head lemma, or words in it.")]
Where = Annotated[list[str] | None, _condition("--where", "COLUMN=VALUE", "By metadata, or by document.")]
MinScore = Annotated[
    float | None, _condition("--min-score", "P", "Frames and roles this sure.", min=0, max=1)
]
Negated = Annotated[
    bool | None, _condition("--negated/--not-negated", None, "Only these.", show_default=False)
]
Top = Annotated[
    int | None,
    typer.Option("--top", "--limit", min=0, metavar="N", help="0 is all. 20 on screen; all in a file."),
]
FormatOption = Annotated[
    Format | None, typer.Option(case_sensitive=False, help="By default from -o's suffix.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the table here.")]
Excel = Annotated[bool, typer.Option("--excel", help="CSV for Swedish Excel.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart too: .png, .svg or .pdf.")]


@app.command(rich_help_panel=_PANEL)
def search(
    corpus: Source,
    frame: Frames = None,
    lemma: Lemma = None,
    role: Roles = None,
    filler: Filler = None,
    where: Where = None,
    min_score: MinScore = None,
    negated: Negated = None,
    top: Top = None,
    format: FormatOption = None,
    output: Output = None,
    excel: Excel = False,
) -> None:
    """Show a concordance by frame, role and filler."""
    from ramverk.corpus import display
    from ramverk.corpus.queries import Corpus

    table = TableOutput(output, format, excel, top, corpus)
    with Corpus(corpus) as found:
        answer = found.search(_query(frame, lemma, role, filler, where, min_score, negated), limit=table.top)
    table.write(answer, display.concordance(answer, shutil.get_terminal_size((110, 0)).columns))


@app.command(rich_help_panel=_PANEL)
def count(
    corpus: Source,
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Count for each value of this.")
    ] = None,
    frame: Frames = None,
    lemma: Lemma = None,
    role: Roles = None,
    filler: Filler = None,
    where: Where = None,
    min_score: MinScore = None,
    negated: Negated = None,
    top: Top = None,
    format: FormatOption = None,
    output: Output = None,
    excel: Excel = False,
    plot: Plot = None,
) -> None:
    """Count frames, by any metadata column."""
    from ramverk.corpus.queries import Corpus

    table = TableOutput(output, format, excel, top, corpus)
    with Corpus(corpus) as found:
        answer = found.count(
            _query(frame, lemma, role, filler, where, min_score, negated), by=by or (), top=table.top
        )
    if plot:
        from ramverk.corpus import plots

        plots.save(plots.counts(answer), plot)
    table.write(answer)


@app.command(rich_help_panel=_PANEL)
def fillers(
    corpus: Source,
    of: Annotated[list[str], typer.Argument(metavar="ROLE...", help="Two give pairs, as in Agent Victim.")],
    frame: Frames = None,
    lemma: Lemma = None,
    role: Roles = None,
    where: Where = None,
    min_score: MinScore = None,
    negated: Negated = None,
    top: Top = None,
    format: FormatOption = None,
    output: Output = None,
    excel: Excel = False,
    plot: Plot = None,
) -> None:
    """List the commonest fillers of a role, by lemma."""
    from ramverk.corpus.queries import Corpus

    table = TableOutput(output, format, excel, top, corpus)
    with Corpus(corpus) as found:
        answer = found.fillers(of, _query(frame, lemma, role, None, where, min_score, negated), top=table.top)
    if plot:
        from ramverk.corpus import plots

        plots.save(plots.fillers(answer), plot)
    table.write(answer)


@app.command(rich_help_panel=_PANEL)
def compare(
    corpus: Source,
    other: Annotated[Path | None, typer.Argument(metavar="[OTHER]", help="If not the same corpus.")] = None,
    where: Where = None,
    against: Annotated[
        list[str] | None, _condition("--against", "COLUMN=VALUE", "--where for side B.")
    ] = None,
    frame: Frames = None,
    min_score: MinScore = None,
    min_count: Annotated[int, typer.Option(min=1, metavar="N", help="On both sides together.")] = 5,
    top: Top = None,
    format: FormatOption = None,
    output: Output = None,
    excel: Excel = False,
    plot: Plot = None,
) -> None:
    """Find the frames that mark one corpus, or one part of it, against another."""
    from ramverk.corpus.queries import Corpus

    if other is None and not (where and against):
        raise InputError("Name a second corpus, or two parts of this one with --where and --against.")
    table = TableOutput(output, format, excel, top, corpus, other)
    sides = (corpus, where), (other or corpus, against or where)
    queries = [_query(frame, None, None, None, conditions, min_score, None) for _, conditions in sides]
    with Corpus(corpus) as first, Corpus(other or corpus) as second:
        answer = first.compare(second, *queries, min_count=min_count, top=table.top)
    a, b = (" ".join([str(path)] * bool(other) + (conditions or [])) for path, conditions in sides)
    notices.info("A is %s, and B is %s.", a, b)
    if plot:
        from ramverk.corpus import plots

        plots.save(plots.comparison(answer, (a, b)), plot)
    table.write(answer)


@app.command(rich_help_panel=_PANEL)
def index(
    sources: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Parsed files or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.duckdb")],
) -> None:
    """Save an index, to keep, share or query in SQL. The other commands make their own if given none."""
    from ramverk.corpus.index import SUFFIX, build

    if output.suffix.lower() != SUFFIX:
        raise InputError.at(output, None, f"the name of an index must end in {SUFFIX}.")
    build(sources, output)


def _query(
    frames: list[str] | None,
    lemma: str | None,
    roles: list[str] | None,
    filler: str | None,
    where: list[str] | None,
    min_score: float | None,
    negated: bool | None,
) -> "Query":
    from ramverk.corpus.selection import Query, pairs

    filled: list[tuple[str | None, str | None]] = [role.partition("=")[::2] for role in roles or ()]
    if filler:  # it belongs to the role that is named without one, if there is such a role
        bare = next((pair for pair in filled if not pair[1]), (None, None))
        filled = [*(pair for pair in filled if pair != bare), (bare[0], filler)]
    return Query(
        frames=frames or (),
        lemma=lemma,
        roles=filled,
        where=pairs(where or ()),
        min_score=min_score,
        negated=negated,
    )
