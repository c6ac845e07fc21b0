"""Answers as plain text for the eye."""

import re
from collections.abc import Iterator
from typing import Any

from ramverk.corpus.answers import Answer

_UNPRINTED = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_WIDEST_CELL = 60


def table(answer: Answer) -> Iterator[str]:
    lines = [answer.columns, *([_cell(value) for value in row] for row in answer.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [
        any(isinstance(value, int | float) for value in column) for column in zip(*answer.rows, strict=True)
    ]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        yield "  ".join(
            cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells
        ).rstrip()


def concordance(answer: Answer, width: int) -> Iterator[str]:
    """Targets stand under one another in their contexts. Below each are its place, frame and roles."""
    side = max(20, width // 2 - 8)
    for hit in answer:
        left, target, right = (_UNPRINTED.sub(" ", hit[name]) for name in ("left", "target", "right"))
        left = left if len(left) <= side else "…" + left[1 - side :]
        yield _clipped(f"{left:>{side}}[{target}]{right}", max(width, side + len(target) + 20))
        about = [f"{hit['frame']}{' (negated)' if hit['negated'] else ''}"]
        about += [f"{role}: {_cell(hit[role])}" for role in answer.roles if hit[role]]
        yield "    " + _UNPRINTED.sub(" ", " · ".join([hit["id"], *about] if hit["id"] else about))


def _cell(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return _clipped(_UNPRINTED.sub(" ", "" if value is None else str(value)), _WIDEST_CELL)


def _clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
