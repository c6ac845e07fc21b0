"""Which sentences and frames a question is about, as SQL. Users' words go in as parameters, never as SQL."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ramverk.corpus.index import search_key
from ramverk.errors import InputError, NotFoundError

_OWN_COLUMNS = ("document", "id", "parser")
_WORD_OR_STAR = re.compile(r"[\w*]+")


@dataclass(frozen=True, kw_only=True)
class Query:
    """All its conditions must hold. In names, words and values, `*` stands for any characters."""

    frames: Sequence[str] = ()
    """Any of these."""
    lemma: str | None = None
    """The target's."""
    roles: Sequence[tuple[str | None, str | None]] = ()
    """Each is a role (or `Agent,Cause` for either) and its head's lemma or words in it. None is any."""
    where: Sequence[tuple[str, str]] = ()
    """Columns and their values. Several values of one column are alternatives."""
    min_score: float | None = None
    negated: bool | None = None


@dataclass(frozen=True)
class Vocabulary:
    """The names that a corpus has."""

    fields: list[str]
    frames: list[str]
    roles: list[str]


@dataclass
class Selection:
    """The conditions on the tables `sentences s`, `frames f` and `roles r`, and the parameters that they use."""

    query: Query
    known: Vocabulary
    parameters: list[Any] = field(default_factory=list)

    def value(self, value: Any) -> str:
        self.parameters.append(value)
        return f"${len(self.parameters)}"

    def column(self, name: str) -> str:
        name = _spelt("column", name, [*_OWN_COLUMNS, *self.known.fields])[0]
        if name in _OWN_COLUMNS:
            return f"s.{name}"
        return (
            f"json_extract_string(s.metadata, {self.value('/' + name.replace('~', '~0').replace('/', '~1'))})"
        )

    def sentences(self) -> str:
        wanted: dict[str, list[str]] = {}
        for name, value in self.query.where:
            wanted.setdefault(name, []).append(_pattern(value, ".*"))
        cells = {name: f"nfc_normalize(trim(coalesce({self.column(name)}, '')))" for name in wanted}
        return _all(
            f"regexp_full_match({cells[name]}, {self.value('|'.join(values))}, 'is')"
            for name, values in wanted.items()
        )

    def frames(self) -> str:
        query, conditions = self.query, []
        if query.frames:
            conditions.append(self._among("f.frame", "frame", query.frames, self.known.frames))
        if query.lemma:
            conditions.append(self._word("f.lemma", query.lemma))
        if query.negated is not None:
            conditions.append("f.negated" if query.negated else "NOT f.negated")
        if query.min_score:
            conditions.append(f"coalesce(f.score, 1) >= {self.value(query.min_score)}")
        if query.where:
            conditions.append(f"f.sentence IN (SELECT sentence FROM sentences s WHERE {self.sentences()})")
        conditions += [
            f"f.instance IN (SELECT instance FROM roles r WHERE {self.role(*r)})" for r in query.roles
        ]
        return _all(conditions)

    def role(self, name: str | None, filler: str | None = None) -> str:
        conditions = [self._among("r.role", "role", [name], self.known.roles)] if name else []
        if self.query.min_score:
            conditions.append(f"coalesce(r.score, 1) >= {self.value(self.query.min_score)}")
        if filler:
            conditions.append(f"({self._word('r.head', filler)} OR {self._within(filler)})")
        return _all(conditions)

    def _within(self, filler: str) -> str:
        words = f" {' '.join(_WORD_OR_STAR.findall(search_key(filler)))} "
        if "*" in words:  # LIKE is much the faster, but lets a star reach over several words
            like, exact = self.value(f"%{words.replace('*', '%')}%"), self.value(_pattern(words, "[^ ]*"))
            return f"CASE WHEN r.words LIKE {like} THEN regexp_matches(r.words, {exact}) ELSE false END"
        return f"contains(r.words, {self.value(words)})" if words.strip() else "false"

    def _among(self, column: str, kind: str, names: Sequence[str], known: list[str]) -> str:
        spelt = [found for name in ",".join(names).split(",") for found in _spelt(kind, name, known)]
        return f"{column} IN ({', '.join(map(self.value, spelt)) or 'NULL'})"

    def _word(self, column: str, word: str) -> str:
        if "*" in word:
            like = re.sub(r"[%_!]", r"!\g<0>", search_key(word.strip())).replace("*", "%")
            return f"{column} LIKE {self.value(like)} ESCAPE '!'"
        return f"{column} = {self.value(search_key(word.strip()))}"


def pairs(conditions: Sequence[str]) -> list[tuple[str, str]]:
    """
    >>> pairs(["parti=S", "år = 19*"])
    [('parti', 'S'), ('år', '19*')]
    """
    if bad := [condition for condition in conditions if "=" not in condition]:
        raise InputError(f"Write a condition on metadata as COLUMN=VALUE, not as {bad[0]!r}.")
    return [(name.strip(), value.strip()) for name, _, value in (c.partition("=") for c in conditions)]


def _all(conditions: Iterable[str]) -> str:
    return " AND ".join(conditions) or "true"


def _pattern(words: str, anything: str) -> str:
    return anything.join(
        re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", part) for part in search_key(words).split("*")
    )


def _spelt(kind: str, name: str, known: Sequence[str]) -> list[str]:
    """The names that this one means, in any letter case and with spaces or underscores."""
    pattern = re.compile(_pattern(name.strip().replace(" ", "_"), ".*"))
    found = (
        [name] if name in known else [k for k in known if pattern.fullmatch(search_key(k).replace(" ", "_"))]
    )
    if found:
        return found
    if kind == "column":
        raise NotFoundError(f"There is no column {name!r}. The corpus has {', '.join(known)}.")
    from ramverk.resources import bundled

    frames = bundled.frames()
    exist = [f.name for f in frames] if kind == "frame" else [e.name for f in frames for e in f.elements]
    if any(pattern.fullmatch(other.lower()) for other in exist):
        return []  # a real name, which just does not occur here
    raise NotFoundError.among(kind, name, [*known, *exist])
