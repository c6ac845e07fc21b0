"""Swedish FrameNet's swefn.xml. A flawed entry is reported, and mended or skipped."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import replace

from ramverk.annotation import NOT_ELEMENTS, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats import markup
from ramverk.formats.corpus import gap_between
from ramverk.formats.examples import TARGET, Mark, annotate, element_name
from ramverk.formats.flaws import Flaws
from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet, FrameRelation, LexicalUnit, Origin
from ramverk.lexicon.saldo import is_sense_id

_Feats = dict[str, list[tuple[int | None, str]]]
_SOFT_HYPHEN = re.compile(r"\xad(\n\s*)?")


def read_framenet(path: StrPath, *, examples: bool = True) -> FrameNet:
    """The frames and units and, unless they are not wanted, the example sentences."""
    refuse_version_2(path)
    frames: dict[str, Frame] = {}
    units: dict[tuple[str, str], LexicalUnit] = {}
    sentences: list[Sentence] = []
    with Flaws(path) as flaws:
        for entry in markup.entries(path):
            for node in entry.iter("Sense") if entry.find("Sense") is not None else [entry]:
                name = node.get("id", "").strip()
                if not name.startswith("swefn--") or not (name := "_".join(name[7:].split())):
                    flaws.add(node.sourceline, "skipped an entry that has no id such as swefn--Arrest.")
                    continue
                feats = _feats(node)
                frame = _frame(name, node, feats)
                if name in frames:
                    flaws.add(node.sourceline, f"{name} has a second entry; the two are joined.")
                    frame = _joined(frames[name], frame)
                frames[name] = frame
                own = list(_units(name, feats, flaws))
                for unit in own:
                    units.setdefault((name, unit.sense), unit)
                if examples:
                    sentences += _examples(node, frame, own, flaws)
        if not frames:
            raise InputError.at(path, None, 'is not swefn.xml: it has no <Sense id="swefn--...">.')
    return FrameNet(frames.values(), units.values(), sentences)


def refuse_version_2(path: StrPath) -> None:
    if re.search(r"swefn[-_]?2[-_.]0[^/\\]*\.(json|jsonl|tsv|zip)$", str(path), re.IGNORECASE):
        problem = "SweFN 2.0 is not supported. Use swefn.xml, version 1.0: ramverk data fetch swefn"
        raise InputError.at(path, None, problem)


def listed_senses(value: str) -> list[str]:
    """The value of a unit should be one sense id, but may be several, or have spaces.

    >>> listed_senses("ge upp..1, sluta..1")
    ['ge_upp..1', 'sluta..1']
    """
    listed = re.findall(r"\S.*?\.\.\d+(?=[\s,;.]|$)", value)
    return [sense.lstrip(",;. ").replace(" ", "_") for sense in listed]


def _feats(node: markup.Element) -> _Feats:
    feats: _Feats = {}
    for feat in node.iterchildren("feat"):
        if value := " ".join(feat.get("val", "").replace("\xad", "").split()):
            feats.setdefault(feat.get("att", ""), []).append((feat.sourceline, value))
    return feats


def _names(feats: _Feats, attribute: str) -> list[str]:
    """One feat may list several names."""
    values = (part for _, value in feats.get(attribute, ()) for part in re.split("[,;]", value))
    return list(dict.fromkeys(filter(None, map(element_name, values))))


def _frame(name: str, node: markup.Element, feats: _Feats) -> Frame:
    core = _names(feats, "coreElement")
    elements = dict.fromkeys(core + _names(feats, "peripheralElement"))
    if (definition := node.find("{*}definition")) is not None:
        prose = _Text(definition).text
    else:
        prose = " ".join(value for _, value in feats.get("definition", ()))
    return Frame(
        name,
        tuple(FrameElement(element, element in core) for element in elements),
        prose,
        tuple(
            FrameRelation("Inheritance", parent.removeprefix("swefn--"))
            for parent in _names(feats, "inheritance")
        ),
        next(iter(_names(feats, "BFNID")), None),
    )


def _joined(first: Frame, second: Frame) -> Frame:
    known = {element.name for element in first.elements}
    added = tuple(element for element in second.elements if element.name not in known)
    return replace(first, elements=first.elements + added, definition=first.definition or second.definition)


def _units(frame: str, feats: _Feats, flaws: Flaws) -> Iterator[LexicalUnit]:
    for line, value in feats.get("LU", ()):
        senses = listed_senses(value)
        if not senses:
            flaws.add(line, f"skipped the unit {value!r} of {frame}, which is not a sense id such as lag..1.")
        elif senses != [value]:
            flaws.add(line, f"read the unit {value!r} of {frame} as {' and '.join(senses)}.")
        yield from (LexicalUnit(frame, sense, Origin.SWEFN) for sense in senses if is_sense_id(sense))
    for _, value in feats.get("suggestionForLU", ()):
        yield LexicalUnit(frame, value.replace(" ", "_"), Origin.SWEFN, suggested=True)


def _examples(
    node: markup.Element, frame: Frame, units: list[LexicalUnit], flaws: Flaws
) -> Iterator[Sentence]:
    from ramverk.tokens import tokenize

    later_words = {word for unit in units for word in unit.word.lower().split()[1:]}
    for number, example in enumerate(node.iterfind(".//{*}example"), 1):
        found = _Text(example)
        if not found.text:
            continue
        marks = [Mark(_declared(name, frame, example.sourceline, flaws), span) for name, span in found.marks]
        if instance := annotate(found.text, marks, frame.name, later_words):
            yield Sentence(found.text, tokenize(found.text), [instance], id=f"{frame.name}.{number}")
        else:
            flaws.add(example.sourceline, f"skipped an example of {frame.name} that has no LU.")


def _declared(written: str, frame: Frame, line: int | None, flaws: Flaws) -> str:
    """The name of the element that an example means."""
    name = element_name(written)
    declared = {element.name.lower(): element.name for element in frame.elements}
    if name == TARGET or name in NOT_ELEMENTS or not declared:
        return name
    if (meant := declared.get(name.lower())) is None:
        # Numbered and plural names (Entity_1, Entities) are elements of their own, however alike.
        close = difflib.get_close_matches(name.lower(), declared, cutoff=0.85)
        slips = [known for known in close if _is_slip(name.lower(), known)]
        meant = declared[slips[0]] if len(slips) == 1 else None
    if meant is None:
        flaws.add(
            line, f"an example of {frame.name} has the element {written!r}, which the frame lacks; kept."
        )
    elif meant != written:
        flaws.add(line, f"read the element {written!r} of {frame.name} as {meant}.")
    return meant or name


def _is_slip(name: str, known: str) -> bool:
    return name[0] == known[0] and name[-1] == known[-1] and abs(len(name) - len(known)) <= 1


class _Text:
    """The text of an example, whose pieces come without the spaces between them, and what is marked in it."""

    def __init__(self, node: markup.Element) -> None:
        self.text = ""
        self.marks: list[Mark] = []
        self._glued = False
        self._read(node, in_target=False)

    def _read(self, node: markup.Element, in_target: bool) -> int | None:
        """Add an element's text, and tell where it begins."""
        starts = [self._add(node.text)]
        for child in node:
            tag, name = str(child.tag).rpartition("}")[2], child.get("name", "")
            if tag == "g" and in_target:
                self._glued = any(start is not None for start in starts)
            place = len(self.marks)
            start = self._read(child, in_target or element_name(name) == TARGET)
            if tag == "e" and start is not None:
                self.marks.insert(place, Mark(name, Span(start, len(self.text))))
            starts += start, self._add(child.tail)
        if len(node):
            self._glued = False
        return next((start for start in starts if start is not None), None)

    def _add(self, piece: str | None) -> int | None:
        if not piece or not (piece := " ".join(_SOFT_HYPHEN.sub("", piece).split())):
            return None
        if not self._glued and not self._at_quotation_mark(piece):
            self.text += gap_between(self.text, piece)
        self._glued = False
        self.text += piece
        return len(self.text) - len(piece)

    def _at_quotation_mark(self, piece: str) -> bool:
        """Swedish opens and closes with the same mark, so only their count tells which side has no space."""
        return any(
            (self.text.endswith(mark) or piece[0] == mark) and self.text.count(mark) % 2 for mark in '"”'
        )
