"""Swedish text to tokens."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from ramverk.annotation import Span

_ABBREVIATIONS = (
    "adj ang ank anm aug avd avs bet bil ca dec dir dr dvs ed el enl etc ev exkl feb febr fig forts hr ibid inkl "
    "jan jfr jr kap kl kr milj mkr mom nov nr obs okt osv prof prop red resp rskr s sept sid skr sr st tel tf tr uppl vol"
)
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())
"""Words that may take a full stop in mid-sentence."""
# These are also ordinary words, or often end a sentence, so they keep their stop only before a number or small letter.
_AMBIGUOUS = "|".join(sorted(ABBREVIATIONS))
_ALWAYS = "dvs|enl|exkl|inkl|jfr|resp|prof|dr|hr|tf|kl|ang|etc|osv"

_INVISIBLE = "\u00ad\u200b\u200c\u2060\ufeff"
_MARKS = "\u0300-\u036f"
_PICTURES = "\u2600-\u27bf\u2b00-\u2bff\u2300-\u23ff\U0001f000-\U0001faff"
_PICTURE_PARTS = "\u200d\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f"
_RUN = rf"[^\W_][\w{_MARKS}{_INVISIBLE}]*+"
_LETTER = rf"[^\W\d_][{_MARKS}]?"
_TOKEN = re.compile(
    rf"""
      [^\W\d_]++(?=[,;!?]?(?:\s|$))                                 # most words
    | (?i:https?://|www\.)[^\s<>"”]{{0,2000}}[\w/]
    | [^\W_][\w.+-]{{0,63}}@[\w-]++(?:\.[\w-]++)++
    | (?:(?:{_LETTER}){{1,3}}\.){{2,5}}(?!\w)(?<![^\W\d_]{{3}}\.[^\W\d_]{{3}}\.)(?<!\.se\.)(?<!\.nu\.)(?<!\.com\.)   # bl.a.
    | (?i:{_ALWAYS})\.(?!\.)
    | (?i:s|st|kap|nr|sid|prop|bet|skr|rskr|dir|bil|fig|mom|tel|vol|jan|febr?|aug|sept|okt|nov|dec|ca)\.(?=\s+\d)
    | (?:{_AMBIGUOUS})\.(?=\s+[a-zåäö(]|[,)])
    | [A-ZÅÄÖ][{_MARKS}]?\.(?=\s+[A-ZÅÄÖ])                           # an initial
    | [#@]?{_RUN}
      (?: (?:[-‐‑'’&]|(?<=\d)[.,:/](?=\d)|:(?=[a-zåäö]{{1,4}}\b)|\.(?=(?:se|nu|com|org|net|ex|a|o|m|k|d|fl|g)\b)) {_RUN} )*+
      (?: -(?=,|\s+(?:och|eller|som|samt|än|till|respektive|men|&)\s) )?   # barn- och ungdomsvård
    | [{_PICTURES}][{_PICTURES}{_PICTURE_PARTS}]*+
    | \.{{2,}} | [!?]{{2,}} | -{{2,}}
    | [^\s{_INVISIBLE}]
    """,
    re.VERBOSE,
)
_UNREAD = re.compile(f"[{_INVISIBLE}{_PICTURES}{_PICTURE_PARTS}]")
_new_span = partial(tuple.__new__, Span)


def tokenize(text: str) -> tuple[Span, ...]:
    """
    >>> text = "EU:s barn- och ungdomsvård fick bl.a. 1,5 miljarder."
    >>> [text[start:end] for start, end in tokenize(text)]
    ['EU:s', 'barn-', 'och', 'ungdomsvård', 'fick', 'bl.a.', '1,5', 'miljarder', '.']
    """
    return spans_of(map(re.Match.span, _TOKEN.finditer(text)))


def spans_of(pairs: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """Twice as fast as calling `Span`, whose constructor is written in Python."""
    return tuple(map(_new_span, pairs))


def normalise(token: str) -> str:
    """A token as a model reads it: composed letters, no soft hyphens, and nothing at all for an emoji."""
    return token if token.isascii() else unicodedata.normalize("NFC", _UNREAD.sub("", token))
