"""SALDO's morphology, as LMF, flat XML or tab-separated."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.formats import markup
from ramverk.formats.flaws import Flaws
from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import Saldo
from ramverk.lexicon.wordforms import FormColumns, Inflection

LEMGRAM = re.compile(r"(.+)\.\.([^.]+)\.\d+")
_NOT_LETTERS = re.compile(r"[\W_]")
_PIECE = re.compile(r"(.*?) ?(\d+):(\d+)-(\d+)")
_Entry = tuple[int | None, Inflection]
_Query = Any  # from an entry to a list of strings

_lmf_forms: _Query = etree.XPath("WordForm/feat[@att='writtenForm']/@val", smart_strings=False)
_lmf_msds: _Query = etree.XPath("WordForm/feat[@att='msd']/@val", smart_strings=False)
_flat_forms: _Query = etree.XPath("table/form/wf/text()", smart_strings=False)
_flat_msds: _Query = etree.XPath("table/form/param/text()", smart_strings=False)
_count_forms = etree.XPath("count(WordForm) + count(table/form)")


def read_morphology(path: StrPath, saldo: Saldo | None = None) -> Morphology:
    return Morphology(read_columns(path), saldo)


def read_columns(path: StrPath) -> FormColumns:
    with Flaws(path) as flaws:
        entries = (_xml_entries if markup.is_xml(path) else _tsv_entries)(path, flaws)
        inflections = (mended for line, entry in entries if (mended := _mended(entry, line, flaws)))
        if (first := next(inflections, None)) is None:
            problem = "has no word forms. Give saldom.xml, or tab-separated form, lemgram and msd."
            raise InputError.at(path, None, problem)
        return FormColumns.of(chain([first], inflections))


def _xml_entries(path: StrPath, flaws: Flaws) -> Iterator[_Entry]:
    for entry in markup.entries(path):
        if (lemma := entry.find("Lemma/FormRepresentation")) is not None:
            feat = markup.feats(lemma)
            names = [feat.get(name, "") for name in ("lemgram", "writtenForm", "partOfSpeech", "inherent")]
            forms, msds = _lmf_forms(entry), _lmf_msds(entry)
        else:
            names = [" ".join(entry.findtext(name, "").split()) for name in ("lem", "gf", "pos", "inhs")]
            forms, msds = _flat_forms(entry), _flat_msds(entry)
        if not len(forms) == len(msds) == _count_forms(entry):
            flaws.add(entry.sourceline, f"skipped the forms of {names[0]} that lack a spelling or an msd.")
            forms, msds = _whole_rows(entry)
        lemgram, word, pos, inherent = names
        yield entry.sourceline, Inflection(lemgram, word, pos, inherent, forms, msds)


def _whole_rows(entry: markup.Element) -> tuple[list[str], list[str]]:
    rows = [(feat.get("writtenForm"), feat.get("msd")) for feat in map(markup.feats, entry.iter("WordForm"))]
    rows += [(form.findtext("wf"), form.findtext("param")) for form in entry.iter("form")]
    whole = [(form, msd) for form, msd in rows if form and msd]
    return [form for form, _ in whole], [msd for _, msd in whole]


def _tsv_entries(path: StrPath, flaws: Flaws) -> Iterator[_Entry]:
    first_line, entry = 0, Inflection("", "", "", "", [], [])
    lemgram, forms, msds = None, entry.forms, entry.msds
    for number, line in markup.numbered_lines(path):
        cells = line.split("\t")
        if len(cells) < 3:
            flaws.add(number, "skipped a row that is not form, lemgram and msd.")
            continue
        if cells[1] != lemgram:
            if forms:
                yield first_line, entry
            first_line, lemgram, forms, msds = number, cells[1], [], []
            entry = Inflection(lemgram.strip(), "", "", cells[3].strip() if cells[3:] else "", forms, msds)
        forms.append(cells[0])
        msds.append(cells[2].strip())
    if forms:
        yield first_line, entry


def _mended(entry: Inflection, line: int | None, flaws: Flaws) -> Inflection | None:
    """The entry with what its format leaves out filled in, and a row for each whole multiword."""
    lemgram, lemma, pos, inherent, forms, msds = entry
    if not (named := LEMGRAM.fullmatch(lemgram)):
        flaws.add(line, "skipped an entry that has no lemgram such as lag..nn.1.")
        return None
    pos = pos or named[2]
    if (letters := "".join(forms)).split() != [letters]:
        forms = [" ".join(form.split()) for form in forms]
    if ":" in "".join(msds):
        forms, msds, broken = _join_pieces(forms, msds)
        if broken:
            flaws.add(line, f"skipped the forms of {lemgram} that lack one of their words.")
    lemma = lemma or _lemma(named[1], forms)
    return Inflection(lemgram, lemma, pos, inherent.strip("-"), forms, msds) if forms else None


def _lemma(name: str, forms: list[str]) -> str:
    """The form that a lemgram is named after. The name lacks its punctuation, and may have a number.

    >>> _lemma("SMSa", ["SMS:ar", "SMS:a"]), _lemma("_50-tal", ["50-tal"]), _lemma("rulle_2", ["rulle"])
    ('SMS:a', '50-tal', 'rulle')
    """
    if (word := name.replace("_", " ")) in forms:
        return word
    spellings = {_NOT_LETTERS.sub("", form): form for form in reversed(forms)}
    letters = _NOT_LETTERS.sub("", name)
    return spellings.get(letters) or spellings.get(letters.rstrip("0123456789")) or word.strip()


def _join_pieces(forms: list[str], msds: list[str]) -> tuple[list[str], list[str], bool]:
    rows: dict[tuple[str, str], None] = {}
    unfinished: dict[tuple[str, str], dict[int, str]] = {}
    for form, msd in zip(forms, msds, strict=True):
        if not (piece := _PIECE.fullmatch(msd)):
            rows[form, msd] = None
            continue
        msd, variant, place, length = piece.groups()
        words = unfinished.setdefault((msd, variant), {})
        words[int(place)] = form
        if len(words) == int(length):
            rows[" ".join([words[place] for place in sorted(words)]), msd] = None
            del unfinished[msd, variant]
    return [form for form, _ in rows], [msd for _, msd in rows], bool(unfinished)
