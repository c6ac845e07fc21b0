"""Teaching a suggester what a review has decided."""

from collections.abc import Iterable

from ramverk.lexicon.framenet import Origin
from ramverk.review.lexicon import ReviewedLexicon
from ramverk.review.records import NO_FRAME, Verdict
from ramverk.suggest.records import Decision
from ramverk.suggest.suggester import Suggester


def follow(suggester: Suggester, lexicon: ReviewedLexicon, senses: Iterable[str] | None = None) -> None:
    """Bring a suggester for the review's framenet up to date on some senses, or on all."""
    units, known = suggester.units, {frame.name: None for frame in lexicon.frames()}
    if senses is None:
        senses = (entry.change.subject for entry in lexicon.decisions())
    decisions = []
    for sense in dict.fromkeys(senses):
        learnt = {units.frames[frame]: verdict for frame, verdict in units.decisions.get(sense, {}).items()}
        verdicts = {frame: verdict for frame, verdict in _verdicts(lexicon, sense).items() if frame in known}
        decisions += [
            Decision(sense, frame, verdicts.get(frame))
            for frame in learnt | verdicts
            if learnt.get(frame) != verdicts.get(frame)
        ]
    if decisions or known.keys() - units.frames:
        suggester.decide(decisions, new_frames=known)


def _verdicts(lexicon: ReviewedLexicon, sense: str) -> dict[str, bool]:
    """A skip teaches nothing."""
    values = {frame: entry.change.value for frame, entry in lexicon.verdicts(sense).items()}
    verdicts = {
        frame: value == Verdict.ACCEPTED for frame, value in values.items() if value != Verdict.SKIPPED
    }
    if NO_FRAME not in verdicts:
        return verdicts
    labels = (unit.frame for unit in lexicon.base.units(sense=sense) if unit.origin is Origin.MODEL)
    return dict.fromkeys(labels, False) | verdicts
