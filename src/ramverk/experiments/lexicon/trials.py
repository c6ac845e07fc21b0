"""One method on one split, kept in the cache."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ramverk.experiments.lexicon.published import Row
from ramverk.experiments.lexicon.representations import Representation
from ramverk.lexicon.framenet import Frame, LexicalUnit
from ramverk.progress import notices
from ramverk.resources import installed
from ramverk.resources.cache import cached
from ramverk.suggest import loading
from ramverk.suggest.evaluation import LEAST_UNITS, Outcome, Split, summary
from ramverk.suggest.network import CONTENT_WORDS
from ramverk.suggest.units import sense_of


@dataclass(frozen=True)
class Result:
    figures: dict[str, float]
    """P, R, MAP, top-1 and top-5."""
    map_interval: tuple[float, float]
    average_precisions: dict[str, float]
    calibration: list[tuple[float, float, int]]


class Trials:
    def __init__(self, network: Path) -> None:
        self.network = network
        self._saldo = installed.read_saldo(network)

    def word_class(self, unit: LexicalUnit) -> str:
        """Empty for a unit that the network lacks."""
        return self._saldo.pos[self._saldo.index.get(sense_of(unit, self._saldo), 0)][:2]

    def content_words(self, units: list[LexicalUnit]) -> list[LexicalUnit]:
        return [unit for unit in units if self.word_class(unit) in CONTENT_WORDS]

    def protocol(self, split: Split) -> Split:
        """Verbs, nouns, adjectives and adverbs, in the frames that have five training units."""
        train, test = self.content_words(split.train), self.content_words(split.test)
        kept = {frame for frame, size in Counter(unit.frame for unit in train).items() if size >= LEAST_UNITS}
        return closed([unit for unit in train if unit.frame in kept], test)

    def run(self, row: Row, split: Split, representation: Representation | None = None) -> Result:
        def build() -> Result:
            notices.info(
                "Running %s%s.", row.name, f" ({representation.description})" if representation else ""
            )
            learn = loading.learner(
                self.network, method=row.method, vectors=representation.load() if representation else None
            )
            outcome = Outcome.of(learn(split.framenet), split)
            measured = summary([outcome])
            figures = {name: figure.value for name, figure in measured.items()}
            figures |= {"P": outcome.precision, "R": outcome.recall}
            calibration = outcome.calibration() if outcome.is_calibrated else []
            return Result(figures, measured["MAP"][1:], outcome.average_precisions, calibration)

        described, sources = representation[:2] if representation else ("", [])
        units = [[(unit.frame, unit.sense) for unit in part] for part in (split.train, split.test)]
        name = f"trial-{loading.digest([row.method, row.representation, described, units])}"
        return cached(
            name, [self.network, *loading.WEIGHTS, *sources], build, Result, version=loading.VERSION
        )


def closed(train: list[LexicalUnit], test: list[LexicalUnit]) -> Split:
    """A split in which only the frames with training units exist, for every method alike."""
    names = {unit.frame for unit in train}
    frames = [Frame(name, berkeley_name=name) for name in sorted(names)]
    return Split(train, [unit for unit in test if unit.frame in names], frames)
