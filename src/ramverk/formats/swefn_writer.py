"""Annotated sentences as the examples of a swefn.xml."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lxml import etree

from ramverk.annotation import NOT_ELEMENTS, FrameInstance, Sentence, Span
from ramverk.formats.examples import TARGET
from ramverk.formats.markup import Element
from ramverk.formats.swefn import _Text
from ramverk.lexicon.framenet import Frame, FrameNet

KARP = "http://spraakbanken.gu.se/eng/research/infrastructure/karp/karp"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass
class _Node:
    name: str
    span: Span
    children: list["_Node"] = field(default_factory=list)


def example_element(sentence: Sentence, instance: FrameInstance, namespace: str = KARP) -> Element:
    """One frame of a sentence as a `karp:example`. Markup nests, so a role that crosses another is left out.

    >>> from ramverk.formats.bracketed import parse_example
    >>> sentence = parse_example("Placing", "[Agent Axel] {[Manner fick]parkerade}.")
    >>> example = example_element(sentence, sentence.frames[0])
    >>> [(node.get("name"), node.text) for node in example.iter("{*}e")]
    [('Agent', 'Axel'), ('LU', None), ('Manner', 'fick'), ('LU', 'parkerade')]
    """
    example = etree.Element(f"{{{namespace}}}example", nsmap={"karp": namespace})
    _fill(example, _nested(sentence, instance), _NOT_IN_XML.sub(" ", sentence.text), in_target=False)
    return example


def to_xml(sentences: Iterable[Sentence], framenet: FrameNet, losses: Counter[str]) -> bytes:
    """An entry for each frame that is evoked, with its elements as `framenet` has them, and its examples."""
    examples: defaultdict[str, list[Element]] = defaultdict(list)
    used: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    parsers = set()
    for sentence in sentences:
        parsers.add(sentence.parser)
        lost = set(_lost_of_sentence(sentence))
        for instance in (instance for instance in sentence.frames if instance.frame):
            examples[instance.frame].append(example := example_element(sentence, instance))
            used[instance.frame].update((role.name, bool(role.core)) for role in instance.roles)
            lost.update(_lost_of_example(sentence, instance, example))
        losses.update(lost)
    root = etree.Element("LexicalResource", dtdVersion="16")
    about = etree.SubElement(root, "GlobalInformation")
    _feat(about, "languageCoding", "ISO 639-3")
    for parser in sorted(filter(None, parsers)):
        _feat(about, "parser", parser)
    lexicon = etree.SubElement(root, "Lexicon", nsmap={"karp": KARP})
    _feat(lexicon, "language", "swe")
    for name in sorted(examples):
        frame = framenet.frame(name) if name in framenet else Frame(name)
        _entry(lexicon, frame, used[name]).extend(examples[name])
    etree.indent(root, " ")
    return etree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _entry(lexicon: Element, frame: Frame, used: dict[str, bool]) -> Element:
    entry = etree.SubElement(lexicon, "LexicalEntry")
    etree.SubElement(entry, "Lemma")
    sense = etree.SubElement(entry, "Sense", id=_NOT_IN_XML.sub("", f"swefn--{frame.name}"))
    if frame.berkeley_name:
        _feat(sense, "BFNID", frame.berkeley_name)
    for name, core in (used | {element.name: element.core for element in frame.elements}).items():
        if name not in NOT_ELEMENTS:
            _feat(sense, "coreElement" if core else "peripheralElement", name)
    return sense


def _feat(parent: Element, name: str, value: str) -> None:
    etree.SubElement(parent, "feat", att=name, val=_NOT_IN_XML.sub("", value))


def _nested(sentence: Sentence, instance: FrameInstance) -> _Node:
    root = _Node("", Span(0, len(sentence.text)))
    placed = [_Node(TARGET, span) for span in instance.target]
    for role in instance.roles:
        for span in role.spans:
            if not any(_cross(span, node.span) for node in placed):
                placed.append(_Node(_NOT_IN_XML.sub("", role.name), span))
    open_nodes = [root]
    for node in sorted(placed, key=lambda node: (node.span.start, -node.span.end)):
        while open_nodes[-1].span.end < node.span.end:
            open_nodes.pop()
        open_nodes[-1].children.append(node)
        open_nodes.append(node)
    return root


def _cross(one: Span, other: Span) -> bool:
    first, second = sorted((one, other))
    return first.start < second.start < first.end < second.end


def _fill(element: Element, node: _Node, text: str, *, in_target: bool) -> None:
    namespace, end = etree.QName(element).namespace, None
    for part in _parts(node, text, in_target):
        start = part.span.start
        if in_target and start == end and not (text[start].isspace() or text[start - 1].isspace()):
            etree.SubElement(element, f"{{{namespace}}}g")
        child = etree.SubElement(element, f"{{{namespace}}}{'e' if part.name else 'text'}")
        if part.name:
            child.set("name", part.name)
        if part.children:
            _fill(child, part, text, in_target=in_target or part.name == TARGET)
        else:
            child.text = text[start : part.span.end].strip()
        end = part.span.end


def _parts(node: _Node, text: str, in_target: bool) -> Iterator[_Node]:
    """The children, and the text around them. What is left of a compound is its inner target."""
    position = node.span.start
    for child in [*node.children, None]:
        start = child.span.start if child else node.span.end
        if text[position:start].strip():
            yield _Node(TARGET if in_target and node.name == TARGET else "", Span(position, start))
        if child:
            yield child
            position = child.span.end


def _lost_of_sentence(sentence: Sentence) -> Iterator[str]:
    if not any(instance.frame for instance in sentence.frames):
        yield "sentences without a frame"
        return
    yield "ids, token boundaries and metadata"
    if len(sentence.frames) > 1:
        yield "several frames in one example, so the sentence is repeated for each"


def _lost_of_example(sentence: Sentence, instance: FrameInstance, example: Element) -> Iterator[str]:
    read = _Text(example)
    if read.text != sentence.text:
        yield "exact spacing"
    if instance.score is not None or instance.lemma or instance.sense or instance.negated:
        yield "scores, lemmas, senses and negation"
    written = sum(name != TARGET for name, _ in read.marks)
    if written < sum(len(role.spans) or 1 for role in instance.roles):
        yield "roles that have no span or cross another"
