"""Swedish text to sentences, streaming, with every offset true to the text."""

import io
import re
from collections.abc import Iterable, Iterator

from ramverk.annotation import Sentence, Span
from ramverk.tokens import normalise, spans_of, tokenize

_CLOSERS = frozenset("\"”»'’)]")
_DASHES = frozenset("–—-")
_ENDS = re.compile(r"[.!?…]+")
_FINAL_ABBREVIATIONS = frozenset(
    ("etc.", "osv.", "o.s.v.", "m.m.", "m.fl.", "e.kr.", "f.kr.", "o.d.", "e.d.")
)
_LIST_ITEM = re.compile(r"\s*(?:[-–—•*·]|\d{1,3}[.)]|[a-z]\))\s")
_LINE_END = re.compile(r"[.!?…:][\"”»'’)\]]*$")
_OPEN_ENDED = re.compile(
    r"(?:[,-]|\b(?:och|eller|att|som|i|på|av|till|med|för|från|en|ett|den|de|men|hos|vid|enligt|bl\.a\.|t\.ex\.))$"
)
_NARROWEST_WRAP = 30
_WIDEST_WRAP = 130
_SURE_END = re.compile(r".*[a-zåäö]{5}[.!?]\s+(?=[A-ZÅÄÖ])", re.DOTALL)
_LONGEST_PARAGRAPH = 50_000
"""In characters. A longer one goes on as the next paragraph, so that memory does not grow with it."""
UNNAMED = "text"
"""The document of a text that has no name."""


def split_text(text: str, *, document: str | None = None) -> Iterator[Sentence]:
    """
    >>> [(sentence.id, sentence.start, sentence.text) for sentence in split_text("Hon kom bl.a. hit. Han gick.")]
    [('text:1.1', 0, 'Hon kom bl.a. hit.'), ('text:1.2', 19, 'Han gick.')]
    """
    return split_lines(io.StringIO(text, newline=""), document=document)


def split_lines(lines: Iterable[str], *, document: str | None = None) -> Iterator[Sentence]:
    """The sentences of a text, given as lines with their line ends. An `id` numbers paragraph and sentence."""
    document = document or UNNAMED
    for number, (offset, paragraph) in enumerate(paragraphs(lines), 1):
        yield from split_paragraph(paragraph, document, offset, f"{document}:{number}")


def split_paragraph(paragraph: str, document: str, offset: int, name: str) -> Iterator[Sentence]:
    for number, tokens in enumerate(_sentence_tokens(paragraph), 1):
        start, end = tokens[0].start, tokens[-1].end
        if start:
            tokens = spans_of([(first - start, last - start) for first, last in tokens])
        yield Sentence(
            paragraph[start:end], tokens, id=f"{name}.{number}", document=document, start=offset + start
        )


def paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Lines and their offsets, with those that were hard-wrapped joined again. A long line may come in parts."""
    offset, held, last, wrapped = 0, "", "", False
    for line in lines:
        if held and last[-1] in "\r\n":
            if _continues(held[:20], last.strip(), line, wrapped):
                wrapped = True
            else:
                if not held.isspace():
                    yield offset, held
                wrapped = wrapped and len(last.strip()) < _WIDEST_WRAP
                offset, held = offset + len(held), ""
        held, last, done = held + line, line or last, 0
        while len(held) - done > _LONGEST_PARAGRAPH:
            part = _up_to_break(held[done : done + _LONGEST_PARAGRAPH])
            yield offset + done, part
            done += len(part)
        offset, held = offset + done, held[done:]
    if held.strip():
        yield offset, held


def _up_to_break(text: str) -> str:
    """The text as far as a late sentence boundary or, failing that, space."""
    half = len(text) // 2
    found = _SURE_END.match(text, half)
    return text[: found.end() if found else max(text.rfind(" ", half), text.rfind("\n", half)) + 1 or None]


def _continues(opening: str, before: str, line: str, wrapped: bool) -> bool:
    """Whether a line break is mere wrapping. `wrapped` tells whether the text has shown any so far."""
    after = line.strip()
    if not before or not after or _LIST_ITEM.match(line):
        return False
    if _OPEN_ENDED.search(before[-12:]):
        return True
    if after[0].islower():
        # In text without capitals, a small letter says nothing.
        return not opening.lstrip()[:1].islower() or (
            len(before) >= _NARROWEST_WRAP and not _LINE_END.search(before[-6:])
        )
    full = (_NARROWEST_WRAP + 20 if wrapped else _NARROWEST_WRAP + 35) <= len(before) <= _WIDEST_WRAP
    # Headlines in a list have no stops. A wrapped line is followed by more that has one, or that is no longer.
    return (
        full
        and not _LINE_END.search(before[-6:])
        and (wrapped or "." in after)
        and len(after) <= len(before) + 20
    )


def _sentence_tokens(text: str) -> Iterator[tuple[Span, ...]]:
    tokens = tokenize(text)
    first = 0
    for position in [i for i, (_, end) in enumerate(tokens[:-1]) if text[end - 1] in ".!?…"]:
        if position >= first and (after := _boundary(text, tokens, first, position)):
            yield tokens[first:after]
            first = after
    if first < len(tokens):
        yield tokens[first:]


def _boundary(text: str, tokens: tuple[Span, ...], first: int, position: int) -> int | None:
    """Where the next sentence begins, if the one that began at `first` ends with the stop at `position`."""

    def word(index: int) -> str:
        return text[tokens[index].start : tokens[index].end] if index < len(tokens) else ""

    stop = word(position)
    if not _ENDS.fullmatch(stop) and stop.lower() not in _FINAL_ABBREVIATIONS:
        return None
    if position == first + 1 and word(first).isdigit():  # the number of an item in a list
        return None
    after = position + 1
    while after < len(tokens) and (
        not normalise(word(after))
        or _ENDS.fullmatch(word(after))
        or (
            word(after) in _CLOSERS
            and (tokens[after].start == tokens[after - 1].end or after == len(tokens) - 1)
        )
    ):
        after += 1
    following = word(after + 1) if word(after) in _DASHES or word(after) in _CLOSERS else word(after)
    if not following or following in ",;:":
        return None
    if following[0].islower():
        # A plain stop ends a sentence in text without capitals too; "Kom hit! sade hon" goes on.
        plain = stop == "." and word(position - 1)[-1:].isalpha() and word(after - 1) not in _CLOSERS
        return after if plain or (word(first)[0].islower() and stop in "!?") else None
    return after if following[0].isupper() or _ENDS.fullmatch(stop) else None
