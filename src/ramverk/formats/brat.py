"""brat standoff: a text with a sentence a line, and a .ann file with an event for each frame."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import read_text
from ramverk.formats.offsets import moved
from ramverk.tokens import tokenize

CONFIGURATION = "annotation.conf"
_WIDEST_GAP = 10_000
_BREAKS = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")
_NOT_IN_NAMES = re.compile(r"[^\w-]")
_NO_FRAME = "Target"


class _Note(msgspec.Struct, omit_defaults=True):
    """What an event's note says of its frame. `roles` has the score, coreness and head by name."""

    frame: str = ""
    score: float | None = None
    lemma: str | None = None
    sense: str | None = None
    merged: bool = False
    roles: dict[str, tuple[float | None, bool | None, str | None]] = {}
    parser: str | None = None


class Standoff:
    """Lays sentences out one after another. Each stands at its `start` if it can, so that the offsets hold for
    the source too. With `for_source`, only they count, and spans part at the source's line breaks as brat needs."""

    def __init__(self, *, for_source: bool = False) -> None:
        self._for_source = for_source
        self._length = self._spans = self._events = 0

    def add(self, sentence: Sentence) -> tuple[str, str]:
        """What to append to the text, and to the annotations."""
        gap = (sentence.start or 0) - self._length
        least = 1 if self._length else 0
        if not (least <= gap <= _WIDEST_GAP or (self._for_source and sentence.start is not None)):
            gap = least
        offset = self._length + gap
        self._length = offset + len(sentence.text)
        text, lines = _BREAKS.sub(" ", sentence.text), []

        def bound(kind: str, spans: Iterable[Span]) -> str:
            if self._for_source:
                spans = [Span(*m.span()) for span in spans for m in _LINE.finditer(sentence.text, *span)]
            self._spans += 1
            places = ";".join([f"{offset + start} {offset + end}" for start, end in spans])
            lines.append(f"T{self._spans}\t{kind} {places}\t{' '.join([text[a:b] for a, b in spans])}\n")
            return f"T{self._spans}"

        for found in sentence.frames:
            self._events += 1
            number, frame = self._events, name(found.frame or _NO_FRAME)
            parts = [f"{frame}:{bound(frame, found.target)}"]
            parts += [
                f"{name(role.name)}:{bound('Filler', role.spans)}" for role in found.roles if role.spans
            ]
            lines.append(f"E{number}\t{' '.join(parts)}\n")
            if found.negated:
                lines.append(f"A{number}\tNegated E{number}\n")
            roles = {r.name: (r.score, r.core, r.head) for r in found.roles if r.score or r.head or r.core}
            note = _Note(
                found.frame, found.score, found.lemma, found.sense, found.merged, roles, sentence.parser
            )
            if note != _Note(found.frame):
                lines.append(f"#{number}\tAnnotatorNotes E{number}\t{msgspec.json.encode(note).decode()}\n")
        return "" if self._for_source else "\n".rjust(gap)[:gap] + text, "".join(lines)


def name(label: str) -> str:
    return label if label.isidentifier() else _NOT_IN_NAMES.sub("_", label)


def configuration(frames: Mapping[str, Iterable[str]]) -> str:
    """The annotation.conf that lets brat edit these frames and their elements."""
    events = [
        f"{name(frame or _NO_FRAME)}\t{', '.join(f'{name(role)}*:Filler' for role in roles)}".rstrip()
        for frame, roles in sorted(frames.items())
    ]
    overlap = "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"
    parts = ["[entities]", "Filler", "[relations]", overlap, "[events]", *events, "[attributes]"]
    return "\n".join([*parts, "Negated\tArg:<EVENT>", ""])


def losses(sentence: Sentence) -> Iterator[str]:
    if sentence.id is not None or sentence.extra:
        yield "ids and metadata"
    if sentence.tokens is not None and sentence.tokens != tokenize(sentence.text):
        yield "token boundaries that differ from ramverk's own"
    if _BREAKS.search(sentence.text) or not _LINE.fullmatch(sentence.text):
        yield "line breaks in a sentence, and spaces around it"
    if any(not role.spans for found in sentence.frames for role in found.roles):
        yield "roles without a span"
    if any(found.extra or any(role.extra for role in found.roles) for found in sentence.frames):
        yield "added fields of frames and roles"


