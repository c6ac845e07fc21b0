"""Swedish text to tokens."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from ramverk.annotation import Span

# An abbreviation keeps its stop always, or, if it is also a word or often ends a sentence, by what follows.
_ALWAYS = "ang|dr|dvs|enl|etc|exkl|hr|inkl|jfr|kl|kungl|osv|prof|resp|tf"
_BEFORE_NUMBER = (
    "apr|art|aug|avd|bet|bil|ca|d|dec|dir|f|febr?|fig|jan|kap|mom|nov|nr|okt|omkr|p|prop|rskr|s|sept?|sid|skr|"
    "st|tel|vol"
)
_BEFORE_SMALL_LETTER = (
    "adj|ank|anm|aug|avd|avs|ca|dec|dir|ed|el|eng|ev|febr?|fig|forts|ibid|jan|jr|kap|kr|lat|milj|mkr|mom|nov|"
    "nr|obs|okt|omkr|prop|red|s|sept?|sid|sr|st|sv|tel|tr|uppl|vol"
)
_COORDINATORS = r"(?:och|eller|som|samt|än|till|respektive|resp\.|men|&)[\s/]"
_DOMAINS = "se|nu|com|org|net|eu"

_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
_MARKS = "\u0300-\u036f"
_PICTURES = "\u2600-\u27bf\u2b00-\u2bff\u2300-\u23ff\U0001f000-\U0001faff"
_PICTURE_PARTS = "\u200d\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f"
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""
      {_LETTER}++(?=[,;!?]?(?:\s|$))                                    # most words
    | (?i:https?://|www\.)[^\s<>"”]{{0,2000}}[\w/]
    | [^\W_][\w.+-]{{0,63}}@[\w-]++(?:\.[\w-]++)++
    | (?:{_LETTER}{{1,3}}\.){{2,5}}(?!\w)                               # bl.a.
      (?<!{_LETTER}{{3}}\.{_LETTER}{{3}}\.)(?<!\.(?:se|nu|eu)\.)(?<!\.com\.)
    | (?i:{_ALWAYS})\.(?!\.)
    | (?i:{_BEFORE_NUMBER})\.(?=\s+[\[(]?\d)
    | (?:{_BEFORE_SMALL_LETTER})\.(?=\s+[a-zåäö(]|[,)])
    | [A-ZÅÄÖ]\.(?=\s+[A-ZÅÄÖ])                                         # an initial
    | [#@]?[^\W_]\w*+
      (?: (?: [-‐‑'’&]
            | (?<=\d)[.,:/](?=\d)                                       # 1,5
            | :(?=[a-zåäö]{{1,4}}\b)                                    # EU:s
            | \.(?=(?:{_DOMAINS}|ex|a|o|m|k|d|fl|g)\b)                  # dn.se, t.ex
            | -\r?\n[ \t]*+(?=[a-zåäö])(?!{_COORDINATORS})              # a word broken over two lines
          ) [^\W_]\w*+ )*+
      (?: -(?=,|\s+{_COORDINATORS}) )?                                  # barn- och ungdomsvård
    | [{_PICTURES}][{_PICTURES}{_PICTURE_PARTS}]*+
    | \.{{2,}} | [!?]{{2,}} | -{{2,}}
    | \S
    """,
    re.VERBOSE,
)
_ATTACHED = re.compile(rf"[{_MARKS}{_INVISIBLE}](?:(?<=\u00ad)\r?\n|[{_MARKS}{_INVISIBLE}])*+")
_UNREAD = re.compile(
    rf"""
      [\u00ad](?:\r?\n)? | [{_INVISIBLE}{_PICTURES}{_PICTURE_PARTS}]
    | ([a-z])(?<=\1\1)-\r?\n\s*(?=\1)           # till-lämpa has its third l only when broken
    | (?<=[a-zåäö{_MARKS}])-\r?\n\s*
    | (?<=-)\r?\n\s*                            # EU-frågor keeps its hyphen
    """,
    re.VERBOSE,
)
_new_span = partial(tuple.__new__, Span)


def tokenize(text: str) -> tuple[Span, ...]:
    """
    >>> text = "EU:s barn- och ungdomsvård fick bl.a. 1,5 miljarder."
    >>> [text[start:end] for start, end in tokenize(text)]
    ['EU:s', 'barn-', 'och', 'ungdomsvård', 'fick', 'bl.a.', '1,5', 'miljarder', '.']
    """
    if not _ATTACHED.search(text):
        return spans_of(map(re.Match.span, _TOKEN.finditer(text)))
    plain, places = _composed(text)
    return spans_of([(places[found.start()], places[found.end()]) for found in _TOKEN.finditer(plain)])


def spans_of(pairs: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """Faster than calling `Span`, whose constructor is written in Python."""
    return tuple(map(_new_span, pairs))


def normalise(token: str) -> str:
    """A token as a model reads it: composed letters, no soft hyphens, and nothing at all for an emoji."""
    if token.isascii() and "\n" not in token:
        return token
    return unicodedata.normalize("NFC", _UNREAD.sub("", token))


def _composed(text: str) -> tuple[str, list[int]]:
    """The text with a character for each that the eye sees, and where each begins in the original."""
    letters: list[str] = []
    places: list[int] = []
    done = 0
    for found in _ATTACHED.finditer(text):
        letters += text[done : found.start()]
        places += range(done, found.start())
        if letters and not letters[-1].isspace():
            letters[-1] = unicodedata.normalize("NFC", letters[-1] + found[0][:8])[0]
        done = found.end()
    return "".join(letters) + text[done:], [*places, *range(done, len(text) + 1)]
