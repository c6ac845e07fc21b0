"""The dependency trees of many sentences, with their words numbered in one run."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from ramverk.annotation import Sentence, Span, Token
from ramverk.errors import InputError
from ramverk.parse.syntax.schemes import universal_tag
from ramverk.tokens import normalise

NONE = -1
"""The number of a blank word after all the others, which stands for any that is missing."""
FUNCTION_TAGS = frozenset(("ADP", "AUX", "CCONJ", "DET", "PART", "PUNCT", "SCONJ"))


class Forest:
    """Each list has an item for each word. Every sentence must have its tree."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.starts = [0]
        """Each sentence's first word."""
        self.tokens: list[Token] = []
        self.spans: list[Span] = []
        self.parents: list[int] = []
        for sentence in sentences:
            first, tagged = self.starts[-1], sentence.tagged or []
            self.tokens += tagged
            self.spans += sentence.tokens or ()
            self.parents += [NONE if t.head is None or t.head < 0 else first + t.head for t in tagged]
            self.starts.append(len(self.tokens))
        self.tokens.append(Token(""))
        self.parents.append(NONE)
        self.words = [normalise(token.word).lower() for token in self.tokens]
        self.relations = [token.relation.replace("ROOT", "root") for token in self.tokens]
        self.silent = [not any(map(str.isalnum, word)) for word in self.words]
        """Punctuation and the like, with which no role begins or ends."""
        self.tags = [
            "PUNCT" if silent and token.word else universal_tag(token.pos)
            for token, silent in zip(self.tokens, self.silent, strict=True)
        ]
        self.children: list[list[int]] = [[] for _ in self.tokens]
        for word, parent in enumerate(self.parents):
            if parent != NONE:
                self.children[parent].append(word)
        self.depths = [0] * len(self.tokens)
        self._entries = [NONE] * len(self.tokens)
        self.sizes = [1] * len(self.tokens)
        """How many words its subtree has."""
        self._walk()

    def dominates(self, ancestor: int, word: int) -> bool:
        """Whether a word is in another's subtree, as it is in its own."""
        return 0 <= self._entries[word] - self._entries[ancestor] < self.sizes[ancestor]

    def words_under(self, sentence: int, spans: Sequence[Span]) -> list[int]:
        """The words that the spans touch, in whole or in part."""
        low, high = self.starts[sentence : sentence + 2]
        words: set[int] = set()
        for start, end in spans:
            first = bisect_right(self.spans, start, low, high, key=attrgetter("end"))
            words.update(range(first, bisect_left(self.spans, end, low, high, key=attrgetter("start"))))
        return sorted(words)

    def children_among(self, word: int, words: range) -> list[int]:
        children = self.children[word]
        return children[bisect_left(children, words.start) : bisect_left(children, words.stop)]

    def _walk(self) -> None:
        order: list[int] = []
        waiting = [word for word, parent in enumerate(self.parents) if parent == NONE]
        while waiting:
            word = waiting.pop()
            self._entries[word] = len(order)
            order.append(word)
            for child in self.children[word]:
                self.depths[child] = self.depths[word] + 1
            waiting += self.children[word]
        if len(order) < len(self.tokens):
            lost = self._entries.index(NONE)
            sentence = next(s for s, end in zip(self.sentences, self.starts[1:], strict=True) if lost < end)
            raise InputError(f"The heads of {name_of(sentence)} run in a circle. Correct its tree.")
        for word in reversed(order):
            if self.parents[word] != NONE:
                self.sizes[self.parents[word]] += self.sizes[word]


def name_of(sentence: Sentence) -> str:
    return f"sentence {sentence.text[:40] if sentence.id is None else sentence.id!r}"
