"""From the role scorer's scores for words to spans that do not overlap."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Filler(NamedTuple):
    probability: float
    element: int
    first: int
    last: int


def best_fillers(
    starts: NDArray[np.float32], ends: NDArray[np.float32], covers: NDArray[np.float32], threshold: float
) -> list[list[Filler]]:
    """For each target, the fillers more probable than `threshold`, in text order.

    Scores are (target, element, word). A span scores the start at its first word, the end at its last and the cover
    of all its words. An element takes one span or, at a score of zero, none; so its best span and that span's
    probability take time linear in the words. Where two fillers overlap, the more probable stays.
    """
    fillers: list[list[Filler]] = [[] for _ in starts]
    floor = np.log(threshold / (1 - threshold))
    covered = covers.cumsum(-1)
    opening, closing = starts - covered + covers, ends + covered
    best = np.maximum.accumulate(opening, -1) + closing
    targets, elements = np.nonzero(best.max(-1) > floor)
    opening, closing, best = (
        scores[targets, elements].astype(np.float64) for scores in (opening, closing, best)
    )
    lasts = best.argmax(-1)
    firsts = np.where(np.arange(best.shape[1]) <= lasts[:, None], opening, -np.inf).argmax(-1)
    top = best.max(-1, keepdims=True)
    rivals = np.exp(np.logaddexp.accumulate(opening, -1) + closing - top).sum(-1)
    probabilities = 1 / (rivals + np.exp(-top[:, 0]))

    order = np.argsort(-probabilities, kind="stable")[: np.count_nonzero(probabilities > threshold)]
    columns = (column[order].tolist() for column in (targets, probabilities, elements, firsts, lasts))
    for target, probability, element, first, last in zip(*columns, strict=True):
        kept = fillers[target]
        place = 0
        for other in kept:
            if other.last < first:
                place += 1
            elif other.first <= last:
                break
        else:
            kept.insert(place, Filler(probability, element, first, last))
    return fillers
