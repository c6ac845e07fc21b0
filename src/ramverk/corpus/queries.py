"""Questions to a parsed corpus."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Self

import msgspec

from ramverk.annotation import Span
from ramverk.corpus import index, keyness
from ramverk.corpus.answers import Answer
from ramverk.corpus.selection import Query, Selection, Vocabulary
from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats.html import context

_EVERYTHING = Query()
_CONTEXT = 300
_HITS_AT_ONCE = 2000
_FEWEST_DOCUMENTS = 10
_SLICES = 20
"""With few documents, dispersion is measured over this many equal runs of sentences."""


class Corpus:
    """The output of `ramverk parse`, or any annotated file or folder. It is indexed on first use."""

    def __init__(self, source: StrPath) -> None:
        self._database = index.connect(source)
        [about] = self._database.execute("SELECT fields, frames, roles FROM about").fetchall()
        self._known = Vocabulary(*(names or [] for names in about))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._database.close()

    def search(self, query: Query = _EVERYTHING, *, limit: int | None = None) -> Answer:
        """A concordance, in the corpus's order: a row for each frame, with a column for each role."""
        select = Selection(query, self._known)
        is_short = limit is not None and 0 < limit <= _HITS_AT_ONCE
        first = f"min(instance, {limit:d})" if is_short else "list(instance ORDER BY instance)"
        [(total, found)] = self._rows(
            f"SELECT count(*), {first} FROM frames f WHERE {select.frames()}", select
        )
        found = (found or [])[:limit]
        hits = [
            hit
            for start in range(0, len(found), _HITS_AT_ONCE)
            for hit in self._hits(found[start : start + _HITS_AT_ONCE], query.min_score or 0)
        ]
        roles = list(dict.fromkeys(role for *_, fillers in hits for role, _ in fillers))
        own = ("document", "id", "left", "target", "right", "frame", "lemma", "score", "negated", *roles)
        carried = [f"source_{name}" if name in own else name for name in self._known.fields]
        return Answer(
            (*own, *carried), [_line(hit, roles, self._known.fields) for hit in hits], total, tuple(roles)
        )

    def count(self, query: Query = _EVERYTHING, *, by: Sequence[str] = (), top: int | None = None) -> Answer:
        """How often each frame occurs, in each group if `by` names columns. `top` limits the frames."""
        select = Selection(query, self._known)
        groups = "".join(f"coalesce({select.column(name)}, '') AS g{i}, " for i, name in enumerate(by))
        keys = "".join(f"g{i}, " for i in range(len(by)))
        order = "".join(f"try_cast(g{i} AS DOUBLE), g{i}, " for i in range(len(by)))
        rows = self._rows(
            f"""WITH s AS (SELECT {groups} 0 AS g, sentence, words FROM sentences s WHERE {select.sentences()}),
            sizes AS (SELECT {keys} g, sum(words) AS words FROM s GROUP BY ALL),
            counts AS (SELECT {keys} g, frame, count(*) AS n FROM frames f JOIN s USING (sentence)
                       WHERE {select.frames()} GROUP BY ALL),
            every AS (SELECT frame, sum(n) AS total FROM counts GROUP BY frame),
            chosen AS (SELECT * FROM every ORDER BY total DESC, frame {_at_most(top)})
            SELECT {keys} frame, coalesce(n, 0), words, coalesce(round(1e6 * n / nullif(words, 0), 1), 0),
                (SELECT count(*) FROM every) * (SELECT count(*) FROM sizes)
            FROM sizes CROSS JOIN chosen LEFT JOIN counts USING ({keys} g, frame)
            ORDER BY {order} total DESC, frame""",
            select,
        )
        own = ("frame", "count", "words", "per_million")
        return _with_total((*(f"source_{name}" if name in own else name for name in by), *own), rows)

    def fillers(self, roles: Sequence[str], query: Query = _EVERYTHING, *, top: int | None = None) -> Answer:
        """The commonest lemmas that head a role. With several roles, the commonest combinations."""
        if not roles:
            raise InputError("Name a role, such as Agent.")
        select = Selection(query, self._known)
        joins = "".join(
            f" JOIN (SELECT * FROM roles r WHERE {select.role(name)}) r{i} USING (instance)"
            for i, name in enumerate(roles)
        )
        heads = ", ".join(f"r{i}.head" for i in range(len(roles)))
        example = " || ' | ' || ".join(f"r{i}.filler" for i in range(len(roles)))
        rows = self._rows(
            f"""SELECT {heads}, count(*) AS n, round(100 * n / sum(n) OVER (), 1),
                arg_min({example}, instance), count(*) OVER ()
            FROM frames f {joins} WHERE {select.frames()} GROUP BY {heads} ORDER BY n DESC, {heads} {_at_most(top)}""",
            select,
        )
        return _with_total((*roles, "count", "percent", "example"), rows)

    def compare(
        self,
        other: "Corpus",
        query: Query = _EVERYTHING,
        other_query: Query | None = None,
        *,
        min_count: int = 5,
        top: int | None = None,
    ) -> Answer:
        """The frames that mark this corpus against another, by log-likelihood. Both may be parts of one."""
        (words, own), (other_words, others) = self._profile(query), other._profile(other_query or query)
        rows: list[tuple[Any, ...]] = []
        for frame in sorted(own.keys() | others.keys()):
            (count, spread), (other_count, other_spread) = (p.get(frame, (0, None)) for p in (own, others))
            if count + other_count >= min_count:
                figures = count, words, other_count, other_words
                rates = round(1e6 * count / words, 1), round(1e6 * other_count / other_words, 1)
                scores = round(keyness.log_likelihood(*figures), 2), round(keyness.log_ratio(*figures), 2)
                rows.append((frame, count, other_count, *rates, *scores, spread, other_spread))
        rows.sort(key=lambda row: -row[5])
        columns = "frame count_a count_b per_million_a per_million_b log_likelihood log_ratio dp_a dp_b"
        return Answer(tuple(columns.split()), rows[:top], len(rows))

    def _hits(self, instances: list[int], min_score: float) -> Iterator[tuple[Any, ...]]:
        """Rows are fetched by their numbers, since a join would read every sentence's text."""

        def fetch(table: str, key: str, numbers: list[int], columns: str) -> list[tuple[Any, ...]]:
            among = (
                f"{key} BETWEEN {numbers[0]} AND {numbers[-1]} AND {key} IN ({', '.join(map(str, numbers))})"
            )
            return self._database.execute(
                f"SELECT {key}, {columns} FROM {table} WHERE {among} ORDER BY rowid"
            ).fetchall()

        frames = fetch("frames", "instance", instances, "sentence, first, last, frame, lemma, score, negated")
        rows = fetch("sentences", "sentence", [row[1] for row in frames], "text, document, id, metadata")
        sentences = {number: rest for number, *rest in rows}
        fillers = defaultdict(list)
        for instance, role, filler, score in fetch("roles", "instance", instances, "role, filler, score"):
            if score is None or score >= min_score:
                fillers[instance].append((role, filler))
        return ((*sentences[sentence], *facts, fillers[instance]) for instance, sentence, *facts in frames)

    def _profile(self, query: Query) -> tuple[int, dict[str, tuple[int, float | None]]]:
        """The number of words, and each frame's count and Gries's DP: 0 if it is spread evenly, near 1 if not."""
        select = Selection(query, self._known)
        chosen = select.sentences()
        sizes = f"SELECT sum(words), count(DISTINCT document) FROM sentences s WHERE {chosen}"
        [(words, documents)] = self._rows(sizes, select)
        if not words:
            raise InputError("One side of the comparison has no words. Check its file and conditions.")
        part = (
            "coalesce(document, '')"
            if documents >= _FEWEST_DOCUMENTS
            else f"ntile({_SLICES}) OVER (ORDER BY sentence)"
        )
        # Both sets of shares sum to 1, so half their total difference is the sum of the excesses.
        rows = self._rows(
            f"""WITH s AS MATERIALIZED (SELECT sentence, words, {part} AS part FROM sentences s WHERE {chosen}),
            parts AS (SELECT part, sum(words) / {words} AS expected FROM s GROUP BY part),
            counts AS (SELECT frame, part, count(*) AS n, n / sum(n) OVER (PARTITION BY frame) AS seen
                       FROM frames f JOIN s USING (sentence) WHERE {select.frames()} GROUP BY frame, part)
            SELECT frame, sum(n), round(sum(greatest(0, seen - expected)), 2)
            FROM counts JOIN parts USING (part) GROUP BY frame""",
            select,
        )
        return words, {frame: (count, spread) for frame, count, spread in rows}

    def _rows(self, sql: str, select: Selection) -> list[tuple[Any, ...]]:
        return self._database.execute(sql, select.parameters).fetchall()


def _at_most(limit: int | None) -> str:
    return "" if limit is None else f"LIMIT {int(limit)}"


def _with_total(columns: tuple[str, ...], rows: list[tuple[Any, ...]]) -> Answer:
    """Each row ends with the number of rows that there are."""
    return Answer(columns, [row[:-1] for row in rows], rows[0][-1] if rows else 0)


def _line(hit: tuple[Any, ...], roles: list[str], fields: list[str]) -> tuple[Any, ...]:
    text, document, id, metadata, first, last, *facts, fillers = hit
    left, right = context(text, Span(first, last), _CONTEXT)
    filled = [" | ".join(filler for role, filler in fillers if role == name) or None for name in roles]
    carried = msgspec.json.decode(metadata or "{}")
    return document, id, left, text[first:last], right, *facts, *filled, *map(carried.get, fields)
