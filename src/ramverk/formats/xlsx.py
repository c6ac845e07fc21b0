"""Excel workbooks, whose sheets are read as any other table."""

import datetime
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, BinaryIO

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats.table import Row, Table, parse_table

LARGEST_UNPACKED = 4 << 30
_ROWS_MEASURED = 50
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, IndexError, ValueError, TypeError, SyntaxError)


@contextmanager
def open_sheets(stream: BinaryIO, path: StrPath) -> Iterator[dict[str, Any]]:
    """The visible sheets by name, for `read_table`."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    try:
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > LARGEST_UNPACKED:
            raise InputError.at(path, None, "unpacks to over 4 GB. Save it as CSV.")
        with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as book:
            yield {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except _DAMAGE as error:
        problem = f"cannot be read as an Excel workbook ({error}). Save it again as xlsx, with no password."
        raise InputError.at(path, None, problem) from error


def read_table(sheet: Any, path: StrPath, required: Sequence[str], *, optional: Sequence[str]) -> Table:
    """A formula gives the value that Excel last worked out."""
    columns, rows = parse_table(_lines(sheet), path, required, optional=optional)
    columns = [" ".join(_with_breaks(name).split()) for name in columns]
    return Table(
        columns,
        (
            Row(line, dict(zip(columns, map(_with_breaks, cells.values()), strict=True)))
            for line, cells in rows
        ),
    )


def letters_at_top(sheet: Any) -> int:
    return sum(sum(map(str.isalpha, line)) for line in islice(_lines(sheet), _ROWS_MEASURED))


def _with_breaks(cell: str) -> str:
    return cell.replace("\ufffe", "\r").replace("\uffff", "\n")


def _lines(sheet: Any) -> Iterator[str]:
    """A line of CSV for each row. Two characters that XML forbids stand for the line breaks in a cell."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs understate them, and rows would be lost
    rows = sheet.iter_rows(values_only=True)
    beginning = list(islice(rows, _ROWS_MEASURED))
    width = max(map(len, beginning), default=0)
    for row in chain(beginning, rows):
        cells = [unescape(cell) if isinstance(cell, str) else _shown(cell) for cell in row]
        cells += [""] * (width - len(cells))
        line = ",".join(['"' + cell.replace('"', '""') + '"' for cell in cells])
        yield line.replace("\r", "\ufffe").replace("\n", "\uffff") + "\n"


def _shown(value: Any) -> str:
    """
    >>> _shown(2024.0), _shown(datetime.datetime(2024, 5, 17)), _shown(None)
    ('2024', '2024-05-17', '')
    """
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
