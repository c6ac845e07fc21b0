"""What the corpus formats have in common: sentences of tagged tokens, with dependency trees."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ramverk.annotation import Sentence, Span, Token


@dataclass(slots=True)
class TaggedSentence:
    text: str
    spans: tuple[Span, ...]
    """Where each token is in the text."""
    tokens: list[Token]
    id: str | None = None
    document: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)
    """The attributes of the enclosing elements, as `text_title`; or CoNLL-U's comments."""

    def sentence(self) -> Sentence:
        """As the parser takes it, with the metadata to be carried through."""
        extra = dict(self.metadata)
        return Sentence(
            self.text, self.spans, id=self.id, document=self.document, extra=extra, tagged=self.tokens
        )


def lay_out(words: Iterable[str], gaps: Iterable[str]) -> tuple[str, tuple[Span, ...]]:
    """The text that words make with a gap after each, and their places in it.

    >>> lay_out(["Hej", "!"], ["", " "])
    ('Hej!', (Span(start=0, end=3), Span(start=3, end=4)))
    """
    pieces: list[str] = []
    spans, start = [], 0
    for word, gap in zip(words, gaps, strict=True):
        pieces += word, gap
        spans.append(Span(start, start + len(word)))
        start += len(word) + len(gap)
    return "".join(pieces[:-1]), tuple(spans)


def gap_between(before: str, after: str) -> str:
    """The space to put between two pieces of text whose source has not kept it.

    >>> gap_between("upp", "."), gap_between("(", "se"), gap_between("gav", "upp")
    ('', '', ' ')
    """
    closes = after[:1] in ".,;:!?)]" and not after[1:2].isalnum()
    return "" if closes or before[-1:] in "([" else " "
