"""The formats that need one writer to see every sentence: brat numbers its annotations, and swefn.xml sorts."""

import filecmp
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path, PurePosixPath

import msgspec

from ramverk.annotation import NOT_ELEMENTS, Sentence
from ramverk.errors import InputError
from ramverk.formats import brat, jsonl
from ramverk.formats.text_input import open_input


def sentences_of(outputs: Iterable[bytes]) -> Iterator[Sentence]:
    return (jsonl_sentence(line) for output in outputs for line in output.splitlines())


_decode_sentence = msgspec.json.Decoder(Sentence).decode


def jsonl_sentence(line: bytes | str) -> Sentence:
    """Five times as fast as `jsonl.from_record`, since it neither checks spans nor keeps unknown fields."""
    try:
        return _decode_sentence(line)
    except msgspec.ValidationError:
        return jsonl.from_record(msgspec.json.decode(line))


def swefn_xml(sentences: Iterable[Sentence], losses: Counter[str]) -> bytes:
    from ramverk.formats import swefn_writer
    from ramverk.resources import installed

    return swefn_writer.to_xml(sentences, installed.framenet(), losses)


def brat_annotations(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    """With no text beside them, they point into the source."""
    standoff = brat.Standoff(for_source=True)
    for number, (_, own) in enumerate(groupby(sentences, lambda sentence: sentence.document)):
        if number:
            raise InputError("For several documents, brat needs their texts beside it. Give -o a folder.")
        yield from (standoff.add(sentence)[1].encode() for sentence in own)


class BratOutput:
    """A folder with a pair of files for each document or, if the name has a suffix, one pair for them all."""

    def __init__(self, path: Path, inputs: Sequence[Path], *, is_parsing: bool) -> None:
        self._path, self._is_folder = path, path.is_dir() or not path.suffix
        self._text = path.with_suffix(".txt")
        self._for_source = False
        if self._is_folder:
            if path.exists() and (not path.is_dir() or any(path.iterdir())):
                raise InputError.at(path, None, "is not empty, and may hold corrections. Name a new folder.")
        elif self._text == path:
            raise InputError.at(path, None, "is the name of brat's text. Give -o a .ann file or a folder.")
        elif self._text.exists():
            is_input = any(file.is_file() and self._text.samefile(file) for file in inputs)
            self._for_source = is_input and is_parsing and len(inputs) == 1 and _is_plain_utf8(self._text)
            if not self._for_source and (is_input or not path.exists()):
                raise InputError.at(self._text, None, "would be overwritten by brat's text. Change -o.")

    def write(self, sentences: Iterable[Sentence], draft: Path) -> None:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        if self._for_source:
            with (draft / "all.ann").open("wb") as annotations:
                annotations.writelines(brat_annotations(sentences))
        elif not self._is_folder:
            _write_pair(sentences, draft, "all", set())
        else:
            frames: set[str] = set()
            for number, (document, own) in enumerate(groupby(sentences, lambda found: found.document), 1):
                name = re.sub(r"[^\w-]", "_", PurePosixPath(document or "").name.replace(".txt", ""))[:60]
                is_taken = not name or (draft / f"{name}.ann").exists()
                _write_pair(own, draft, f"{name or 'text'}.{number}" if is_taken else name, frames)
            (draft / brat.CONFIGURATION).write_text(_configuration(frames), "utf-8")

    def publish(self, draft: Path) -> None:
        if self._is_folder:
            if self._path.is_dir():
                self._path.rmdir()
            draft.replace(self._path)
            return
        if not self._for_source:
            if self._text.exists() and not filecmp.cmp(self._text, draft / "all.txt", shallow=False):
                raise InputError.at(self._text, None, "holds another text. Move it, or change -o.")
            (draft / "all.txt").replace(self._text)
        (draft / "all.ann").replace(self._path)


def _is_plain_utf8(path: Path) -> bool:
    """brat reads nothing else, and counts a byte-order mark as a character."""
    with open_input(path, str(path)) as source:
        return source.encoding.startswith("utf-8") and not source.head.startswith("\ufeff".encode())


def _write_pair(sentences: Iterable[Sentence], folder: Path, name: str, used: set[str]) -> None:
    """`used` gets the names of the frames, and of the roles as `Frame<tab>Role`."""
    standoff = brat.Standoff()
    with (folder / f"{name}.txt").open("wb") as text, (folder / f"{name}.ann").open("wb") as annotations:
        for sentence in sentences:
            written, lines = standoff.add(sentence)
            text.write(written.encode())
            annotations.write(lines.encode())
            for found in sentence.frames:
                used.add(found.frame)
                used.update([f"{found.frame}\t{role.name}" for role in found.roles])
        text.write(b"\n")


def _configuration(used: set[str]) -> str:
    """Every frame is offered, since a correction may need any."""
    from ramverk.resources import installed

    frames: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for frame in installed.framenet().frames():
        frames[frame.name] = dict.fromkeys([*(element.name for element in frame.elements), *NOT_ELEMENTS])
    for name, _, role in (entry.partition("\t") for entry in sorted(used)):
        frames[name].update({role: None} if role else {})
    return brat.configuration(frames)
