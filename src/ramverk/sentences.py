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
    r"(?:[,-]|\b(?:och|eller|att|som|i|på|av|till|med|för|från|en|ett|den|de|men|hos|vid|enligt"
    r"|bl\.a\.|t\.ex\.|s\.k\.|dvs\.))$"
)
_NARROWEST_WRAP = 30
_WIDEST_WRAP = 130
_SLACK = 20
"""How much the lines of one wrapped text differ in length."""
_LONGEST_HEADING = 60
_INNER_END = re.compile(r"[a-zåäö]{3}[.!?] [A-ZÅÄÖ]")
_SPACED_ABBREVIATION = re.compile(
    r"(?i:\b(?:t\. ex|bl\. a|s\. k|d\. v\. s|(?:fr|t)\. o\. m|p\. g\. a|f\. d)\.)$"
)
_ITEM_NUMBER = re.compile(r"\d[\d.:o]*|[IVX]+|[a-z]")
_SURE_END = re.compile(r".*[a-zåäö]{5}[.!?]\s+(?=[A-ZÅÄÖ])", re.DOTALL)
_LONGEST_PARAGRAPH = 50_000
"""In characters. A longer one goes on as the next paragraph, so that memory does not grow with it."""
UNNAMED = "text"
"""The document of a text that has no name."""


def split_text(text: str, *, document: str | None = None) -> Iterator[Sentence]:
    """
    >>> [(found.id, found.start, found.text) for found in split_text("Hon kom bl.a. hit. Han gick.")]
    [('text:1.1', 0, 'Hon kom bl.a. hit.'), ('text:1.2', 19, 'Han gick.')]
    """
    return split_lines(io.StringIO(text, newline=""), document=document)


def split_lines(lines: Iterable[str], *, document: str | None = None) -> Iterator[Sentence]:
    """The sentences of a text, given as lines with their line ends. Ids count paragraphs and sentences."""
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
    """Lines and their offsets, with hard-wrapped ones joined again. A long line may come in parts."""
    offset, held, last, width = 0, "", "", 0
    for line in lines:
        if held and last[-1] in "\r\n":
            before = normalise(last.strip()) if len(last) < 4 * _WIDEST_WRAP else last.strip()
            width = width if len(before) <= width + _SLACK else 0
            if _continues(held[:20], before, line, width):
                width = max(width, len(before)) if _NARROWEST_WRAP <= len(before) <= _WIDEST_WRAP else width
            else:
                if not held.isspace():
                    yield offset, held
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


def _continues(opening: str, before: str, line: str, width: int) -> bool:
    """Whether a line break is mere wrapping. `width` is that of the wrapped lines so far, if there are any."""
    after = normalise(line[: 4 * _WIDEST_WRAP].strip())
    if not before or not after:
        return False
    is_full = 0 < width < len(before) + 1 + len(after.split()[0]) and len(after) <= width + _SLACK
    has_stop = _LINE_END.search(before[-6:])
    if _LIST_ITEM.match(after):
        return is_full and not has_stop and after[0] in _DASHES and not _LIST_ITEM.match(opening)
    if is_full or _OPEN_ENDED.search(before[-12:]):
        return True
    if after[0].islower():
        # In text without capitals, a small letter says nothing.
        return not opening.lstrip()[:1].islower() or (len(before) >= _NARROWEST_WRAP and not has_stop)
    if has_stop or width or not _NARROWEST_WRAP <= len(before) <= _WIDEST_WRAP:
        return False
    # A heading is short and has no stop. Nor has a list of headlines, and prose soon has one.
    is_prose = _INNER_END.search(before) or (len(before) >= _LONGEST_HEADING and "." in after)
    return bool(is_prose) and len(after) <= len(before) + _SLACK


def _sentence_tokens(text: str) -> Iterator[tuple[Span, ...]]:
    tokens = tokenize(text)
    first = seen = 0
    for position in [
        i for i, (_, end) in enumerate(tokens[:-1]) if text[end - 1] in ".!?…\u200b\ufeff\u00ad"
    ]:
        if position >= seen:
            seen, is_boundary = _after_stop(text, tokens, first, position)
            if is_boundary:
                yield tokens[first:seen]
                first = seen
    if first < len(tokens):
        yield tokens[first:]


def _after_stop(text: str, tokens: tuple[Span, ...], first: int, position: int) -> tuple[int, bool]:
    """The first token past a stop and its closing marks, and whether it begins a new sentence."""

    def word(index: int) -> str:
        return normalise(text[tokens[index].start : tokens[index].end]) if index < len(tokens) else ""

    stop, end = word(position), tokens[position].end
    if not _ENDS.fullmatch(stop) and stop.lower() not in _FINAL_ABBREVIATIONS:
        return position, False
    if stop == "." and (
        (position == first + 1 and _ITEM_NUMBER.fullmatch(word(first)))
        or _SPACED_ABBREVIATION.search(text, max(0, end - 10), end)
    ):
        return position, False
    after = position + 1
    while after < len(tokens) and (
        not word(after)  # an emoji
        or _ENDS.fullmatch(word(after))
        or (
            word(after) in _CLOSERS
            and (tokens[after].start == tokens[after - 1].end or after == len(tokens) - 1)
        )
    ):
        after += 1
    following = word(after + 1) if word(after) in _DASHES or word(after) in _CLOSERS else word(after)
    if not following or following in ",;:&":
        return after, False
    if following[0].islower() and not following.startswith(("http", "www.")):
        # "Kom hit! sade hon" goes on, and so does "kejserl. tyska", unless the writer uses no capitals.
        opening = word(first) or word(first + 1)
        return after, opening.islower() and word(after - 1) not in _CLOSERS and ".." not in stop
    return after, following[0].isupper() or bool(_ENDS.fullmatch(stop))
