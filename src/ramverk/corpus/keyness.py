"""Measures of how a frame marks one corpus against another."""

from math import log, log2


def log_likelihood(count: int, words: int, other_count: int, other_words: int) -> float:
    """Dunning's G² over all four cells. Above 3.84, p < 0.05; above 15.13, p < 0.0001.

    >>> round(log_likelihood(30, 10_000, 10, 10_000), 2)
    10.49
    """
    share = (count + other_count) / (words + other_words)
    cells = [
        cell
        for hits, size in ((count, words), (other_count, other_words))
        for cell in ((hits, size * share), (size - hits, size * (1 - share)))
    ]
    return max(
        0.0, 2 * sum(seen * log(seen / expected) for seen, expected in cells if min(seen, expected) > 0)
    )


def log_ratio(count: int, words: int, other_count: int, other_words: int) -> float:
    """Hardie's effect size: 1 is twice as common, 2 four times. A count of 0 is taken as a half.

    >>> log_ratio(40, 1000, 20, 2000)
    2.0
    """
    return log2(((count or 0.5) / words) / ((other_count or 0.5) / other_words))
