"""Putting resources in the data folder. A file takes its place only once it has been read without error."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from ramverk.errors import InputError
from ramverk.files import COMPRESSED_SUFFIXES, StrPath, replacing, write_bytes
from ramverk.formats import markup
from ramverk.formats.saldom import LEMGRAM
from ramverk.formats.swefn import refuse_version_2
from ramverk.lexicon.saldo import is_sense_id
from ramverk.progress import notices
from ramverk.resources import installed
from ramverk.resources.catalogue import MORPHOLOGY, SALDO, SWEFN, Resource, data_folder
from ramverk.resources.download import DownloadError, download


@dataclass(frozen=True)
class Receipt:
    """Where an installed file came from. The files have no versions, so the checksum stands for one."""

    source: str
    sha256: str
    installed: str
    format_version: int = 1


def fetch(resource: Resource, *, mirror: str | None = None) -> Path:
    """Download from Språkbanken, or from the address of a folder that holds a file of the same name."""
    url = f"{mirror.rstrip('/')}/{resource.url.rpartition('/')[2]}" if mirror else resource.url
    try:
        return _install(resource, ".xml", url, lambda path: download(url, path, resource.title))
    except (DownloadError, _UnreadableError) as error:
        raise DownloadError(
            f"{error} Nothing of {resource.title} was changed. Run `ramverk data fetch {resource.name}` "
            "again, or get the file another way and run `ramverk data add FILE`."
        ) from error


def add(path: StrPath) -> Path:
    """Install a copy of a file, as the resource that its content shows it to be."""
    file, resource = Path(path), identify(path)
    compression = file.suffix.lower() if file.suffix.lower() in COMPRESSED_SUFFIXES else ""
    suffix = (".xml" if markup.is_xml(file) else ".tsv") + compression
    return _install(resource, suffix, str(file.resolve()), lambda copy: shutil.copyfile(file, copy))


def identify(path: StrPath) -> Resource:
    refuse_version_2(path)
    head = markup.head(path)
    if head.startswith("<"):
        for sign, resource in (
            ("<WordForm", MORPHOLOGY),
            ("<wf>", MORPHOLOGY),
            ("swefn--", SWEFN),
            ("<Sense", SALDO),
        ):
            if sign in head and "<LexicalEntry" in head:
                return resource
    for cells in (line.split("\t") for line in head.splitlines()):
        if len(cells) >= 6 and is_sense_id(cells[0]):
            return SALDO
        if len(cells) >= 3 and LEMGRAM.fullmatch(cells[1]):
            return MORPHOLOGY
    problem = "is not SALDO, its morphology or swefn.xml. Give one of them, plain or as .gz, .xz or .bz2."
    raise InputError.at(path, None, problem)


def receipt(resource: Resource) -> Receipt | None:
    """None for a file that was put in the data folder by other means."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_receipt_path(resource).read_bytes(), type=Receipt)
    return None


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class _UnreadableError(InputError):
    """The file came whole, but its reader refused it."""


@dataclass(frozen=True)
class _Copy(os.PathLike[str]):
    """A temporary file that messages call by the name of its source."""

    path: Path
    source: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.source


def _install(resource: Resource, suffix: str, source: str, write: Callable[[Path], object]) -> Path:
    final = data_folder() / f"{resource.stem}{suffix}"
    if not os.access(next(filter(Path.exists, final.absolute().parents)), os.W_OK):
        raise InputError.at(
            data_folder(), None, "is read-only. Set RAMVERK_DATA to a folder you can write to."
        )
    with replacing(final) as temporary:
        write(temporary)
        try:
            parsed = installed.parse(resource, _Copy(temporary, source))
        except InputError as error:
            raise _UnreadableError(str(error)) from error
        new = Receipt(source, checksum(temporary), datetime.now(UTC).isoformat(timespec="seconds"))
        _keep_users_files(resource, new)
    for other in resource.places():
        if other != final:
            other.unlink(missing_ok=True)
    write_bytes(_receipt_path(resource), msgspec.json.format(msgspec.json.encode(new)) + b"\n")
    installed.stored(resource, final, parsed=parsed)
    return final


def _keep_users_files(resource: Resource, new: Receipt) -> None:
    """A file that the user put in the data folder, or edited there, may be the only copy."""
    replaceable = {known.sha256 for known in (receipt(resource), new) if known}
    for path in filter(Path.is_file, resource.places()):
        if (digest := checksum(path)) not in replaceable:
            kept = path.with_name(f"kept-{digest[:8]}-{path.name}")
            shutil.copy2(path, kept)
            notices.info("Your earlier %s is kept as %s.", path.name, kept)


def _receipt_path(resource: Resource) -> Path:
    return data_folder() / f"{resource.stem}.receipt.json"
