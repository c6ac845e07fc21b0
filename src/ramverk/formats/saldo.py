"""SALDO, as LMF or tab-separated."""

from collections.abc import Iterator

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats import markup
from ramverk.formats.flaws import Flaws
from ramverk.lexicon.saldo import ROOT, Form, Saldo, SaldoColumns, Sense, is_sense_id

_Entry = tuple[int | None, Sense]


def read_saldo(path: StrPath) -> Saldo:
    return Saldo(read_columns(path))


def read_columns(path: StrPath) -> SaldoColumns:
    senses: dict[str, Sense] = {}
    lines: dict[str, int | None] = {}
    with Flaws(path) as flaws:
        for line, sense in (_lmf_entries if markup.is_xml(path) else _tsv_entries)(path, flaws):
            if (known := senses.get(sense.id)) is None:
                senses[sense.id], lines[sense.id] = sense, line
                continue
            if known.primary != sense.primary:
                flaws.add(line, f"{sense.id} has a second primary descriptor; kept {known.primary}.")
            senses[sense.id] = known._replace(forms=tuple(dict.fromkeys(known.forms + sense.forms)))
        senses.pop(ROOT, None)
        if not senses:
            problem = "has no SALDO senses. Give saldo.xml, or SALDO as seven tab-separated columns."
            raise InputError.at(path, None, problem)
        for id, problem in (*_mend_descriptors(senses), *_break_cycles(senses)):
            flaws.add(lines[id], problem)
    return SaldoColumns.of(senses.values())


def _lmf_entries(path: StrPath, flaws: Flaws) -> Iterator[_Entry]:
    for entry in markup.entries(path):
        forms, id, primary, secondaries = [], "", None, []
        for node in entry.iter("FormRepresentation", "Sense", "SenseRelation"):
            tag = node.tag
            if tag == "FormRepresentation":
                feat = markup.feats(node).get
                forms.append(
                    Form(
                        feat("writtenForm", ""),
                        feat("partOfSpeech", ""),
                        feat("lemgram", ""),
                        feat("paradigm", ""),
                    )
                )
            elif tag == "Sense":
                id = node.get("id", "").strip()
            elif markup.feats(node).get("label") == "primary":
                primary = primary or node.get("targets", "").strip()
            else:
                secondaries += node.get("targets", "").split()
        if is_sense_id(id):
            yield entry.sourceline, Sense(id, primary, tuple(secondaries), tuple(forms))
        else:
            flaws.add(entry.sourceline, "skipped an entry that has no sense id such as lag..1.")


def _tsv_entries(path: StrPath, flaws: Flaws) -> Iterator[_Entry]:
    for number, line in markup.numbered_lines(path):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 6 or not is_sense_id(cells[0]):
            flaws.add(number, "skipped a row that is not sense, primary, secondaries, lemgram, word and pos.")
            continue
        id, primary, secondaries, lemgram, word, pos, paradigm, *_ = *cells, ""
        others = () if secondaries == ROOT else tuple(secondaries.split())
        yield number, Sense(id, primary, others, (Form(word, pos, lemgram, paradigm),))


def _mend_descriptors(senses: dict[str, Sense]) -> Iterator[tuple[str, str]]:
    for id, sense in senses.items():
        if sense.primary not in senses and sense.primary != ROOT:
            yield id, f"{id} has no known primary descriptor ({sense.primary or 'none'}); put under {ROOT}."
            senses[id] = sense = sense._replace(primary=ROOT)
        if sense.secondaries and (unknown := [other for other in sense.secondaries if other not in senses]):
            if unknown != [ROOT]:
                yield id, f"{id} has an unknown secondary descriptor; dropped {' '.join(unknown)}."
            senses[id] = sense._replace(secondaries=tuple(filter(senses.__contains__, sense.secondaries)))


def _break_cycles(senses: dict[str, Sense]) -> Iterator[tuple[str, str]]:
    reached_from = {ROOT: ROOT}
    for start in senses:
        if start in reached_from:
            continue
        id = start
        while id not in reached_from:
            reached_from[id] = start
            id = senses[id].primary or ROOT
        if reached_from[id] == start:
            yield id, f"{id} is its own ancestor; put under {ROOT}."
            senses[id] = senses[id]._replace(primary=ROOT)
