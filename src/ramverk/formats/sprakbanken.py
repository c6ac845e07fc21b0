"""Språkbanken's corpus XML (Sparv and Korp exports), and SweFN's examples in that format."""

import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from lxml import etree

from ramverk.annotation import Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath, read_bytes
from ramverk.formats import markup
from ramverk.formats.corpus import TaggedSentence, Token, gap_between, lay_out
from ramverk.formats.examples import Mark, annotate
from ramverk.formats.flaws import Flaws

LONGEST_SENTENCE = 100_000
_TOKEN_TAGS = ("w", "token")
_SCORE_OR_REF = re.compile(r":-?\d[\d.]*(e[+-]?\d+)?$")
_ESCAPES = re.compile(r"\\[snt]")


class RawSentence(NamedTuple):
    """A sentence as the file has it. One process can read these for many others to interpret."""

    words: list[str]
    attributes: list[dict[str, str]]
    id: str | None
    document: str | None
    metadata: dict[str, str]

    def tagged(self) -> TaggedSentence:
        words, attributes = self.words, self.attributes
        places = {
            (found.get("ref") or str(place + 1)).lstrip("0"): place for place, found in enumerate(attributes)
        }
        tokens = [_token(word, found, places) for word, found in zip(words, attributes, strict=True)]
        if any("_tail" in found for found in attributes):  # newer exports keep the spaces, as \s and \n
            gaps = [_ESCAPES.sub(" ", found.get("_tail", "")) for found in attributes]
        else:
            gaps = list(map(gap_between, words, [*words[1:], ""]))
        return TaggedSentence(*lay_out(words, gaps), tokens, self.id, self.document, self.metadata)


def read_tagged(path: StrPath) -> Iterator[TaggedSentence]:
    """Stream a corpus of any size."""
    with read_bytes(path) as stream:
        yield from (sentence.tagged() for sentence in read_raw(stream, path))


def read_raw(stream: BinaryIO, path: StrPath) -> Iterator[RawSentence]:
    return (sentence for sentence, _, _ in _sentences(stream, path))


def read_examples(path: StrPath) -> Iterator[Sentence]:
    """The annotated sentences of swefn-ex.xml."""
    with Flaws(path) as flaws, read_bytes(path) as stream:
        for raw, node, tokens in _sentences(stream, path):
            tagged = raw.tagged()
            frame = tagged.metadata.get("text_frame") or tagged.metadata.get("text_BFNID", "")
            spans = dict(zip(tokens, tagged.spans, strict=True))
            marks = []
            for element in node.iter("element"):
                if inside := [spans[token] for token in element.iter(*_TOKEN_TAGS) if token in spans]:
                    marks.append(Mark(element.get("name", ""), Span(inside[0].start, inside[-1].end)))
            if not (frame := frame.strip().removeprefix("swefn--")):
                flaws.add(node.sourceline, "skipped a sentence whose text has no frame or BFNID.")
            elif instance := annotate(tagged.text, marks, frame):
                yield Sentence(tagged.text, tagged.spans, [instance], id=tagged.id)
            else:
                flaws.add(node.sourceline, f"skipped an example of {frame} that has no LU.")


def _events(stream: BinaryIO, path: StrPath) -> Iterator[tuple[str, markup.Element]]:
    try:
        yield from etree.iterparse(
            stream, ["start", "end"], resolve_entities="internal", remove_comments=True, remove_pis=True
        )
    except etree.XMLSyntaxError as error:
        raise InputError.at(
            path, error.lineno, f"is not well-formed XML ({error.msg}). Mend it there."
        ) from error


def _sentences(
    stream: BinaryIO, path: StrPath
) -> Iterator[tuple[RawSentence, markup.Element, list[markup.Element]]]:
    """Each sentence, with its element and its tokens' elements, which last until the next is asked for."""
    nodes: list[markup.Element] = []
    metadata: dict[str, str] = {}
    parent, document, found = None, None, False
    depth = 0  # of open sentences
    for event, node in _events(stream, path):
        tag = node.tag
        if event == "start":
            depth += tag == "sentence"
        elif tag in _TOKEN_TAGS:
            if not depth:
                problem = "has a token outside any <sentence>. Export the corpus with its sentences."
                raise InputError.at(path, node.sourceline, problem)
            if node.text and not node.text.isspace():
                nodes.append(node)
            if len(nodes) > LONGEST_SENTENCE:
                problem = f"a sentence has over {LONGEST_SENTENCE:,} tokens. Split it."
                raise InputError.at(path, node.sourceline, problem)
        elif tag == "sentence":
            depth -= 1
            if node.getparent() is not parent:
                parent, (metadata, document) = node.getparent(), _context(node)
            if nodes:
                yield _sentence(node, nodes, metadata, document), node, nodes
                nodes, found = [], True
            markup.release(node)
        elif not depth:
            markup.release(node)
    if not found:
        raise InputError.at(path, None, "is not a Språkbanken corpus: no <sentence> holds <w> or <token>.")


def _context(sentence: markup.Element) -> tuple[dict[str, str], str | None]:
    metadata = {
        f"{node.tag}_{name}": value
        for node in reversed(list(sentence.iterancestors()))
        for name, value in node.items()
    }
    names = ("text_id", "text__id", "text_title", "document_id", "document_name")
    return metadata, next(filter(None, map(metadata.get, names)), None)


def _sentence(
    node: markup.Element, nodes: list[markup.Element], metadata: dict[str, str], document: str | None
) -> RawSentence:
    words = [(token.text or "").strip() for token in nodes]
    own = {f"sentence_{name}": value for name, value in node.items() if name != "id"}
    return RawSentence(
        words, [dict(token.items()) for token in nodes], node.get("id"), document, metadata | own
    )


def _token(word: str, attributes: dict[str, str], places: dict[str, int]) -> Token:
    get = attributes.get
    lemmas = _members(get("lemma") or get("baseform"))
    relation, head = get("deprel", ""), (get("dephead") or get("dephead_ref") or "").lstrip("0")
    return Token(
        word,
        lemmas[0] if lemmas else "",
        get("pos", ""),
        get("msd", ""),
        places.get(head, -1 if relation and head in ("", "-", "_") else None),
        relation,
        _members(get("sense") or get("saldo")),
        _members(get("lex") or get("lemgram")),
        attributes,
    )


def _members(value: str | None) -> tuple[str, ...]:
    """A set's members in its order, less their scores and references.

    >>> _members("|ge..1:0.8|ge_upp..1:02|"), _members("|"), _members("10:30")
    (('ge..1', 'ge_upp..1'), (), ('10:30',))
    """
    if not value:
        return ()
    if value[0] != "|":
        return (value,)
    members = filter(None, value.split("|"))
    return tuple(dict.fromkeys([_SCORE_OR_REF.sub("", m) for m in members]) if ":" in value else members)
