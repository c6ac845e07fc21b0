"""Tables with a header, as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from ramverk.errors import InputError
from ramverk.files import StrPath, read_text

LONGEST_CELL = 100_000_000
_LINES_SEARCHED = 50
_SEPARATORS = "\t;,|"
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_OPENS_WITH_QUOTE = re.compile(r'(?<![^\t])(?:(?P<quoted>"(?:[^"]|"")*+(?:"(?![^\t\r\n])|\Z))|"[^\t\r\n]*)')
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


class Row(NamedTuple):
    line: int
    """Where the row begins in the file."""
    cells: dict[str, str]
    """By column name, exactly as written."""


class Table(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]


@contextmanager
def open_table(
    path: StrPath, required: Sequence[str] = (), *, optional: Sequence[str] = (), encoding: str = "utf-8-sig"
) -> Iterator[Table]:
    """Stream a table separated by tabs, semicolons, commas or bars. Empty rows and titles are passed over.

    `required` and `optional` columns are found in any letter case, and get the caller's spelling. Others
    keep theirs; one with no name is called `column_3`, and the second of two alike `name_2`.
    """
    with read_text(path, encoding=encoding, newline="") as stream:
        yield parse_table(stream, path, required, optional=optional)


def parse_table(
    lines: Iterator[str],
    path: StrPath,
    required: Sequence[str] = (),
    *,
    optional: Sequence[str] = (),
    prose: Collection[str] = (),
) -> Table:
    """As `open_table`, from lines that have their line ends. `prose` has likely names of a text column."""
    csv.field_size_limit(LONGEST_CELL)
    beginning = list(islice(lines, _LINES_SEARCHED))
    separator, skipped = _find_header(path, beginning, required)
    if not required and (start := _lone_header(beginning[: skipped + 1], separator, prose)) is not None:
        separator, skipped = "\t", start
    records = _records(path, chain(beginning[skipped:], lines), separator, skipped)
    columns = _column_names(path, *next(records), [*required, *optional])
    return Table(columns, _rows(path, records, columns, separator))


def read_rows(
    path: StrPath, required: Sequence[str] = (), *, optional: Sequence[str] = (), encoding: str = "utf-8-sig"
) -> Iterator[Row]:
    with open_table(path, required, optional=optional, encoding=encoding) as table:
        yield from table.rows


class CsvWriter:
    """Writes CSV in which a spreadsheet takes no text for a formula. Open files with `newline=""`."""

    def __init__(self, stream: TextIO, columns: Iterable[str] | None = None) -> None:
        self._writer = csv.writer(stream)
        if columns is not None:
            self.write(columns)

    def write(self, cells: Iterable[Any]) -> None:
        self._writer.writerow([safe_cell(cell) if isinstance(cell, str) else cell for cell in cells])


def to_csv(rows: Iterable[Iterable[Any]], columns: Iterable[str] | None = None) -> str:
    text = io.StringIO(newline="")
    writer = CsvWriter(text, columns)
    for row in rows:
        writer.write(row)
    return text.getvalue()


def safe_cell(text: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe, as OWASP advises.

    >>> safe_cell("=1+1"), safe_cell("-1,5"), safe_cell("två män")
    ("'=1+1", '-1,5', 'två män')
    """
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def plain_cell(text: str) -> str:
    """What `safe_cell` was given."""
    return text[1:] if text[:1] == "'" and safe_cell(text[1:]) == text else text


def _key(name: str) -> str:
    return name.strip().casefold()


def _find_header(path: StrPath, lines: list[str], required: Sequence[str]) -> tuple[str, int]:
    """The separator, and the number of lines above the header."""
    if any("\0" in line for line in lines):
        raise InputError.at(path, None, "is not UTF-8 text. Save it as CSV UTF-8 and try again.")
    wanted = set(map(_key, required))
    candidates = []
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows, start = [], 0
        for cells in reader:
            if any(map(str.strip, cells)) and not _key(cells[0]).startswith("sep="):
                rows.append((start, cells))
            start = reader.line_num
        for place, (start, cells) in enumerate(rows):
            if wanted <= set(map(_key, cells)):
                below = [other for _, other in rows[place + 1 :]]
                if (fit := _fit(cells, below, is_first=place == 0, is_named=bool(wanted))) is not None:
                    candidates.append((fit, separator, start))
                    break
    if candidates:
        _, separator, start = max(candidates, key=lambda candidate: candidate[0])
        return separator, start
    if not wanted:
        raise InputError.at(path, None, "is empty. A table needs a header row.")
    first = next((line.strip() for line in lines if line.strip()), "")
    found = f"It begins {first[:80]!r}." if first else "It is empty."
    raise InputError.at(path, None, f"needs a header row with the columns {', '.join(required)}. {found}")


