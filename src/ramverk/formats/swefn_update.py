"""Changes spliced into a swefn.xml. Every other byte is kept, so that a diff shows nothing else."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import escape

from lxml import etree

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.files import StrPath, read_bytes
from ramverk.formats.swefn import listed_senses
from ramverk.formats.swefn_writer import KARP, example_element
from ramverk.lexicon.framenet import Frame, LexicalUnit

_EMPTY = f"""<?xml version="1.0" encoding="utf-8"?>
<LexicalResource dtdVersion="16">
 <Lexicon xmlns:karp="{KARP}">
 </Lexicon>
</LexicalResource>
""".encode()
_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
_UNITS = ("LU", "suggestionForLU")


@dataclass
class FrameUpdate:
    frame: Frame
    is_new: bool = False
    """Whether the frame is the user's own, so that its elements are changes too."""
    added: list[LexicalUnit] = field(default_factory=list)
    removed: set[str] = field(default_factory=set)
    examples: list[Sentence] = field(default_factory=list)

    @property
    def adds_anything(self) -> bool:
        return bool(self.is_new or self.added or self.examples)


@dataclass
class _Node:
    """An element, and where it lies among the bytes."""

    tag: str
    attributes: dict[str, str]
    start: int
    inside: int
    knows_karp: bool
    end: int = 0
    children: list["_Node"] = field(default_factory=list)

    @property
    def senses(self) -> list[str]:
        kind, value = (
            self.attributes.get("att"),
            " ".join(self.attributes.get("val", "").replace("\xad", "").split()),
        )
        return listed_senses(value) if kind == "LU" else [value.replace(" ", "_")] if kind in _UNITS else []


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def updated(path: StrPath | None, updates: Iterable[FrameUpdate]) -> bytes:
    """The file, or an empty one, with the updates in it. What it has already is not added again."""
    if path is None:
        document = _Document(_EMPTY, "")
    else:
        with read_bytes(path) as stream:
            document = _Document(stream.read(), path)
    edits = [edit for update in updates for edit in document.edits(update)]
    pieces: list[bytes] = []
    done = 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        pieces += document.content[done:start], document.encoded(text)
        done = end
    return b"".join([*pieces, document.content[done:]])


def losses(updates: Iterable[FrameUpdate]) -> Iterator[str]:
    """What the format has no way to hold."""
    for example in (example for update in updates for example in update.examples):
        instance, text = example.frames[0], example.text
        place = f'{instance.frame}, "{text[:40]}"'
        if unexpressed := [role.name for role in instance.roles if not role.spans]:
            yield f"{place}: swefn.xml cannot mark {' and '.join(unexpressed)} as unexpressed."
        edges = {
            edge
            for spans in (instance.target, *(role.spans for role in instance.roles))
            for edge in chain(*spans)
        }
        loose = (
            at
            for at in edges
            if 0 < at < len(text) and not any(start < at < end for start, end in instance.target)
        )
        if any(text[at - 1 : at + 1].isalnum() for at in loose):
            yield f"{place}: swefn.xml will split a compound, unless the whole word is the target."


