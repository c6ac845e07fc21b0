"""The review in other formats. Each export has notes on what it cannot hold, and on what to check."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ramverk.files import StrPath
from ramverk.formats import jsonl, karp, swefn_update
from ramverk.formats.swefn_update import FrameUpdate
from ramverk.formats.table import to_csv
from ramverk.lexicon.framenet import LexicalUnit, Origin
from ramverk.review.lexicon import example_of, is_suggested
from ramverk.review.records import Change, Kind, Verdict
from ramverk.review.review import Review

KARP_RESOURCE = "swefn"
KARP_MESSAGE = "Lexical units reviewed in ramverk"
DECISION_COLUMNS = (
    "action", "time", "person", "kind", "frame", "subject", "word", "decision",
    "score", "model", "undoes", "stands",
)  # fmt: skip


class Export(NamedTuple):
    content: bytes
    notes: list[str]


def swefn(review: Review, source: StrPath | None) -> Export:
    """`source` with the accepted changes, and otherwise as it is. Without one, the changes alone."""
    changes = updates(review)
    return Export(swefn_update.updated(source, changes), swefn_notes(review, changes))


def swefn_notes(review: Review, changes: list[FrameUpdate]) -> list[str]:
    # A rejection may be older than the unit, which nobody should lose unawares.
    units = (unit for update in changes for unit in taken_out(review, update))
    removals = (f"{unit.sense} is taken out of {unit.frame}, where it was rejected." for unit in units)
    return [*concerns(review), *removals, *swefn_update.losses(changes)]


def karp_batch(review: Review, export: bytes, name: str, *, resource: str, user: str, message: str) -> Export:
    """Updates for the entries of a Karp export whose units have changed. `name` is for messages."""
    content, notes = karp.batch(export, name, updates(review), resource=resource, user=user, message=message)
    return Export(content, [*concerns(review), *notes])


def decisions(review: Review) -> Export:
    """The whole log as CSV. `stands` marks the rows that make up the lexicon as it is now."""
    entries = review.log.entries()
    last = {entry.change[:3]: entry for entry in entries}
    rows = []
    for entry in entries:
        kind, frame, subject, value, score, model, word, _ = entry.change
        decision = "withdrawn" if value is None else value if kind == Kind.UNIT else "saved"
        stands = "yes" if value and last[kind, frame, subject] is entry else "no"
        rows.append((*entry[:3], kind, frame, subject, word, decision, score, model, entry.undoes, stands))
    return Export(
        to_csv(rows, DECISION_COLUMNS).encode("utf-8-sig"), []
    )  # Excel needs the mark for å, ä and ö


def examples(review: Review) -> Export:
    return Export(b"".join(map(jsonl.to_line, review.lexicon.examples())), [])


def updates(review: Review) -> list[FrameUpdate]:
    """Model labels that nobody has accepted are no part of them."""
    lexicon = review.lexicon
    verdicts: defaultdict[str, list[Change]] = defaultdict(list)
    for entry in lexicon.decisions():
        verdicts[entry.change.frame].append(entry.change)
    found = []
    for frame in lexicon.frames():
        update = FrameUpdate(
            frame,
            is_new=lexicon.is_own(frame.name),
            added=[
                LexicalUnit(
                    frame.name, change.subject, Origin.USER, suggested=_saldo_lacks(review, change.subject)
                )
                for change in verdicts[frame.name]
                if change.value == Verdict.ACCEPTED
            ],
            removed={change.subject for change in verdicts[frame.name] if change.value == Verdict.REJECTED},
            examples=[example_of(entry.change) for entry in lexicon.example_entries(frame.name)],
        )
        if update.adds_anything or update.removed:
            found.append(update)
    return found


def taken_out(review: Review, update: FrameUpdate) -> list[LexicalUnit]:
    """The framenet's own units among those rejected. The others were never more than suggestions."""
    units = (unit for sense in update.removed for unit in review.lexicon.base.units(sense=sense))
    return [unit for unit in units if unit.frame == update.frame.name and unit.origin is not Origin.MODEL]


def concerns(review: Review) -> Iterator[str]:
    """Work that an update of SweFN or SALDO has put in doubt. It is all kept, and exported."""
    lexicon, saldo = review.lexicon, review.saldo
    for frame in lexicon.frames():
        if frame.name not in lexicon.base and not lexicon.is_own(frame.name):
            yield f"{frame.name} is no longer in the framenet. Move its units if it has been renamed."
    for _, name, sense, value, _, _, word, descriptor in (entry.change for entry in lexicon.decisions()):
        if value != Verdict.ACCEPTED:
            continue
        if saldo and sense in saldo:
            if descriptor and (now := saldo.ids[saldo.primaries[saldo.index[sense]]]) != descriptor:
                yield f"{sense} in {name} had the descriptor {descriptor} and now has {now}. Check the sense."
        elif saldo and not is_suggested(sense):
            yield f"{sense} in {name} is not in this SALDO, so it counts as a suggested unit."
        elif saldo and (senses := saldo.senses(word or sense)):
            yield f"{sense} in {name} may be SALDO's {' or '.join(known.id for known in senses)}."
        for unit in lexicon.placed(sense):
            if unit.origin is Origin.SWEFN and unit.frame != name:
                yield f"{sense} is accepted in {name}, and SweFN has it in {unit.frame} too."


def _saldo_lacks(review: Review, sense: str) -> bool:
    return sense not in review.saldo if review.saldo else is_suggested(sense)
