"""From one file, of whichever format, to pieces."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path

from ramverk.annotation import Sentence
from ramverk.corpus import columns, pieces
from ramverk.corpus.choices import INPUT_SUFFIXES, InputFormat
from ramverk.corpus.pieces import Piece
from ramverk.errors import InputError
from ramverk.files import plain_suffix
from ramverk.formats import conllu, table, tidy
from ramverk.formats.text_input import TextInput
from ramverk.progress import notices
from ramverk.sentences import paragraphs

_NOT_READ = (
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".html",
    ".htm",
    ".epub",
    ".xls",
    ".ods",
    ".zip",
    ".tar",
)
_BEGINNINGS = {
    InputFormat.JSONL: re.compile(r'\s*\{\s*"'),
    InputFormat.XML: re.compile(r"\s*<(\?xml|corpus|text|sentence|LexicalResource)\b"),
    InputFormat.CONLLU: re.compile(r"(?:\s*+#[^\n]*+)*+\s*+1(?:-\d+)?(?:\t[^\t\n]*+){9}\r?(?:\n|\Z)"),
}
_HEADER_CELL = re.compile(r'[\w "-]{0,40}')


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read the input. What is None is worked out for each file."""

    format: InputFormat | None = None
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    split_documents: bool = False
    """In plain text, an empty line begins a new document."""


def read(source: TextInput, path: Path, reading: Reading, *, annotated: bool) -> Iterator[Piece]:
    file = source.name
    match reading.format or format_of(source, path, reading):
        case InputFormat.TEXT if annotated:
            raise InputError.at(file, None, "is plain text, with no targets or frames. Parse it first.")
        case InputFormat.TEXT:
            yield from text_pieces(file, source.lines(in_parts=True), reading)
        case InputFormat.JSONL:
            numbered = enumerate(source.lines(), 1)
            yield from (pieces.JsonLine(file, number, line) for number, line in numbered if line.strip())
        case InputFormat.CONLLU:
            yield from (pieces.ConlluBlock(file, *block) for block in conllu.blocks(source.lines(), file))
        case InputFormat.TABLE:
            read_table = partial(table.parse_table, source.lines(), prose=columns.USUAL_NAMES)
            yield from _table_pieces(file, read_table, reading, annotated)
        case InputFormat.XLSX:
            yield from _workbook_pieces(source, path, reading, annotated)
        case InputFormat.XML if not _is_swefn(source, annotated):
            from ramverk.formats import sprakbanken

            yield from (pieces.XmlSentence(file, raw) for raw in sprakbanken.read_raw(source.bytes(), file))
        case format:
            yield from (pieces.of_sentence(file, found) for found in _examples(source, path, format))


def format_of(source: TextInput, path: Path, reading: Reading) -> InputFormat:
    """By the file's suffix or, failing that, its beginning."""
    suffix = plain_suffix(path)
    if suffix in INPUT_SUFFIXES:
        return INPUT_SUFFIXES[suffix]
    if suffix in _NOT_READ:
        problem = f"{suffix} files are not read. Save its text as plain text, CSV or xlsx."
        raise InputError.at(source.name, None, problem)
    if source.head.startswith(b"PK\3\4") and not suffix:
        return InputFormat.XLSX
    for format, beginning in _BEGINNINGS.items():
        if beginning.match(source.beginning):
            return format
    is_table = _has_header(source.beginning) or (reading.column and (not suffix or "\t" in source.beginning))
    return InputFormat.TABLE if is_table else InputFormat.TEXT


def text_pieces(file: str, lines: Iterable[str], reading: Reading) -> Iterator[Piece]:
    documents: Iterable[tuple[str, Iterable[str]]] = [(file, lines)]
    if reading.split_documents:
        runs = (run for is_empty, run in groupby(lines, str.isspace) if not is_empty)
        documents = ((f"{file}#{number}", run) for number, run in enumerate(runs, 1))
    extra = {"file": file} if reading.split_documents else {}
    for document, own in documents:
        for number, (start, text) in enumerate(paragraphs(own), 1):
            if not text.isspace():
                yield pieces.Paragraph(file, text, document, start, number, extra)


def _has_header(beginning: str) -> bool:
    """Excel saves tab-separated tables as .txt, and a pipe has no suffix at all."""
    first = re.split("[\r\n]", beginning, maxsplit=1)[0]
    cells = re.split("[\t;,]", first)
    names = {cell.strip('"').casefold() for cell in cells}
    is_named = len(cells) > 1 and not names.isdisjoint(columns.USUAL_NAMES)
    return is_named and ("\t" in first or ", " not in first) and all(map(_HEADER_CELL.fullmatch, cells))


def _table_pieces(
    file: str, read_table: Callable[..., table.Table], reading: Reading, annotated: bool
) -> Iterator[Piece]:
    named = [reading.column] if reading.column else []
    found = read_table(file, named, optional=["id"])
    if tidy.is_tidy(found.columns) and not named:
        yield from (pieces.of_sentence(file, sentence) for sentence in tidy.read_sentences(found, file))
        return
    if annotated:
        raise InputError.at(file, None, "is not a table of frames and roles as ramverk writes them.")
    sample = list(islice(found.rows, columns.ROWS_SAMPLED))
    column = reading.column or columns.text_column(file, found.columns, sample)
    if not reading.column and column.casefold() not in columns.USUAL_NAMES:
        notices.info("%s: the text is taken from the column %r.", file, column)
    for line, cells in chain(sample, found.rows):
        yield from pieces.of_row(file, line, cells, column)


def _workbook_pieces(source: TextInput, path: Path, reading: Reading, annotated: bool) -> Iterator[Piece]:
    """Of several sheets, the one that begins with most text: the first may be a cover."""
    from ramverk.formats import xlsx

    file = source.name
    is_plain = path.is_file() and path.suffix.lower() == plain_suffix(path)
    with (
        path.open("rb") if is_plain else io.BytesIO(source.bytes().read()) as stream,
        xlsx.open_sheets(stream, file) as sheets,
    ):
        named = [name for name in sheets if (reading.sheet or name).casefold() == name.casefold()]
        if not named:
            raise InputError.at(file, None, f"has no such sheet. It has {', '.join(map(repr, sheets))}.")
        name = named[0]
        if len(named) > 1:
            name = max(named, key=lambda name: xlsx.letters_at_top(sheets[name]))
            notices.warning("%s: only the sheet %r is read. Choose another with --sheet.", file, name)
        yield from _table_pieces(file, partial(xlsx.read_table, sheets[name]), reading, annotated)


def _is_swefn(source: TextInput, annotated: bool) -> bool:
    return b"<LexicalResource" in source.head or (annotated and b"<element " in source.head)


def _examples(source: TextInput, path: Path, format: InputFormat) -> Iterable[Sentence]:
    """The formats that hold examples, not corpora."""
    from ramverk.formats import bracketed, brat, sprakbanken, swefn

    if not path.is_file():
        raise InputError.at(source.name, None, "this format cannot be read from a pipe. Name the file.")
    if format == InputFormat.BRAT:
        return brat.read_sentences(path)
    if format == InputFormat.BRACKETED:
        return bracketed.read_sentences(path)
    if b"<LexicalResource" not in source.head:
        return sprakbanken.read_examples(path)
    notices.info("%s: only the examples are read, not the lexical units or definitions.", source.name)
    return swefn.read_framenet(path).examples()
