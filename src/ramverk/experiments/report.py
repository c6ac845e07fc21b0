"""The folder that `ramverk reproduce` writes: results.csv, report.md with its tables, and PNG plots."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ramverk.errors import InputError, needs_extra
from ramverk.files import StrPath, replacing, write_bytes
from ramverk.formats.table import to_csv

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Cell = str | int | float | None


class Report:
    """Sections stand in report.md in the order that they are added. End with `save`."""

    def __init__(self, folder: StrPath, title: str) -> None:
        with needs_extra("experiments"):  # now, rather than after the experiments have run
            import matplotlib  # noqa: F401
        self.folder = Path(folder)
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError.at(folder, None, "is a file. Give -o the name of a folder.")
        self.folder.mkdir(parents=True, exist_ok=True)
        self._results: list[tuple[str, str, float, float | None]] = []
        self._blocks = [f"# {title}"]

    def result(self, experiment: str, measure: str, ours: float, published: float | None = None) -> None:
        """A row of results.csv. A figure that could not be measured (NaN) gets none."""
        if not math.isnan(ours):
            self._results.append((experiment, measure, round(float(ours), 4), published))

    def heading(self, title: str) -> None:
        self._blocks.append(f"## {title}")

    def text(self, paragraph: str) -> None:
        self._blocks.append(paragraph)

    def table(
        self, name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]], *, decimals: int = 3
    ) -> None:
        """In report.md, and as `name`.csv."""
        cells = [[_cell(cell, decimals) for cell in row] for row in rows]
        write_bytes(self.folder / f"{name}.csv", to_csv(cells, columns).encode())
        lines = [columns, ["---"] * len(columns), *cells]
        self._blocks.append("\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines))

    @contextmanager
    def plot(self, name: str, title: str, *, x: str, y: str) -> Iterator["Axes"]:
        """Axes to draw on, saved as `name`.png. What is drawn with a `label` gets a legend."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.add_subplot(title=title, xlabel=x, ylabel=y, axisbelow=True)
        axes.grid(color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        if axes.get_legend_handles_labels()[0]:
            axes.legend()
        with replacing(self.folder / f"{name}.png") as temporary:
            figure.savefig(temporary, format="png", dpi=150)
        self._blocks.append(f"![{title}]({name}.png)")

    def save(self) -> str:
        """Gives the text of report.md."""
        results = to_csv(self._results, ("experiment", "measure", "ours", "published"))
        text = "\n\n".join(self._blocks) + "\n"
        write_bytes(self.folder / "results.csv", results.encode())
        write_bytes(self.folder / "report.md", text.encode())
        return text


def _cell(value: Cell, decimals: int) -> str:
    if value is None or isinstance(value, str | int):
        return "" if value is None else str(value)
    return "" if math.isnan(value) else f"{value:.{decimals}f}"


def _escaped(text: str) -> str:
    return text.replace("|", "\\|").replace("<", "&lt;").replace("\n", " ")
