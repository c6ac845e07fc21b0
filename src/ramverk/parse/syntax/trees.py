"""Giving sentences their dependency trees, from a pipeline or from files."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from ramverk.annotation import Sentence, Span, Token
from ramverk.errors import InputError
from ramverk.files import StrPath, plain_suffix
from ramverk.formats import conllu, sprakbanken
from ramverk.parse.syntax.forest import name_of
from ramverk.parse.syntax.schemes import Scheme, scheme_of
from ramverk.tokens import normalise

Tagger = Callable[[Sequence[Sentence]], list[list[Token]]]


def with_trees(sentences: Sequence[Sentence], scheme: Scheme, tag: Tagger) -> list[Sentence]:
    """Sentences keep the trees that they have in this scheme. `tag` is called only if some have none."""
    lacking = [place for place, s in enumerate(sentences) if s.tokens and own_scheme(s) != scheme]
    done = list(sentences)
    for place, tokens in zip(
        lacking, tag([done[place] for place in lacking]) if lacking else (), strict=True
    ):
        done[place] = replace(done[place], tagged=tokens)
    return done


def own_scheme(sentence: Sentence) -> Scheme | None:
    return scheme_of(sentence.tagged) if len(sentence.tagged or ()) == len(sentence.tokens or ()) else None


def attach_trees(sentences: Sequence[Sentence], paths: Iterable[StrPath]) -> list[Sentence]:
    """Each sentence with the tokens and tree of the one in the files that has its text, however spaced.

    The files are CoNLL-U or Språkbanken XML. They may be in another order, and hold other sentences too.
    """
    paths = list(paths)
    trees: dict[str, list[Token] | None] = {_letters(sentence.text): None for sentence in sentences}
    for path in paths:
        reader = sprakbanken if plain_suffix(path) == ".xml" else conllu
        for tagged in reader.read_tagged(path):
            key = _letters("".join(token.word for token in tagged.tokens))
            if key in trees and scheme_of(tagged.tokens):
                trees[key] = tagged.tokens
    attached = []
    for sentence in sentences:
        if (tokens := trees[_letters(sentence.text)]) is None:
            problem = (
                f"has no dependency tree for {list(trees.values()).count(None)} of {len(trees)} sentences, "
                f"such as {name_of(sentence)}. Parse the annotated texts, each as one sentence."
            )
            raise InputError.at(", ".join(map(str, paths)), None, problem)
        attached.append(replace(sentence, tokens=tuple(_places(sentence.text, tokens)), tagged=tokens))
    return attached


def _letters(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", normalise(text)).split())


def _places(text: str, tokens: list[Token]) -> Iterator[Span]:
    """Where the tokens stand in a text that has the same `_letters`."""
    counts = list(accumulate(map(len, map(_letters, text))))
    seen = end = 0
    for token in tokens:
        if length := len(_letters(token.word)):
            start, end = bisect_right(counts, seen), bisect_left(counts, seen + length) + 1
        else:  # an emoji, say
            start = end
        seen += length
        yield Span(start, end)
