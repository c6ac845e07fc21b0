"""Reading CoNLL-U, a sentence at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ramverk.annotation import Span
from ramverk.errors import InputError
from ramverk.files import StrPath, read_text
from ramverk.formats.corpus import TaggedSentence, Token, lay_out

LONGEST_SENTENCE = 100_000


def read_tagged(path: StrPath, *, encoding: str = "utf-8-sig") -> Iterator[TaggedSentence]:
    """The syntactic words are the tokens. Ranges (`3-4`) and empty nodes (`5.1`) are passed over."""
    with read_text(path, encoding=encoding) as lines:
        yield from parse_lines(lines, path)


def parse_lines(
    lines: Iterable[str], path: StrPath, first_line: int = 1, document: str | None = None
) -> Iterator[TaggedSentence]:
    tokens: list[Token] = []
    comments: dict[str, str] = {}
    for number, line in enumerate(chain(lines, [""]), first_line):
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            comments[name.strip()] = value.strip()
        elif line and not line.isspace():
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) < 10:
                problem = f"has {len(cells)} tab-separated columns, and CoNLL-U has 10."
                raise InputError.at(path, number, problem)
            if cells[0] == str(len(tokens) + 1):
                tokens.append(_token(cells, path, number))
            elif "-" not in cells[0] and "." not in cells[0]:
                problem = (
                    f"has the id {cells[0]!r} for word {len(tokens) + 1}. Is an empty line missing above?"
                )
                raise InputError.at(path, number, problem)
            if len(tokens) > LONGEST_SENTENCE:
                raise InputError.at(
                    path, number, f"a sentence has over {LONGEST_SENTENCE:,} words. Split it."
                )
        elif tokens:
            if any(token.head is not None and token.head >= len(tokens) for token in tokens):
                raise InputError.at(path, number - 1, "a word of this sentence has a head past its end.")
            if "newdoc" in comments or "newdoc id" in comments:
                comments.pop("newdoc", None)
                document = comments.pop("newdoc id", None)
            yield _sentence(tokens, comments, document)
            tokens, comments = [], {}


def blocks(lines: Iterable[str], path: StrPath) -> Iterator[tuple[int, list[str], str | None]]:
    """Each sentence's first line number, its lines and its document, for `parse_lines` to read elsewhere."""
    held: list[str] = []
    document, has_words = None, False
    for number, line in enumerate(chain(lines, [""]), 1):
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            if name.strip() in ("newdoc", "newdoc id"):
                document = value.strip() or None
        elif line and not line.isspace():
            has_words = True
        elif has_words:
            yield number - len(held), held, document
            held, has_words = [], False
            continue
        held.append(line)
        if len(held) > 2 * LONGEST_SENTENCE:
            raise InputError.at(path, number, f"a sentence has over {LONGEST_SENTENCE:,} words. Split it.")


def _token(cells: list[str], path: StrPath, number: int) -> Token:
    word, head = cells[1], cells[6]
    if not word or not (head == "_" or (head.isdecimal() and len(head) < 10)):
        raise InputError.at(path, number, "needs a word in column 2, and a number or _ in column 7.")
    lemma, pos, xpos, msd, _, relation, deps, misc = ["" if cell == "_" else cell for cell in cells[2:10]]
    attributes = {"xpos": xpos, "deps": deps, "misc": misc}
    return Token(word, lemma, pos, msd, None if head == "_" else int(head) - 1, relation, (), (), attributes)


def _sentence(tokens: list[Token], comments: dict[str, str], document: str | None) -> TaggedSentence:
    words = [token.word for token in tokens]
    text = comments.pop("text", "")
    if (spans := find_words(words, text)) is None:
        gaps = ["" if "SpaceAfter=No" in token.attributes["misc"] else " " for token in tokens]
        text, spans = lay_out(words, gaps)
    id = comments.pop("sent_id", None)
    metadata = {name: value for name, value in comments.items() if value}
    return TaggedSentence(text, spans, tokens, id, document, metadata)


def find_words(words: list[str], text: str) -> tuple[Span, ...] | None:
    """The words' places in the text, if it is made of them."""
    spans, end = [], 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(word)
        spans.append(Span(start, end))
    return tuple(spans)
