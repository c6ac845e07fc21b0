"""A model that costs nothing, for testing and timing all that lies around it.

Run as a script, it is the `ramverk` command. BATCH in the environment sets the characters in a batch.
"""

import os

from ramverk.annotation import FrameInstance, Role, Span
from ramverk.parse import parser


class StandIn:
    """A word of over six letters evokes Cause_harm, or Statement if it has an s. Its neighbours are roles."""

    version = "stand-in-1"

    def annotate(self, sentences, given, min_score):
        return [sentence.frames if given else list(self._frames(sentence)) for sentence in sentences]

    def _frames(self, sentence):
        tokens, words = sentence.tokens, sentence.words
        for i, word in enumerate(words):
            if len(word) > 6:
                roles = []
                if i:
                    span = Span(tokens[max(0, i - 2)].start, tokens[i - 1].end)
                    roles.append(Role("Agent", (span,), 0.75, True, words[i - 1].lower()))
                if i + 1 < len(words) and words[i + 1].isalpha():
                    roles.append(Role("Victim", (tokens[i + 1],), 0.5, True, words[i + 1].lower()))
                yield FrameInstance(
                    "Statement" if "s" in word else "Cause_harm", (tokens[i],), roles, 0.9, word.lower()
                )


def load(model="fast", *, min_score=0.0, framenet=None):
    return parser.Parser(StandIn(), min_score=min_score)


def dask_setup(worker):
    parser.load = load


if __name__ == "__main__":
    from ramverk.cli import main
    from ramverk.corpus import inputs

    parser.load = load
    inputs.BATCH_CHARACTERS = int(os.environ.get("BATCH", inputs.BATCH_CHARACTERS))
    main()
