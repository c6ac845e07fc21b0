"""A suggester that keeps up with a review."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ramverk.review.records import Kind
from ramverk.review.review import Choice, Review
from ramverk.suggest import loading
from ramverk.suggest.audit import common_senses
from ramverk.suggest.reviewed import follow
from ramverk.suggest.suggester import Suggester


class Ranking(NamedTuple):
    """The suggester as it was after one action. It never changes."""

    suggester: Suggester
    action: int

    @property
    def model(self) -> str:
        return f"{self.suggester.version}+{self.action}"


class Learner:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._lock = threading.Lock()
        self._first: Suggester | None = None
        self._latest: Ranking | None = None
        self._common: list[str] | None = None

    def current(self) -> Ranking:
        """Has learnt every decision so far. The first call takes seconds."""
        with self._lock:
            lexicon, latest = self._review.lexicon, self._latest
            action = lexicon.version
            if latest is None:
                self._first = loading.load(self._review.log.framenet)
                suggester, senses = self._first.copy(), None
            elif latest.action == action:
                return latest
            else:
                changes = (entry.change for entry in self._review.log.entries(latest.action))
                suggester = latest.suggester.copy()
                senses = [change.subject for change in changes if change.kind == Kind.UNIT]
            follow(suggester, lexicon, senses)
            self._latest = Ranking(suggester, action)
            return self._latest

    def keep_up(self) -> None:
        if self._latest:
            self.current()

    def common_senses(self) -> list[str]:
        """The content words that the framenet lacks, the commonest first."""
        if self._common is None:
            self.current()
            assert self._first
            self._common = common_senses(self._first, top=len(self._first.network))
        return self._common

    def scored(self, choices: Sequence[Choice]) -> list[Choice]:
        """Give the model's score to choices that were made without one, unless it is still loading."""
        if (ranking := self._latest) is None:
            return list(choices)
        numbers = {frame: number for number, frame in enumerate(ranking.suggester.frame_names)}
        lacking = [choice for choice in choices if choice.score is None and choice.frame in numbers]
        rows: Iterable[Any] = (
            ranking.suggester.model.scores([choice.sense for choice in lacking]) if lacking else []
        )
        scores = {
            choice: round(float(row[numbers[choice.frame]]), 4)
            for choice, row in zip(lacking, rows, strict=True)
        }
        return [
            choice._replace(score=scores.get(choice, choice.score), model=choice.model or ranking.model)
            for choice in choices
        ]
