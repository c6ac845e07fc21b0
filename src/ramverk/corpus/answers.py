"""The table that answers a question."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from ramverk.errors import needs_extra
from ramverk.formats import tidy

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Answer:
    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]
    total: int
    """How many rows there are without a limit."""
    roles: tuple[str, ...] = ()
    """In a concordance, the columns that are roles."""

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def to_dataframe(self) -> "pandas.DataFrame":
        with needs_extra("corpus"):
            import pandas
        return pandas.DataFrame(self.rows, columns=list(self.columns))

    def to_csv(self, *, excel: bool = False) -> bytes:
        return tidy.csv_header(self.columns, excel=excel) + tidy.to_csv(self.rows, excel=excel)

    def to_jsonl(self) -> bytes:
        return msgspec.json.Encoder().encode_lines(list(self))

    def _repr_html_(self) -> str:
        return self.to_dataframe().to_html(index=False, max_rows=60)
