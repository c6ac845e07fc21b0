"""What parsing a text gives."""

from ramverk.annotation import Sentence


class Document(list[Sentence]):
    """A text's sentences, in order."""
