"""A small network that weighs the voters against each other, and makes their word a probability.

It sees a sense's candidate frames and a last option, "none of these". It learns only a correction to the
voters' rough score, so a lexicon of a few units still gives sound answers.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ramverk.suggest.stacked.space import Vectors

_HIDDEN = 16
_STEPS = 600
_BATCH = 128
_RATE = 0.03
_DECAY = 2.0  # divided by the number of examples
_HIDDEN_DECAY = 10 * _DECAY
_CALIBRATION_DECAY = 20.0
_NEWTON_STEPS = 5
_ENOUGH_EXAMPLES = 100
_BIAS_WITHOUT_UNITS = 2.5  # the rough score expects votes that no one is there to cast


@dataclass(frozen=True)
class Ranker:
    mean: Vectors
    linear: Vectors
    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    bias: Vectors
    calibration: Vectors
    """Makes each candidate a yes-or-no question of its own, since a sense may be in several frames."""

    @classmethod
    def fitted(cls, signals: Vectors, rough: Vectors, right: NDArray[np.bool_]) -> "Ranker":
        """`signals` is senses by candidates by voters; `rough` and `right` are senses by candidates."""
        random, (count, _, width) = np.random.default_rng(0), signals.shape
        hidden = (random.normal(size=(width, _HIDDEN)) / np.sqrt(width)).astype(np.float32)
        linear, hidden_bias, output, bias = (
            np.zeros(size, np.float32) for size in (width, _HIDDEN, _HIDDEN, 1)
        )
        if not count:
            bias += _BIAS_WITHOUT_UNITS
        mean = signals.sum(axis=(0, 1), dtype=np.float64) / max(right.size, 1)
        ranker = cls(
            mean.astype(np.float32),
            linear,
            hidden,
            hidden_bias,
            output,
            bias,
            np.eye(width + 3, dtype=np.float32)[0],
        )
        targets = (right / np.maximum(right.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        parameters = linear, hidden, hidden_bias, output, bias
        decays = _DECAY, _HIDDEN_DECAY, 0, _HIDDEN_DECAY, _DECAY
        moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
        steps = min(_STEPS, 2 * count)
        for step in range(1, steps + 1):
            batch = random.integers(count, size=_BATCH)
            gradients = ranker._gradients(signals[batch], rough[batch], targets[batch])
            for values, gradient, decay, (first, second) in zip(
                parameters, gradients, decays, moments, strict=True
            ):
                gradient += decay / count * values
                first += 0.1 * (gradient - first)  # Adam
                second += 0.01 * (gradient**2 - second)
                direction = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
                values -= _RATE * (1 - step / steps) * direction
        inputs, _, shares, none = ranker._forward(signals, rough)
        is_open = shares.ravel() > 0
        inputs = np.hstack([_log_odds(shares, none), inputs])[is_open]
        calibration = _logistic_regression(inputs, right.ravel()[is_open], ranker.calibration)
        if 0 < count < _ENOUGH_EXAMPLES:  # what so few teach is mostly chance, and wild for other words
            trust = count / _ENOUGH_EXAMPLES
            for values in linear, output, bias:
                values *= trust
            calibration = ranker.calibration + trust * (calibration - ranker.calibration)
        return replace(ranker, calibration=calibration)

    def probabilities(self, signals: Vectors, rough: Vectors) -> tuple[Vectors, Vectors]:
        """Of each candidate, and of none of them."""
        inputs, _, shares, none = self._forward(signals, rough)
        logits = _log_odds(shares, none) @ self.calibration[:3] + inputs @ self.calibration[3:]
        return np.where(shares > 0, _sigmoid(logits).reshape(shares.shape), 0), none

    def _forward(self, signals: Vectors, rough: Vectors) -> tuple[Vectors, Vectors, Vectors, Vectors]:
        inputs = (signals - self.mean).reshape(-1, len(self.mean))
        active = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        logits = rough + (inputs @ self.linear + active @ self.output + self.bias).reshape(rough.shape)
        highest = logits.max(axis=1, keepdims=True, initial=0)
        odds, none = np.exp(logits - highest), np.exp(-highest)
        total = odds.sum(axis=1, keepdims=True) + none
        return inputs, active, odds / total, (none / total)[:, 0]

    def _gradients(self, signals: Vectors, rough: Vectors, targets: Vectors) -> tuple[Vectors, ...]:
        """Of the cross-entropy, in the order of the fields after `mean`."""
        inputs, active, probabilities, _ = self._forward(signals, rough)
        errors = (probabilities - targets).ravel() / len(targets)
        inner = np.outer(errors, self.output) * (active > 0)
        return (
            errors @ inputs,
            inputs.T @ inner,
            inner.sum(axis=0),
            errors @ active,
            errors.sum(keepdims=True),
        )


def _log_odds(shares: Vectors, none: Vectors) -> Vectors:
    """Each candidate against all other options, and against none; and a constant."""
    logs = np.log(shares.clip(1e-12))
    against_rest = logs - np.log((1 - shares).clip(1e-6))
    return np.stack(
        [against_rest, logs - np.log(none.clip(1e-7))[:, None], np.ones_like(logs)], axis=2
    ).reshape(-1, 3)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-60, 60)))


def _logistic_regression(inputs: Vectors, right: NDArray[np.bool_], start: Vectors) -> Vectors:
    """By Newton's method, drawn towards `start`."""
    weights, pull = start.copy(), _CALIBRATION_DECAY * np.eye(len(start))
    for _ in range(_NEWTON_STEPS):
        estimates = _sigmoid(inputs @ weights)
        gradient = (estimates - right) @ inputs + pull @ (weights - start)
        step = np.linalg.solve((inputs.T * (estimates * (1 - estimates))) @ inputs + pull, gradient)
        weights -= step / max(1, abs(step).max())
    return weights
