"""`ramverk data`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from ramverk.cli.groups import data
from ramverk.errors import NotFoundError
from ramverk.progress import notices


@data.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="saldo, saldom or swefn. All if none is named."),
    ] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Download from this folder instead of Språkbanken.")
    ] = None,
) -> None:
    """Download SALDO, its morphology and SweFN (330 MB in all)."""
    from ramverk.resources import installer
    from ramverk.resources.catalogue import RESOURCES

    known = {resource.name: resource for resource in RESOURCES}
    wanted = dict.fromkeys(name.lower() for name in names or known)
    for name in wanted:
        if name not in known:
            raise NotFoundError(f"There is no resource {name!r}. Choose among {', '.join(known)}.")
    for resource in map(known.__getitem__, wanted):
        notices.info("Fetching %s (%s).", resource.title, resource.licence)
        notices.info("Installed %s.", installer.fetch(resource, mirror=mirror))


@data.command()
def add(files: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Install SALDO, its morphology or swefn.xml from a file, plain or compressed."""
    from ramverk.resources import installer

    for file in files:
        notices.info("Installed %s.", installer.add(file))


@data.command("list")
def list_resources() -> None:
    """Show what is installed, where it came from, and whether it has changed since."""
    from ramverk.resources import cache, installer
    from ramverk.resources.catalogue import RESOURCES, data_folder

    print(f"Data folder:  {data_folder()}\nCache folder: {cache.folder()}")
    for resource in RESOURCES:
        print(f"\n{resource.name}: {resource.title} ({resource.licence})")
        if (path := resource.path()) is None:
            print(f"  not installed; run: ramverk data fetch {resource.name}")
            continue
        checksum = installer.checksum(path)
        print(f"  {path} ({path.stat().st_size / 1e6:.1f} MB)\n  sha256 {checksum}")
        if receipt := installer.receipt(resource):
            changed = "" if receipt.sha256 == checksum else ", and changed since"
            print(f"  from {receipt.source} on {receipt.installed[:10]}{changed}")


@data.command()
def check(file: Path) -> None:
    """Read SALDO, its morphology or swefn.xml without installing it, and list every flaw."""
    from ramverk.resources import installed, installer

    notices.setLevel(logging.DEBUG)
    resource = installer.identify(file)
    installed.parse(resource, file, examples=True)
    print(f"{file} can be used as {resource.title}.")
