"""Swedish text to sentences, streaming, with every offset true to the text."""

import io
import re
from collections.abc import Iterable, Iterator

from ramverk.annotation import Sentence, Span
from ramverk.tokens import normalise, tokenize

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
_PARAGRAPH_LINES = 2000


def split_text(text: str, *, document: str | None = None) -> Iterator[Sentence]:
    """
    >>> [(sentence.start, sentence.text) for sentence in split_text("Hon kom bl.a. hit. Han gick.")]
    [(0, 'Hon kom bl.a. hit.'), (19, 'Han gick.')]
    """
    return split_lines(io.StringIO(text, newline=""), document=document)


def split_lines(lines: Iterable[str], *, document: str | None = None) -> Iterator[Sentence]:
    """The sentences of a text, given as lines with their line ends. Each has its number as `id`."""
    number = 0
    for offset, paragraph in _paragraphs(lines):
        for tokens in _sentence_tokens(paragraph):
            start, end = tokens[0].start, tokens[-1].end
            if start:
                tokens = tuple([Span(first - start, last - start) for first, last in tokens])
            number += 1
            name = f"{document}:{number}" if document else f"s{number}"
            yield Sentence(paragraph[start:end], tokens, id=name, document=document, start=offset + start)


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Lines, with those that were hard-wrapped joined again."""
    offset, held, wrapped = 0, [], False
    for line in lines:
        if held:
            if len(held) < _PARAGRAPH_LINES and _continues(held[0], held[-1].strip(), line, wrapped):
                wrapped = True
            else:
                paragraph = "".join(held)
                yield offset, paragraph
                wrapped = wrapped and len(held[-1].strip()) < _WIDEST_WRAP
                offset, held = offset + len(paragraph), []
        held.append(line)
    yield offset, "".join(held)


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
