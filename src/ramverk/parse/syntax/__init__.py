"""The syntax-based role labeller, after Johansson, Friberg Heppin and Kokkinakis (2012).

Words of a dependency tree are pruned to candidates. One linear model says which of them head a role,
a second where each role begins and ends, and a third what it is called.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ramverk.lexicon.framenet import FrameNet

if TYPE_CHECKING:
    from ramverk.parse.syntax.model import SyntaxModel


def load_model(folder: Path, framenet: FrameNet | None = None) -> "SyntaxModel":
    from ramverk.parse.syntax.model import SyntaxModel

    return SyntaxModel(folder, framenet)
