"""`ramverk serve`."""

import getpass
import sys
from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import app
from ramverk.errors import needs_extra

DatabaseOption = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The review database; by default review.db in your data folder."
    ),
]
_SHARING = "Sharing"


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container may run as a user with no name
        return "unknown"


@app.command()
def serve(
    db: DatabaseOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="A file or folder to take example sentences from. May be repeated."
        ),
    ] = None,
    framenet: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Review this alone, not the installed lexicons. The database remembers it."
        ),
    ] = None,
    berkeley: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Berkeley FrameNet, for its definitions and relations."),
    ] = None,
    model: Annotated[str, typer.Option(help="The parser: fast, accurate or a folder.")] = "fast",
    person: Annotated[str | None, typer.Option(help="Who decides; by default your login name.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser, if this is a terminal.")] = True,
    host: Annotated[
        str,
        typer.Option(
            help="The address to listen on. Any but loopback needs a token.", rich_help_panel=_SHARING
        ),
    ] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="RAMVERK_TOKEN", help="The access token.", rich_help_panel=_SHARING)
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A host name to answer to. May be repeated.", rich_help_panel=_SHARING
        ),
    ] = None,
) -> None:
    """Open the workbench, where a lexicographer reviews suggestions and annotates examples."""
    with needs_extra("workbench"):
        from ramverk.workbench import server
    from ramverk.parse.parser import model_folder
    from ramverk.resources import installed
    from ramverk.resources.reviews import open_review
    from ramverk.review.log import default_path
    from ramverk.workbench.bench import Bench
    from ramverk.workbench.concordance import Concordance

    hosts = allow_host or []
    model_folder(model)
    with server.listen(host, port, token=token, hosts=hosts) as listener:
        concordance = Concordance(corpus) if corpus else None
        english = installed.read_framenet(berkeley) if berkeley else None
        review = open_review(db or default_path(), create=True, framenet=framenet)
        bench = Bench(
            review, person=person or login_name(), model=model, concordance=concordance, berkeley=english
        )
        server.serve(bench, listener, token=token, hosts=hosts, open_browser=browser and sys.stdout.isatty())
