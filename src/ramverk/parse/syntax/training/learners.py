"""The two linear learners, over binary features in compressed rows."""

import numpy as np
from numpy.typing import NDArray

from ramverk.errors import needs_extra
from ramverk.parse.syntax.table import Rows

with needs_extra("syntax"):
    from numba import njit

Floats = NDArray[np.float32]
_DAMPING = 0.5  # what AdaGrad's sums start from, so that a first small error makes a small step


@njit(cache=True, fastmath=True)
def fit_svm(
    starts: Rows, columns: Rows, width: int, signs: Floats, order: Rows, cost: float, epochs: int, seed: int
) -> Floats:
    """An SVM with squared hinge loss, by dual coordinate descent on the rows in `order`."""
    weights = np.zeros(width, np.float32)
    duals = np.zeros(len(signs))
    settled = np.zeros(len(signs), np.bool_)
    ridge = 0.5 / cost
    np.random.seed(seed)
    order = order.copy()
    for epoch in range(epochs):
        np.random.shuffle(order)
        for row in order:
            if settled[row] and epoch % 4:
                continue
            features = columns[starts[row] : starts[row + 1]]
            score = np.float32(0)
            for feature in features:
                score += weights[feature]
            gradient = signs[row] * score - 1 + ridge * duals[row]
            settled[row] = duals[row] == 0 and gradient > 0.2
            change = max(-gradient / (len(features) + ridge), -duals[row])
            if change:
                duals[row] += change
                for feature in features:
                    weights[feature] += change * signs[row]
    return weights


@njit(cache=True, fastmath=True)
def fit_chooser(
    starts: Rows,
    columns: Rows,
    width: int,
    groups: Rows,
    right: Rows,
    order: Rows,
    rate: float,
    epochs: int,
    vectors: Floats,
    slots: Rows,
    slot_count: int,
    vector_rate: float,
    seed: int,
) -> tuple[Floats, Floats]:
    """Learn online to pick the `right` row of each group: multiclass logistic loss, AdaGrad steps.

    A row scores its features' weights, and its group's vector times the weights of the row's slot.
    """
    weights, squares = np.zeros(width, np.float32), np.full(width, _DAMPING, np.float32)
    dense = np.zeros((slot_count, vectors.shape[1]), np.float32)
    dense_squares = np.full(slot_count, _DAMPING, np.float32)
    np.random.seed(seed)
    order = order.copy()
    for _ in range(epochs):
        np.random.shuffle(order)
        for group in order:
            first, vector = groups[group], vectors[group]
            scores = np.zeros(groups[group + 1] - first, np.float32)
            for place in range(len(scores)):
                row, score = first + place, np.float32(0)
                for feature in columns[starts[row] : starts[row + 1]]:
                    score += weights[feature]
                for axis in range(len(vector)):
                    score += dense[slots[row], axis] * vector[axis]
                scores[place] = score
            errors = np.exp(scores - scores.max())
            errors /= errors.sum()
            errors[right[group]] -= 1
            for place, error in enumerate(errors):
                if abs(error) < 0.005:
                    continue
                row = first + place
                for feature in columns[starts[row] : starts[row + 1]]:
                    squares[feature] += error * error
                    weights[feature] -= rate * error / np.sqrt(squares[feature])
                dense_squares[slots[row]] += error * error
                step = np.float32(vector_rate * error / np.sqrt(dense_squares[slots[row]]))
                for axis in range(len(vector)):
                    dense[slots[row], axis] -= step * vector[axis]
    return weights, dense
