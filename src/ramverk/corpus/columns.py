"""Finding the column of a table that holds the text."""

from collections.abc import Sequence

from ramverk.errors import InputError
from ramverk.formats.table import Row

ROWS_SAMPLED = 200
USUAL_NAMES = ("text", "sentence", "mening")
_WORDS_OF_PROSE = 2.5


def text_column(file: str, columns: Sequence[str], sample: Sequence[Row]) -> str:
    """The column of a usual name, or else the one that has over twice as many words as any other."""
    by_name = {name.casefold(): name for name in columns}
    if usual := next((by_name[name] for name in USUAL_NAMES if name in by_name), None):
        return usual
    words = {name: _mean_words([row.cells[name] for row in sample]) for name in columns}
    best, *others = sorted(columns, key=words.__getitem__, reverse=True)
    if others and (words[best] < _WORDS_OF_PROSE or words[best] <= 2 * words[others[0]]):
        names = ", ".join(map(repr, columns[:20])) + (" and more" if len(columns) > 20 else "")
        raise InputError.at(file, None, f"which column has the text? Name one of {names} with --column.")
    if len(best.split()) > 3 or best.endswith((".", "!", "?")):
        raise InputError.at(
            file,
            None,
            f"the first row has {best[:60]!r}, which looks like text and not like a header. "
            "Add a header row or, if that is one, name the column with --column.",
        )
    return best


def _mean_words(cells: list[str]) -> float:
    counts = [sum(word[0].isalpha() for word in cell.split(None, 200)) for cell in cells if cell.strip()]
    return sum(counts) / len(counts) if counts else 0