def _lone_header(lines: list[str], separator: str, prose: Collection[str]) -> int | None:
    """Where a supposed title is the name of the only column, and the supposed header a punctuated sentence."""
    *above, header = lines
    names = {_key(cell).strip('"') for cell in header.split(separator)}
    if separator == "\t" or f"{separator} " not in header or not names.isdisjoint(prose):
        return None
    return next((number for number, line in enumerate(above) if _key(line).strip('"') in prose), None)


def _fit(header: list[str], below: list[list[str]], *, is_first: bool, is_named: bool) -> float | None:
    """How well a row serves as the header of those below it, or None if it is a title above them."""
    width = sum(map(bool, map(str.strip, header)))
    if width > 1:
        agreement = sum(len(cells) == len(header) for cells in below) / len(below) if below else 1
        # Commas in a single column of prose split its rows too, but not evenly.
        return agreement + min(width, 100) / 1000 if is_first or is_named else agreement - 0.1
    wide = [cells for cells in below if sum(map(bool, map(str.strip, cells))) > 1]
    is_title = len(wide) > max(1, len(below) / 2) and len({len(cells) for cells in wide}) == 1
    if is_title and not (is_named and all(_key(header[0]) != _key(cell) for cell in wide[0])):
        return None
    return 0.5 if is_first or is_named else 0.4


def _records(
    path: StrPath, lines: Iterator[str], separator: str, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    """The header and the rows, each with the number of its first line."""
    header, line = next(lines), skipped + 1

    def fed() -> Iterator[str]:
        for number, text in enumerate(chain([header], lines), skipped + 1):
            begins_row = number == line
            yield _protect_quotes(text) if separator == "\t" and begins_row and '"' in text else text

    # Spaces after a separator are padding only if the header has them too.
    reader = csv.reader(fed(), delimiter=separator, strict=True, skipinitialspace=f"{separator} " in header)
    try:
        for cells in reader:
            if separator == "\t" and (last := skipped + reader.line_num) > line and _are_rows(cells, header):
                problem = (
                    f'a " opens a cell that ends on line {last}, but the lines look like rows of their own. '
                    "Remove the stray quote, or save the table as CSV."
                )
                raise InputError.at(path, line, problem)
            if any(map(str.strip, cells)):
                yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        problem = f'cannot be read as a table ({error}). Put a cell that has " in quotes, and double that ".'
        raise InputError.at(path, line, problem) from error


def _are_rows(cells: list[str], header: str) -> bool:
    """Whether each line of a tab-separated record has as many cells as the header."""
    lines = [line for line in re.split("[\r\n]", "\t".join(cells)) if line.strip()]
    is_even = {line.count("\t") for line in lines} == {header.count("\t")}
    return is_even and any("\t" in line.strip() for line in lines[1:])


def _protect_quotes(line: str) -> str:
    """Tab-separated text is often unquoted, so a cell may just begin with a quotation: "Nej", sa hon."""
    return _OPENS_WITH_QUOTE.sub(lambda cell: cell["quoted"] or '"' + cell[0].replace('"', '""') + '"', line)


def _column_names(path: StrPath, line: int, header: list[str], known: list[str]) -> list[str]:
    spellings = {_key(name): name for name in known}
    while not header[-1].strip():
        header = header[:-1]
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = first = spellings.get(_key(cell), cell.strip() or f"column_{number}")
        if name in columns and name in known:
            raise InputError.at(path, line, f"has two columns named {name}. Rename or remove one.")
        copies = 1
        while name in columns:
            copies += 1
            name = f"{first}_{copies}"
        columns[name] = None
    return list(columns)


def _rows(
    path: StrPath, records: Iterator[tuple[int, list[str]]], columns: list[str], separator: str
) -> Iterator[Row]:
    width = len(columns)
    for line, cells in records:
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise InputError.at(
                    path,
                    line,
                    f"has {len(cells)} cells, but the header has {width}. "
                    f"Name every column, and put quotes around a cell that holds {separator!r}.",
                )
            cells = (cells + [""] * width)[:width]
        yield Row(line, dict(zip(columns, cells, strict=True)))
