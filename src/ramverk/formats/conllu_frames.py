"""Frames and roles in CoNLL-U.

MISC labels the words: `Frame=1:Giving_in` on a target, `Role=1:Capitulator` on a filler of that frame, and
`Role=2:Victim@0-4` on the first four letters of a word. The comment `# ramverk` has, as JSON, all that the
columns cannot hold. Where the two disagree, somebody has corrected the labels, and the labels win.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import msgspec

from ramverk.annotation import FrameInstance, Role, Sentence, Span, Token
from ramverk.errors import InputError
from ramverk.formats import jsonl
from ramverk.formats.conllu import find_words
from ramverk.formats.corpus import TaggedSentence

_DETAILS = "ramverk"
_OWN_COMMENTS = ("document", "parser", "given")
_RESERVED = (_DETAILS, *_OWN_COMMENTS, "text", "sent_id", "newdoc", "newdoc id")
_COMMENT_NAME = re.compile(r"\w(?:[\w .-]*\w)?")
_BREAKS = re.compile(r"[^\S ]")
_LABEL = re.compile(r"(\d{1,9}):([^@]*)(?:@(\d{1,9})-(\d{1,9}))?")
_REWRITTEN = ("Frame=", "Role=", "SpaceAfter=")


class _Label(NamedTuple):
    token: int
    kind: str
    name: str
    span: Span


def render(sentence: Sentence) -> str:
    tokens = sentence.tokens
    if not tokens:
        return ""
    words = [" ".join(word.split()) or "_" for word in sentence.words]
    labels: defaultdict[int, dict[str, list[str]]] = defaultdict(dict)
    edges = tuple(zip(*tokens, strict=True))
    for number, instance in enumerate(sentence.frames, 1):
        for token, kind, name, span in _labels(instance, tokens, edges):
            start = tokens[token].start
            part = "" if span == tokens[token] else f"@{span.start - start}-{span.end - start}"
            labels[token].setdefault(kind, []).append(f"{number}:{_escaped(name)}{part}")
    lines = [f"# {name} = {value}" for name, value in _comments(sentence, words).items()]
    for place, word in enumerate(words):
        misc = [f"{kind}={','.join(found)}" for kind, found in labels[place].items()]
        if place + 1 < len(tokens) and tokens[place].end == tokens[place + 1].start:
            misc.append("SpaceAfter=No")
        tags = "_\t_\t_\t_\t_\t_\t_"
        if sentence.tagged:
            tags, kept = _tags(sentence.tagged[place], is_last=place + 1 == len(tokens))
            misc += kept
        lines.append(f"{place + 1}\t{word}\t{tags}\t{'|'.join(misc) or '_'}")
    return "\n".join(lines) + "\n\n"


def losses(sentence: Sentence) -> Iterator[str]:
    if not sentence.tokens:
        yield "sentences without words"


def read_sentence(tagged: TaggedSentence) -> Sentence:
    """A sentence of any CoNLL-U file, with its frames if it has some."""
    sentence = tagged.sentence()
    if not any(token.lemma or token.pos or token.relation for token in tagged.tokens):
        sentence.tagged = None
    sentence.document = sentence.extra.pop("document", sentence.document)
    sentence.parser, sentence.given = sentence.extra.pop("parser", None), sentence.extra.pop("given", None)
    if (details := sentence.extra.pop(_DETAILS, None)) is not None:
        sentence = _with_details(sentence, details, len(tagged.tokens))
    return replace(sentence, frames=list(_instances(tagged.tokens, sentence)))


@lru_cache(4096)
def _escaped(name: str) -> str:
    return quote(name, safe="")


def _labels(instance: FrameInstance, tokens: Sequence[Span], edges: Sequence[Sequence[int]]) -> list[_Label]:
    marked = [("Frame", instance.frame, instance.target)]
    marked += [("Role", role.name, role.spans) for role in instance.roles]
    return [
        _Label(
            i,
            kind,
            name,
            token
            if start <= token[0] and token[1] <= end
            else Span(max(start, token[0]), min(end, token[1])),
        )
        for kind, name, spans in marked
        for start, end in spans
        for i in range(bisect_right(edges[1], start), bisect_left(edges[0], end))
        for token in [tokens[i]]
    ]


def _comments(sentence: Sentence, words: list[str]) -> dict[str, str]:
    details = jsonl.to_record(sentence)
    comments = {}
    if sentence.id is not None:
        # The sentences of a table's row share its id, and CoNLL-U wants one for each.
        shared = sentence.start and str(sentence.id) == sentence.document
        comments["sent_id"] = " ".join(
            (f"{sentence.id}@{sentence.start}" if shared else str(sentence.id)).split()
        )
    comments["text"] = _BREAKS.sub(" ", sentence.text).strip()
    if comments["text"] == sentence.text and find_words(words, sentence.text) == sentence.tokens:
        del details["text"], details["tokens"]
    if comments.get("sent_id") == sentence.id:
        details.pop("id", None)
    for name in (
        *_OWN_COMMENTS,
        *[n for n in sentence.extra if n not in _RESERVED and _COMMENT_NAME.fullmatch(n)],
    ):
        value = details.get(name)
        if isinstance(value, str) and value and value == value.strip() and not _BREAKS.search(value):
            comments[name] = details.pop(name)
    if not sentence.frames:
        del details["frames"]
    return comments | ({_DETAILS: msgspec.json.encode(details).decode()} if details else {})


def _tags(token: Token, *, is_last: bool) -> tuple[str, list[str]]:
    """Columns 3 to 9, and what is kept for MISC. Språkbanken's tags are not UD's, and go in XPOS."""
    found = token.attributes
    if "xpos" in found:
        tags = [token.pos, found["xpos"], token.msd]
        rewritten = _REWRITTEN[:2] if is_last else _REWRITTEN
        kept = [item for item in found["misc"].split("|") if item and not item.startswith(rewritten)]
    else:
        tags = ["", token.msd or token.pos, ""]
        sets = (("Sense", token.senses), ("Lemgram", token.lemgrams))
        kept = [f"{name}={','.join(members)}" for name, members in sets if members]
    head = "" if token.head is None else str(token.head + 1)
    cells = [token.lemma, *tags, head, token.relation, found.get("deps", "")]
    return "\t".join([" ".join(cell.split()) or "_" for cell in cells]), kept


def _with_details(sentence: Sentence, comment: str, length: int) -> Sentence:
    try:
        details: dict[str, Any] = msgspec.json.decode(comment, type=dict)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the comment '# {_DETAILS}' is damaged ({error}). Mend or remove it.") from error
    whole = jsonl.from_record(jsonl.to_record(sentence) | details)
    if len(whole.tokens or ()) != length:
        raise InputError(f"the words no longer fit the comment '# {_DETAILS}'. Remove it.")
    return replace(whole, tagged=sentence.tagged)


def _instances(rows: list[Token], sentence: Sentence) -> Iterator[FrameInstance]:
    tokens = sentence.tokens or ()
    labelled: defaultdict[int, list[_Label]] = defaultdict(list)
    for place, row in enumerate(rows):
        if "Frame=" in (misc := row.attributes["misc"]) or "Role=" in misc:
            for number, label in _read_labels(misc, place, tokens[place]):
                labelled[number].append(label)
    stored, edges = dict(enumerate(sentence.frames, 1)), tuple(zip(*tokens, strict=True))
    for number in sorted(labelled.keys() | stored.keys()):
        if number in stored and set(_labels(stored[number], tokens, edges)) == set(labelled[number]):
            yield stored[number]
        elif labelled[number]:
            yield _rebuilt(number, labelled[number], tokens)


def _read_labels(misc: str, place: int, token: Span) -> Iterator[tuple[int, _Label]]:
    for kind, _, values in (item.partition("=") for item in misc.split("|")):
        for value in values.split(",") if kind in ("Frame", "Role") else ():
            found = _LABEL.fullmatch(value.strip())
            span = (
                Span(token.start + int(found[3]), token.start + int(found[4]))
                if found and found[3]
                else token
            )
            if not found or not span.start < span.end <= token.end:
                raise InputError(f"word {place + 1} has {kind}={value}. Write a label as {kind}=1:Name.")
            yield int(found[1]), _Label(place, kind, unquote(found[2]), span)


def _rebuilt(number: int, labels: list[_Label], tokens: Sequence[Span]) -> FrameInstance:
    spans: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for token, kind, name, span in labels:
        pieces = spans[kind, name]
        if pieces and pieces[-1].end == tokens[token - 1].end and span.start == tokens[token].start:
            pieces[-1] = Span(pieces[-1].start, span.end)
        else:
            pieces.append(span)
    frames = [name for kind, name in spans if kind == "Frame"]
    if len(frames) != 1:
        raise InputError(f"frame {number} needs one name, on its target's words, and has {len(frames)}.")
    roles = [Role(name, tuple(found)) for (kind, name), found in spans.items() if kind == "Role"]
    return FrameInstance(frames[0], tuple(spans["Frame", frames[0]]), roles)
