"""The resources that users install, and where they lie in the data folder."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ramverk.files import COMPRESSED_SUFFIXES

_ARCHIVE = "https://svn.spraakbanken.gu.se/sb-arkiv/pub/lmf"


def data_folder() -> Path:
    return Path(os.environ.get("RAMVERK_DATA") or platformdirs.user_data_dir("ramverk")).expanduser()


@dataclass(frozen=True)
class Resource:
    name: str
    title: str
    url: str
    stem: str
    """Its place in the data folder, less the suffixes."""
    suffixes: tuple[str, ...] = (".xml", ".tsv")
    licence: str = "CC BY 4.0, Språkbanken Text"

    def places(self) -> list[Path]:
        """Where it may lie, in order of preference."""
        return [
            data_folder() / f"{self.stem}{suffix}{compression}"
            for suffix in self.suffixes
            for compression in ("", *COMPRESSED_SUFFIXES)
        ]

    def path(self) -> Path | None:
        """The installed file, if there is one."""
        return next(filter(Path.is_file, self.places()), None)


SALDO = Resource("saldo", "SALDO", f"{_ARCHIVE}/saldo/saldo.xml", "saldo/saldo")
MORPHOLOGY = Resource("saldom", "SALDO's morphology", f"{_ARCHIVE}/saldom/saldom.xml", "saldo/saldom")
SWEFN = Resource("swefn", "Swedish FrameNet", f"{_ARCHIVE}/swefn/swefn.xml", "swefn/swefn", (".xml",))
RESOURCES = (SALDO, MORPHOLOGY, SWEFN)
