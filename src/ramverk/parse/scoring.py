"""Scoring parses against gold, by the reference scorer's rules, with the errors broken down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ramverk.annotation import NOT_ELEMENTS, FrameInstance, Sentence, Span
from ramverk.errors import InputError

Characters = frozenset[int]
Judged = list[tuple[float, bool]]
"""Scores, each with whether the answer was right."""


@dataclass
class Evaluation:
    """Only gold targets are scored, since an example sentence says nothing of its other words."""

    totals: Counter[str] = field(default_factory=Counter)
    by_frame: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_role: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    frame_confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    role_confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    frame_scores: Judged = field(default_factory=list)
    role_scores: Judged = field(default_factory=list)
    printed_scores: Judged = field(default_factory=list)
    """Of every frame found in a sentence whose gold is `complete`."""

    def figures(self) -> dict[str, float]:
        """In per cent, but for the number of targets."""
        n = self.totals
        figures = {
            "gold_targets": n["targets"],
            "target_recall": percent(n["found"], n["targets"]),
            "frame_accuracy": percent(n["frames"], n["targets"]),
            "span_precision": percent(n["spans"], n["answered"]),
            "span_recall": percent(n["spans"], n["wanted"]),
            "role_precision": percent(n["roles"], n["answered"]),
            "role_recall": percent(n["roles"], n["wanted"]),
            "role_f1": role_f1(n),
            "targets_per_100_tokens": percent(n["instances"], n["tokens"]),
        }
        if self.printed_scores:
            figures["target_precision"] = percent(n["printed_targets"], len(self.printed_scores))
            figures["frame_precision"] = percent(
                sum(right for _, right in self.printed_scores), len(self.printed_scores)
            )
        return figures

    def add(self, gold: Sentence, answer: Sentence | None) -> None:
        instances = answer.frames if answer else []
        self.totals.update(tokens=len(gold.tokens or ()), instances=len(instances))
        guesses = {_characters(gold.text, instance.target): instance for instance in reversed(instances)}
        for instance in gold.frames:
            if not instance.merged:
                self._add_target(gold.text, instance, guesses.get(_characters(gold.text, instance.target)))
        if gold.extra.get("complete"):
            frames = {_characters(gold.text, instance.target): instance.frame for instance in gold.frames}
            self.totals["printed_targets"] += len(guesses.keys() & frames.keys())
            self.printed_scores += [
                (g.score or 0, frames.get(where) == g.frame) for where, g in guesses.items()
            ]

    def _add_target(self, text: str, gold: FrameInstance, guess: FrameInstance | None) -> None:
        same_frame = guess is not None and guess.frame == gold.frame
        wanted = _roles(text, gold)
        answered = _roles(text, guess) if guess and not gold.extra.get("roles_unlabelled") else {}
        right = wanted.keys() & answered.keys() if same_frame else set()
        names = {where: name for name, where in answered}
        counts = Counter(
            targets=1,
            found=int(guess is not None),
            frames=int(same_frame),
            wanted=len(wanted),
            answered=len(answered),
            spans=len({where for _, where in wanted} & names.keys()),
            roles=len(right),
        )
        self.totals.update(counts)
        self.by_frame[gold.frame].update(counts)
        for kind, roles in (("wanted", wanted), ("answered", answered), ("roles", right)):
            for name, _ in roles:
                self.by_role[name][kind] += 1
        self.role_scores += [(score, role in right) for role, score in answered.items() if score is not None]
        if guess and guess.score is not None:
            self.frame_scores.append((guess.score, same_frame))
        if guess and not same_frame:
            self.frame_confusions[gold.frame, guess.frame] += 1
        elif guess:
            self.role_confusions.update(
                (name, names[where]) for name, where in wanted if names.get(where, name) != name
            )


def evaluate(gold: Iterable[Sentence], predicted: Iterable[Sentence]) -> Evaluation:
    """Sentences are matched by `id`."""
    answers: dict[str | int | None, Sentence] = {}
    for sentence in predicted:
        if answers.setdefault(sentence.id, sentence) is not sentence:
            raise InputError(
                f"More than one prediction has the id {sentence.id!r}. Give each sentence its own."
            )
    evaluation = Evaluation()
    for sentence in gold:
        answer = answers.get(sentence.id)
        if answer and answer.text != sentence.text:
            raise InputError(f"The prediction with the id {sentence.id!r} has another text than the gold.")
        evaluation.add(sentence, answer)
    return evaluation


def evaluate_aligned(gold: Iterable[Sentence], predicted: Iterable[Sentence]) -> Evaluation:
    """Sentences are matched by their order."""
    evaluation = Evaluation()
    for sentence, answer in zip(gold, predicted, strict=True):
        evaluation.add(sentence, answer)
    return evaluation


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def role_f1(counts: Counter[str]) -> float:
    return percent(2 * counts["roles"], counts["answered"] + counts["wanted"])


def reliability(judged: Sequence[tuple[float, bool]], bins: int = 10) -> list[tuple[float, float, int]]:
    """For each tenth of the scale that has answers: their mean score, the share that is right, and their number."""
    groups = defaultdict(list)
    for score, right in judged:
        groups[min(int(score * bins), bins - 1)].append((score, right))
    return [
        (
            sum(score for score, _ in group) / len(group),
            sum(right for _, right in group) / len(group),
            len(group),
        )
        for _, group in sorted(groups.items())
    ]


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The expected calibration error.

    >>> calibration_error([(0.75, True), (0.75, False)])
    0.25
    """
    return sum(abs(score - share) * count for score, share, count in reliability(judged)) / len(judged)


def _characters(text: str, spans: Iterable[Span]) -> Characters:
    """The positions of the letters and digits that the spans cover."""
    return frozenset(i for start, end in spans for i in range(start, end) if text[i].isalnum())


def _roles(text: str, instance: FrameInstance) -> dict[tuple[str, Characters], float | None]:
    return {
        (role.name, where): role.score
        for role in instance.roles
        if role.name not in NOT_ELEMENTS and (where := _characters(text, role.spans))
    }
