"""A user's file or pipe, opened once: its beginning tells its format, and is then read again with the rest."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, BinaryIO

from ramverk.errors import InputError
from ramverk.files import StrPath, read_bytes
from ramverk.progress import notices

LONGEST_LINE = 100_000_000
_HEAD = 1 << 16
_ENCODINGS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}
"""What Swedish Excel and Notepad save, the likeliest first."""
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_MISREAD_VOWEL = re.compile("Ã[¥¤¶…„–]|[a-z][ŒŠš†„][a-z]")
"""How å, ä and ö come out when damaged UTF-8, Mac Roman or a DOS code page is taken for Windows-1252."""
_CONTROLS = re.compile("[\0-\x06\x0e-\x19]")
_REMEDY = "Save it as UTF-8, or name its encoding with --encoding."


class TextInput:
    def __init__(
        self, stream: BinaryIO, name: str, encoding: str | None = None, remedy: str = _REMEDY
    ) -> None:
        self._remedy = remedy
        self.name, self._stream, self._named_encoding = name, stream, encoding
        self.head = stream.read(_HEAD)
        while self.head[-1:] > b"\x7f" and len(self.head) < 2 * _HEAD and (more := stream.read(2)):
            self.head += more  # up to the end of a character

    @cached_property
    def encoding(self) -> str:
        if self._named_encoding:
            return self._named_encoding
        from charset_normalizer import from_bytes

        matches = from_bytes(
            self.head, cp_isolation=list(_ENCODINGS), threshold=1000, preemptive_behaviour=False
        )
        possible = {name for match in matches for name in match.could_be_from_charset}
        encoding = next((_ENCODINGS[name] for name in _ENCODINGS if name in possible), "utf-8-sig")
        text = self.head.decode(encoding, "replace")
        if "\0" in text or len(_CONTROLS.findall(text)) > 2 + len(text) / 100:
            raise InputError.at(self.name, None, "is binary, not text. Save its text as UTF-8.")
        if encoding == "cp1252":
            if found := _MISREAD_VOWEL.search(text):
                line = text.count("\n", 0, found.start()) + 1
                raise InputError.at(
                    self.name, line, f"the file is neither UTF-8 nor Windows-1252. {self._remedy}"
                )
            notices.info("%s is read as Windows-1252.", self.name)
        return encoding

    @cached_property
    def beginning(self) -> str:
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff")

    def bytes(self) -> BinaryIO:
        return io.BufferedReader(_Rejoined(self.head, self._stream), _HEAD)

    def lines(self, *, in_parts: bool = False) -> Iterator[str]:
        """Each with its line end as written. With `in_parts`, a long line comes a little at a time."""
        stream = io.TextIOWrapper(self.bytes(), self.encoding, "surrogateescape", newline="")
        number, limit = 1, _HEAD if in_parts else LONGEST_LINE
        try:
            while line := stream.readline(limit):
                if _UNDECODED.search(line):
                    raise UnicodeError
                if len(line) == LONGEST_LINE:
                    raise InputError.at(self.name, number, f"has over {LONGEST_LINE:,} characters. Split it.")
                yield line
                number += line[-1] in "\r\n"
        except UnicodeError as error:
            name = self.encoding.upper().removesuffix("-SIG")
            raise InputError.at(self.name, number, f"is not {name} text. {self._remedy}") from error

    def position(self) -> int:
        """How far the file on disk, which may be compressed, has been read. A pipe gives 0."""
        with suppress(OSError, ValueError):
            return os.lseek(self._stream.fileno(), 0, os.SEEK_CUR)
        return 0


@contextmanager
def open_input(path: StrPath, name: str, encoding: str | None = None) -> Iterator[TextInput]:
    with read_bytes(path) as stream:
        yield TextInput(stream, name, encoding)


@contextmanager
def open_lines(path: StrPath) -> Iterator[Iterator[str]]:
    """For a file whose encoding the user has no option to name."""
    with read_bytes(path) as stream:
        yield TextInput(stream, os.fspath(path), remedy="Save it as UTF-8.").lines()


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(content)] = content
        return len(content)