def read_sentences(path: Path) -> Iterator[Sentence]:
    """A sentence for each line of the .txt beside the .ann. Lines that an event reaches across are one."""
    with read_text(path.with_suffix(".txt"), newline="") as stream:
        text = stream.read()
    lines = [Span(*match.span()) for match in _LINE.finditer(text)]
    starts = [line.start for line in lines]
    beginning_on = defaultdict(list)
    reach = list(range(len(lines)))
    for instance, parser in _events(path, text):
        spans = [*instance.target, *(span for role in instance.roles for span in role.spans)]
        first = bisect_right(starts, min(spans).start) - 1
        reach[first] = max(reach[first], bisect_right(starts, max(end for _, end in spans) - 1) - 1)
        beginning_on[first].append((instance, parser))
    first = last = 0
    for number, line in enumerate(lines):
        if (last := max(last, reach[number])) == number:
            start = starts[first]
            events = [event for place in range(first, number + 1) for event in beginning_on[place]]
            own, frames = text[start : line.end], [moved(instance, -start) for instance, _ in events]
            parser = next((parser for _, parser in events if parser), None)
            yield Sentence(own, tokenize(own), frames, f"{path.stem}:{first + 1}", path.stem, start, parser)
            first = number + 1


def _events(path: Path, text: str) -> Iterator[tuple[FrameInstance, str | None]]:
    spans, events, notes, negated = {}, [], {}, set()
    with read_text(path) as lines:
        for number, line in enumerate(lines, 1):
            key, body, rest, *_ = [*line.rstrip("\n").split("\t", 2), "", ""]
            if key.startswith("T"):
                if not (found := _bound(body, rest, text)):
                    problem = (
                        f"{key} does not fit {path.stem}.txt. Was the text changed after it was annotated?"
                    )
                    raise InputError.at(path, number, problem)
                spans[key] = found
            elif key.startswith("E"):
                events.append((number, key, [part.partition(":")[::2] for part in body.split()]))
            elif key.startswith("#") and body.strip():
                notes[body.split()[-1]] = rest
            elif body.startswith("Negated "):
                negated.update(body.split()[1:2])
    for number, key, parts in events:
        if not parts or not all(bound in spans for _, bound in parts):
            raise InputError.at(
                path, number, f"the trigger and arguments of {key} must be T lines of this file."
            )
        (frame, trigger), *arguments = parts
        note, extra = _note(notes.get(key), frame)
        roles = [Role(_role_name(label, parts), spans[bound]) for label, bound in arguments]
        for role in roles:
            role.score, role.core, role.head = note.roles.get(role.name, (None, None, None))
        facts = note.score, note.lemma, note.sense, key in negated, note.merged
        yield FrameInstance(note.frame, spans[trigger], roles, *facts, extra=extra), note.parser


def _bound(body: str, covered: str, text: str) -> tuple[Span, ...] | None:
    """The spans of a T line less their outer spaces, with those that only a line break parts made one again."""
    if not re.fullmatch(r"\S+ \d{1,12} \d{1,12}(;\d{1,12} \d{1,12})*", body):
        return None
    pieces = [Span(*map(int, piece.split())) for piece in body.partition(" ")[2].split(";")]
    if " ".join(text[start:end] for start, end in pieces).split() != covered.split():
        return None
    spans: list[Span] = []
    for start, end in (match.span() for piece in pieces for match in _LINE.finditer(text, *piece)):
        if spans and (gap := text[spans[-1].end : start]).isspace() and _BREAKS.search(gap):
            start = spans.pop().start
        spans.append(Span(start, end))
    return tuple(spans)


def _note(written: str | None, frame: str) -> tuple[_Note, dict[str, Any]]:
    """A person's own note becomes the field `note`. Ours no longer holds once the frame is changed."""
    bare = _Note("" if frame == _NO_FRAME else frame)
    try:
        note = msgspec.json.decode(written or "{}", type=_Note)
    except msgspec.DecodeError:
        return bare, {"note": written}
    return note if name(note.frame) == frame else bare, {}


def _role_name(label: str, parts: list[tuple[str, str]]) -> str:
    """brat calls a second Theme `Theme2`, but `Entity_2` is a name in its own right."""
    stem = label.rstrip("0123456789")
    return stem if any(other == stem for other, _ in parts[1:]) else label
