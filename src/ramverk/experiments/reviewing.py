"""A simulated reviewer, to measure what is gained by learning from decisions."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from ramverk.lexicon.framenet import LexicalUnit
from ramverk.suggest.records import Decision
from ramverk.suggest.suggester import Suggester


def review(
    suggester: Suggester, hidden: Sequence[LexicalUnit], *, learn_every: int | None
) -> Iterator[Decision]:
    """Decide on the best-scored pair of a hidden sense and any frame, again and again, and never err.

    No other senses are offered, since nobody knows their frames. A sense is done when its frames are found,
    with or without learning, so that the two differ only in the ranking.
    """
    suggester = suggester.copy()
    suggester.decide([], new_frames=sorted({unit.frame for unit in hidden}))
    frames, missing = suggester.frame_names, {(unit.sense, unit.frame) for unit in hidden}
    senses = sorted({sense for sense, _ in missing})
    is_open = np.ones((len(senses), len(frames)), bool)
    scores = np.full(is_open.shape, -1, np.float32)
    while missing:
        rows = np.flatnonzero(is_open.any(axis=1))
        scores[rows] = np.where(is_open[rows], suggester.model.scores([senses[row] for row in rows]), -1)
        made = []
        for _ in islice(count(), learn_every):
            row, column = divmod(int(scores.argmax()), len(frames))
            pair = senses[row], frames[column]
            made.append(Decision(*pair, pair in missing))
            yield made[-1]
            missing.discard(pair)
            if not missing:
                return
            closed = column if any(sense == pair[0] for sense, _ in missing) else slice(None)
            is_open[row, closed], scores[row, closed] = False, -1
        suggester.decide(made)


def decisions_to_find(decisions: Iterator[Decision], units: int) -> int:
    """How many decisions it takes to accept so many units."""
    accepted = (number for number, decision in enumerate(decisions, 1) if decision.accepted)
    return next(islice(accepted, units - 1, None))