class _Document:
    def __init__(self, content: bytes, path: StrPath) -> None:
        self.content = content
        self._encoding = "utf-8"
        self._line_end = "\r\n" if b"\r\n" in content[:4096] else "\n"
        self._entries: dict[str, list[_Node]] = {}
        self._lexicon = self._scan(path)

    def encoded(self, text: str) -> bytes:
        return text.replace("\n", self._line_end).encode(self._encoding, "xmlcharrefreplace")

    def edits(self, update: FrameUpdate) -> Iterator[_Edit]:
        if not (entries := self._entries.get(update.frame.name)):
            if update.adds_anything:
                yield self._insertion(self._lexicon, self._lexicon.children, self._entry(update))
            return
        children = [child for entry in entries for child in entry.children]
        for child in children:
            if not update.removed.isdisjoint(child.senses):
                kept = [_feat("LU", sense) for sense in child.senses if sense not in update.removed]
                margin = self._margin(child)
                yield _Edit(child.start - len(margin), child.end, _lines(kept, margin))
        entry = entries[0]
        feats = [child for child in entry.children if child.tag == "feat"]
        present = {sense for child in children for sense in child.senses}
        present |= {
            child.attributes.get("val", "") for child in feats if "Element" in child.attributes.get("att", "")
        }
        wanted = _units(update) + (_elements(update.frame) if update.is_new else [])
        lacking = [(kind, value) for kind, value in wanted if value not in present]
        written = {_bare(self.content[child.start : child.end]) for child in children}
        examples = [
            line
            for lines in self._examples(update, entry)
            if _bare(self.encoded("".join(lines))) not in written
            for line in lines
        ]
        if not entry.children:
            yield self._insertion(entry, [], [_feat(*feat) for feat in lacking] + examples)
            return
        for kind, value in lacking:
            alike = [feat for feat in feats if feat.attributes.get("att") == kind]
            units = [feat for feat in feats if feat.attributes.get("att") in _UNITS]
            yield self._insertion(entry, alike or units or feats, [_feat(kind, value)])
        yield self._insertion(entry, entry.children, examples)

    def _entry(self, update: FrameUpdate) -> list[str]:
        frame = update.frame
        feats = [] if update.is_new else [("BFNID", frame.berkeley_name or frame.name)]
        feats += _units(update) + _elements(frame)
        feats += [("inheritance", link.parent) for link in frame.relations if link.kind == "Inheritance"]
        feats += [("definition", frame.definition)] if frame.definition else []
        body = [_feat(*feat) for feat in feats]
        body += [line for lines in self._examples(update, self._lexicon) for line in lines]
        sense = [f"<Sense id={_quoted('swefn--' + frame.name)}>", *(f" {line}" for line in body), "</Sense>"]
        return [
            '<LexicalEntry xml:lang="swe">',
            " <Lemma />",
            *(f" {line}" for line in sense),
            "</LexicalEntry>",
        ]

    def _examples(self, update: FrameUpdate, parent: _Node) -> Iterator[list[str]]:
        for sentence in update.examples:
            etree.indent(example := example_element(sentence, sentence.frames[0]), " ")
            markup = etree.tostring(example, encoding="unicode")
            yield (markup.replace(f' xmlns:karp="{KARP}"', "", 1) if parent.knows_karp else markup).split(
                "\n"
            )

    def _insertion(self, parent: _Node, after: list[_Node], lines: list[str]) -> _Edit:
        """Lines after the last of some children, or else first in the parent."""
        if after:
            return _Edit(after[-1].end, after[-1].end, _lines(lines, self._margin(after[-1])))
        text = _lines(lines, self._margin(parent) + b" ")
        if parent.inside == parent.end and lines:  # written <Sense id="..." />
            return _Edit(parent.end - 2, parent.end, f">{text}</{parent.tag}>")
        return _Edit(parent.inside, parent.inside, text)

    def _margin(self, node: _Node) -> bytes:
        """The line break and indentation before a node."""
        before = self.content[max(0, node.start - 200) : node.start]
        found = re.search(rb"(\r?\n)?[ \t]*\Z", before)
        return found[0] if found else b""

    def _scan(self, path: StrPath) -> _Node:
        """Find the entries, and give the element that holds them."""
        if b"\0" in self.content[:4]:
            raise InputError.at(path, None, "is UTF-16. Save it as UTF-8 and try again.")
        parser, lexicons = expat.ParserCreate(), []
        stack = [_Node("", {}, 0, 0, False)]

        def tag_end(start: int) -> int:
            if (tag := _TAG.match(self.content, start)) is None:
                raise InputError.at(path, parser.CurrentLineNumber, "has markup in an entity. Write it out.")
            return tag.end()

        def declare(version: str, encoding: str | None, standalone: int) -> None:
            self._encoding = encoding or "utf-8"

        def start(tag: str, attributes: dict[str, str]) -> None:
            at, knows_karp = parser.CurrentByteIndex, stack[-1].knows_karp or "xmlns:karp" in attributes
            stack.append(_Node(tag, attributes, at, tag_end(at), knows_karp))

        def end(tag: str) -> None:
            node = stack.pop()
            is_empty = self.content[node.inside - 2 : node.inside] == b"/>"
            node.end = node.inside if is_empty else tag_end(parser.CurrentByteIndex)
            stack[-1].children.append(node)
            if (id := node.attributes.get("id", "").strip()).startswith("swefn--"):
                self._entries.setdefault("_".join(id.removeprefix("swefn--").split()), []).append(node)
            elif tag == "Lexicon":
                lexicons.append(node)

        parser.XmlDeclHandler, parser.StartElementHandler, parser.EndElementHandler = declare, start, end
        try:
            parser.Parse(self.content, True)
        except expat.ExpatError as error:
            raise InputError.at(path, error.lineno, "is not well-formed XML. Mend that place.") from error
        if not lexicons or (path and not self._entries):
            raise InputError.at(
                path, None, 'is not swefn.xml: it has no <Lexicon> with <Sense id="swefn--...">.'
            )
        return lexicons[-1]


def _units(update: FrameUpdate) -> list[tuple[str, str]]:
    return [("suggestionForLU" if unit.suggested else "LU", unit.sense) for unit in update.added]


def _elements(frame: Frame) -> list[tuple[str, str]]:
    return [
        ("coreElement" if element.core else "peripheralElement", element.name) for element in frame.elements
    ]


def _feat(name: str, value: str) -> str:
    return f'<feat att="{name}" val={_quoted(value)} />'


def _quoted(value: str) -> str:
    return '"' + escape(" ".join(value.split()), {'"': "&quot;"}) + '"'


def _lines(lines: list[str], margin: bytes) -> str:
    return "".join(margin.decode().replace("\r", "") + line for line in lines)


def _bare(markup: bytes) -> bytes:
    return b"".join(markup.split())
