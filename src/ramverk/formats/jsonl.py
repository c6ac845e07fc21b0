"""Annotated sentences as JSON Lines: training data, parser input and parser output alike."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import msgspec

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath, read_text, replacing

_encode = msgspec.json.Encoder().encode


def read_sentences(path: StrPath, *, encoding: str = "utf-8-sig") -> Iterator[Sentence]:
    with read_text(path, encoding=encoding) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                yield from_record(msgspec.json.decode(line))
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError.at(path, number, f"{error}. Each line must be one JSON object.") from error
            except InputError as error:
                raise InputError.at(path, number, str(error)) from error


def write_sentences(sentences: Iterable[Sentence], path: StrPath) -> None:
    with replacing(path) as temporary, temporary.open("wb") as stream:
        stream.writelines(map(to_line, sentences))


def to_line(sentence: Sentence) -> bytes:
    return _encode(to_record(sentence)) + b"\n"


def to_record(sentence: Sentence) -> dict[str, Any]:
    record = _present(id=sentence.id, document=sentence.document, start=sentence.start)
    record["text"] = sentence.text
    if sentence.tokens is not None:
        record["tokens"] = sentence.tokens
    record["frames"] = [_instance_record(instance) for instance in sentence.frames]
    record |= _present(parser=sentence.parser, given=sentence.given)
    return record | {name: value for name, value in sentence.extra.items() if name not in record}


def from_record(record: Any) -> Sentence:
    """A sentence from a decoded line, with every span checked against the text."""
    fields = _fields(record, "a line")
    text = _take(fields, "text", str, required=True)
    tokens = _spans(fields, "tokens", text) if fields.get("tokens") is not None else None
    if tokens and any(first.end > second.start for first, second in pairwise(tokens)):
        raise InputError('"tokens" must be in order and must not overlap.')
    frames = [_instance(found, text) for found in _take(fields, "frames", list) or ()]
    # A user's own "id", "document" or "start" of another type is just one more field to carry through.
    known = {
        name: fields.pop(name)
        for name, kinds in (
            ("id", (str, int)),
            ("document", (str,)),
            ("start", (int,)),
            ("parser", (str,)),
            ("given", (str,)),
        )
        if type(fields.get(name)) in kinds
    }
    return Sentence(text, tokens, frames, extra=fields, **known)


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _instance_record(instance: FrameInstance) -> dict[str, Any]:
    record = _present(
        frame=instance.frame or None,
        target=instance.target,
        text=instance.text,
        lemma=instance.lemma,
        sense=instance.sense,
        score=instance.score,
        negated=instance.negated or None,
        merged=instance.merged or None,
    )
    record["roles"] = [
        _present(
            name=role.name, spans=role.spans, text=role.text, head=role.head, core=role.core, score=role.score
        )
        | role.extra
        for role in instance.roles
    ]
    return record | instance.extra


def _instance(record: Any, text: str) -> FrameInstance:
    fields = _fields(record, 'each of "frames"')
    fields.pop("text", None)
    target = _spans(fields, "target", text)
    if not target:
        raise InputError('a frame\'s "target" needs at least one span.')
    return FrameInstance(
        frame=_take(fields, "frame", str) or "",
        target=target,
        roles=[_role(role, text) for role in _take(fields, "roles", list) or ()],
        score=_take(fields, "score", float),
        lemma=_take(fields, "lemma", str),
        sense=_take(fields, "sense", str),
        negated=bool(_take(fields, "negated", bool)),
        merged=bool(_take(fields, "merged", bool)),
        extra=fields,
    )


def _role(record: Any, text: str) -> Role:
    fields = _fields(record, 'each of "roles"')
    fields.pop("text", None)
    return Role(
        name=_take(fields, "name", str, required=True),
        spans=_spans(fields, "spans", text),
        score=_take(fields, "score", float),
        core=_take(fields, "core", bool),
        head=_take(fields, "head", str),
        extra=fields,
    )


def _fields(record: Any, what: str) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError(f"{what} must be a JSON object.")
    return dict(record)


def _take(fields: dict[str, Any], name: str, kind: Any, *, required: bool = False) -> Any:
    value = fields.pop(name, None)
    if value is None:
        if required:
            raise InputError(f'the field "{name}" is missing or null.')
        return None
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        remedy = " Spans are [start, end] pairs, as in [[0, 3], [4, 7]]." if kind == tuple[Span, ...] else ""
        raise InputError(f'"{name}" has the wrong form: {error}.{remedy}') from error


def _spans(fields: dict[str, Any], name: str, text: str) -> tuple[Span, ...]:
    spans: tuple[Span, ...] = _take(fields, name, tuple[Span, ...], required=True)
    for start, end in spans:
        if not 0 <= start < end <= len(text):
            raise InputError(
                f'[{start}, {end}] in "{name}" is not a span of the text, which has {len(text)} characters.'
            )
    return spans
