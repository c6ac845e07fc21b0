"""Karp, where SweFN is edited: from an export of its entries to a batch that updates their units."""

import codecs
from collections.abc import Iterable, Iterator

import msgspec

from ramverk.errors import InputError
from ramverk.formats.swefn import listed_senses
from ramverk.formats.swefn_update import FrameUpdate

_REMEDY = "Give the JSON Lines that `karp-cli entries export` writes, with id, version and entry."


class _Row(msgspec.Struct):
    """What ramverk does not know is never decoded, and so passes through exactly."""

    id: str | int
    version: int
    entry: dict[str, msgspec.Raw]


class _Entry(msgspec.Struct):
    swefnID: str
    LUs: list[str] | None = None


def batch(
    export: bytes, name: str, updates: Iterable[FrameUpdate], *, resource: str, user: str, message: str
) -> tuple[bytes, list[str]]:
    """The batch as JSON Lines, and notes on what it takes out and on what must be entered by hand."""
    rows = _rows_by_frame(export, name)
    lines, notes = [], []
    for update in updates:
        frame = update.frame.name
        if frame not in rows:
            if update.adds_anything:
                notes.append(
                    f"{frame} is not in {name}. Add the frame in Karp, export again, and make a new batch."
                )
            continue
        row, before = rows[frame]
        if (after := _updated_units(before, update)) != before:
            entry = {**row.entry, "LUs": after}
            command = {
                "cmdtype": "update_entry",
                "resource_id": resource,
                "id": row.id,
                "version": row.version,
            }
            lines.append(
                msgspec.json.encode(command | {"entry": entry, "user": user, "message": message}) + b"\n"
            )
        gone = (sense for value in before for sense in listed_senses(value) if sense in update.removed)
        notes += [f"{sense} is taken out of {frame}, where it was rejected." for sense in gone]
        notes += _left_out(update)
    return b"".join(lines), notes


def _rows_by_frame(export: bytes, name: str) -> dict[str, tuple[_Row, list[str]]]:
    rows = {}
    for number, line in enumerate(export.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = msgspec.json.decode(line.decode(), type=_Row)
            entry = msgspec.json.decode(msgspec.json.encode(row.entry), type=_Entry)
        except UnicodeError as error:
            raise InputError.at(name, number, "is not UTF-8 text. Save it as UTF-8 and try again.") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError.at(name, number, f"{error}. {_REMEDY}") from error
        frame = "_".join(entry.swefnID.strip().removeprefix("swefn--").split())
        if frame in rows:
            raise InputError.at(name, number, f"is a second entry for {frame}. Keep the one to update.")
        rows[frame] = row, entry.LUs or []
    if not rows:
        raise InputError.at(name, None, f"has no entries. {_REMEDY}")
    return rows


def _updated_units(values: list[str], update: FrameUpdate) -> list[str]:
    kept = []
    for value in values:
        senses = listed_senses(value)
        kept += (
            [value] if update.removed.isdisjoint(senses) else [s for s in senses if s not in update.removed]
        )
    present = {sense for value in kept for sense in listed_senses(value)}
    return kept + [unit.sense for unit in update.added if not unit.suggested and unit.sense not in present]


def _left_out(update: FrameUpdate) -> Iterator[str]:
    """Only the field for units is known."""
    if suggested := [unit.sense for unit in update.added if unit.suggested]:
        yield f"{update.frame.name}: enter {', '.join(suggested)} in Karp by hand, since SALDO lacks them."
    if update.examples:
        yield f"{update.frame.name}: a batch holds no examples; {len(update.examples)} are left to enter."
