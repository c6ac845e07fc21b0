"""Downloads: the one place where ramverk uses the network."""

import http.client
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from ramverk.errors import InputError, RamverkError
from ramverk.progress import progress_bar

LARGEST = 2_000_000_000
PATIENCE_SECONDS = 60


class DownloadError(RamverkError):
    """A file that could not be had whole."""


def download(url: str, path: Path, description: str) -> None:
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{url} is not a web address. Install a file with: ramverk data add FILE")
    with path.open("wb") as file:
        file.writelines(_chunks(url, description))


def _chunks(url: str, description: str) -> Iterator[bytes]:
    """Apart from the writing, so that a full disk is not blamed on the network."""
    received = 0
    try:
        request = urllib.request.Request(url, headers={"User-Agent": "ramverk"})
        with urllib.request.urlopen(request, timeout=PATIENCE_SECONDS) as response:
            expected = response.length or 0
            with progress_bar(description, expected or None) as advance:
                while chunk := response.read(1 << 18):
                    if not received and chunk.lstrip().lower().startswith((b"<!doctype html", b"<html")):
                        raise DownloadError(f"{url} gave a web page instead of the file.")
                    received += len(chunk)
                    if max(received, expected) > LARGEST:
                        raise DownloadError(f"{url} is larger than {LARGEST:,} bytes.")
                    advance(len(chunk))
                    yield chunk
    except urllib.error.HTTPError as error:
        error.close()
        raise DownloadError(f"{url} answered {error.code} {error.reason}.") from error
    except urllib.error.URLError as error:
        raise DownloadError(f"{url} cannot be reached ({error.reason}). Check the network.") from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError(f"The download of {url} broke off ({error}).") from error
    if received < expected:
        raise DownloadError(f"The download of {url} was cut after {received:,} of {expected:,} bytes.")
