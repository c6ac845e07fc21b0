"""What the command line offers, apart from the libraries that it takes to do it."""

from enum import StrEnum

DEFAULT_PIPELINE = "sv_core_news_md"


class Preset(StrEnum):
    """A set of features."""

    FULL = "full"
    LISTED = "listed"
    """Every feature that the paper lists."""
    PAPER = "paper"
    """The two sets that the paper selected."""
