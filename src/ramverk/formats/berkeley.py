"""Berkeley FrameNet 1.7, as the unpacked folder of its release."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ramverk.annotation import COPULA, SUPPORT_VERB, FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet, FrameRelation, LexicalUnit, Origin
from ramverk.progress import notices

_NS = "{http://framenet.icsi.berkeley.edu}"
_SALDO_POS = {"V": "vb", "N": "nn", "A": "av", "ADV": "ab", "PREP": "pp", "NUM": "nl", "INTJ": "in"}
_MARKERS = {"Supp": SUPPORT_VERB, "Cop": COPULA}


def read_framenet(folder: StrPath) -> FrameNet:
    """The frames and their English units. A unit's sense is Berkeley's name for it, such as `arrest.v`."""
    root = _release_root(folder)
    relations = _relations(root / "frRelation.xml")
    frames, units = [], []
    for path in sorted((root / "frame").glob("*.xml")):
        if (node := _parse(path)) is None:
            continue
        name = node.get("name", path.stem)
        elements = tuple(
            FrameElement(
                element.get("name", ""), element.get("coreType", "").startswith("Core"), _definition(element)
            )
            for element in node.iterfind(_NS + "FE")
        )
        frames.append(Frame(name, elements, _definition(node), tuple(relations[name]), name))
        for unit in node.iterfind(_NS + "lexUnit"):
            sense = unit.get("name", "")
            word = re.sub(r" ?[(\[].*?[)\]]", "", sense.rpartition(".")[0])
            units.append(
                LexicalUnit(name, sense, Origin.BERKELEY, (word,), _SALDO_POS.get(unit.get("POS", "")))
            )
    return FrameNet(frames, units)


def read_documents(folder: StrPath) -> Iterator[Sentence]:
    """The fully annotated texts. A sentence's `document` is its file's name."""
    for path in sorted((_release_root(folder) / "fulltext").glob("*.xml")):
        if (root := _parse(path)) is not None:
            for node in root.iter(_NS + "sentence"):
                yield _sentence(node, None, path.name)


def read_exemplars(folder: StrPath) -> Iterator[Sentence]:
    """The lexicographers' examples, one target each. Some repeat sentences of the documents."""
    for path in sorted((_release_root(folder) / "lu").glob("*.xml")):
        if (root := _parse(path)) is not None:
            sentences = (_sentence(node, root.get("frame"), None) for node in root.iter(_NS + "sentence"))
            yield from (sentence for sentence in sentences if sentence.frames)


def _release_root(folder: StrPath) -> Path:
    for root in (Path(folder), *sorted(Path(folder).glob("fndata*"))):
        if (root / "frame").is_dir():
            return root
    raise InputError.at(folder, None, "is not a Berkeley FrameNet folder: it has no frame/ inside.")


def _parse(path: Path) -> etree._Element | None:
    try:
        return etree.parse(path, etree.XMLParser(resolve_entities=False)).getroot()
    except etree.XMLSyntaxError as error:
        notices.warning("%s, line %s: skipped, since it is not well-formed XML.", path, error.lineno)
        return None


def _relations(path: Path) -> defaultdict[str, list[FrameRelation]]:
    relations = defaultdict(list)
    root = _parse(path) if path.exists() else None
    for kind in () if root is None else root.iterfind(_NS + "frameRelationType"):
        for relation in kind.iterfind(_NS + "frameRelation"):
            parent = FrameRelation(kind.get("name", ""), relation.get("superFrameName", ""))
            relations[relation.get("subFrameName", "")].append(parent)
    return relations


def _definition(node: etree._Element) -> str:
    """A definition is escaped markup, with its examples last."""
    prose = (node.findtext(_NS + "definition") or "").partition("<ex>")[0]
    return " ".join(re.sub(r"<[^>]*>", "", prose).split())


def _sentence(node: etree._Element, frame: str | None, document: str | None) -> Sentence:
    text = node.findtext(_NS + "text") or ""
    instances = []
    for annotation in node.iterfind(_NS + "annotationSet"):
        name = annotation.get("frameName", frame)
        if (
            name
            and annotation.get("status") != "UNANN"
            and (instance := _instance(annotation, name, len(text)))
        ):
            instances.append(instance)
    tokens = tuple(Span(*match.span()) for match in re.finditer(r"\S+", text))  # the text comes tokenised
    return Sentence(text, tokens, instances, id=node.get("ID"), document=document)


def _instance(annotation: etree._Element, frame: str, length: int) -> FrameInstance | None:
    target = []
    fillers: defaultdict[str, list[Span]] = defaultdict(list)
    for layer in annotation.iterfind(_NS + "layer"):
        kind = layer.get("name")
        if layer.get("rank", "1") != "1":
            continue
        for label in layer:
            name, start, end = label.get("name", ""), label.get("start"), label.get("end")
            # Offsets are inclusive, and a null instantiation has none.
            spans = (
                [Span(int(start), int(end) + 1)] if start and end and int(start) <= int(end) < length else []
            )
            if kind == "Target":
                target += spans
            elif kind == "FE":
                fillers[name] += spans
            elif name in _MARKERS and spans:
                fillers[_MARKERS[name]] += spans
    roles = [Role(name, tuple(sorted(set(spans)))) for name, spans in fillers.items()]
    sense = annotation.get("luName")
    return FrameInstance(frame, tuple(sorted(set(target))), roles, sense=sense) if target else None
