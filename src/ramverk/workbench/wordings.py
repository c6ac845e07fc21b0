"""The ways that a sense is written, and where one of them stands in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ramverk.annotation import Sentence, Span
from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import Saldo, search_key
from ramverk.resources import bundled
from ramverk.suggest.network import word_of
from ramverk.tokens import tokenize

_ENDINGS = (
    *("n", "en", "et", "t", "ar", "er", "or", "r", "na", "arna", "erna", "orna", "s"),
    *("de", "te", "ade", "at", "it", "as", "des", "tes", "ades", "ats"),
    *("a", "e", "are", "ast", "aste"),
)
_REFLEXIVES = dict.fromkeys(("mig", "dig", "oss", "er"), "sig")
_LONGEST_GAP = 3
_WORD = re.compile(r"\w")


class Wordings:
    """Each is a tuple of words in lower case."""

    def __init__(
        self, forms: Iterable[str], *, ambiguous: Iterable[str] = (), has_gaps: bool = False
    ) -> None:
        self.all = list(dict.fromkeys(map(_words, forms)))
        shared = set(map(_words, ambiguous))
        self.certain = [words for words in self.all if words not in shared]
        """Those that no other word shares: *gripit* but not *grep*, which is also a fork."""
        self._gap = _LONGEST_GAP if has_gaps else 0
        self._by_first = defaultdict(list)
        for words in filter(None, self.all):
            self._by_first[words[0]].append(words[1:])

    @classmethod
    def of(cls, sense: str, saldo: Saldo, morphology: Morphology | None) -> "Wordings":
        spellings = saldo.sense(sense).forms if sense in saldo else ()
        lemgrams = {form.lemgram for form in spellings}
        has_gaps = not spellings or spellings[0].pos.startswith("vb")
        if morphology and (forms := {row.form for name in lemgrams for row in morphology.forms(name)}):
            ambiguous = (
                f for f in forms if any(row.lemgram not in lemgrams for row in morphology.analyses(f))
            )
            return cls(sorted(forms), ambiguous=ambiguous, has_gaps=has_gaps)
        words = [form.word for form in spellings] or [word_of(sense)]
        return cls((form for word in words for form in _guessed_forms(word.lower())), has_gaps=has_gaps)

    def covers(self, text: str) -> bool:
        return _words(text) in self.all

    def find(self, text: str) -> tuple[Span, ...]:
        """The first occurrence as a target, in pieces if other words come between; or nothing."""
        tokens = tokenize(text)
        words = [search_key(word) for word in Sentence(text, tokens).words]
        for first, word in enumerate(words):
            for rest in self._by_first.get(word, ()):
                if spans := self._continued(words, tokens, first, rest):
                    return spans
        return ()

    def _continued(
        self, words: list[str], tokens: tuple[Span, ...], at: int, rest: tuple[str, ...]
    ) -> tuple[Span, ...]:
        spans = [tokens[at]]
        for wanted in rest:
            following = [_REFLEXIVES.get(word, word) for word in words[at + 1 : at + 2 + self._gap]]
            if wanted not in following or not all(
                map(_WORD.match, following[: (gap := following.index(wanted))])
            ):
                return ()
            at += gap + 1
            spans.append(tokens[at] if gap else Span(spans.pop().start, tokens[at].end))
        return tuple(spans)


def _words(form: str) -> tuple[str, ...]:
    words = search_key(form).split()
    return (*words[:1], *(_REFLEXIVES.get(word, word) for word in words[1:]))


def _guessed_forms(lemma: str) -> list[str]:
    """Regular inflections of the first word, as far as the model of endings would trace them back to it."""
    word, space, rest = lemma.partition(" ")
    tried = (stem + ending for stem in (word, word[:-1]) for ending in _ENDINGS)
    forms = [form for form in tried if any(found == word for found, _ in bundled.endings().lemmas(form))]
    return [form + space + rest for form in (word, *forms)]
