import csv
import difflib
import io
import json

import pytest

from ramverk.annotation import Role
from ramverk.formats import swefn_update
from ramverk.formats.bracketed import parse_example
from ramverk.formats.swefn import read_framenet
from ramverk.lexicon.framenet import Frame, FrameElement, FrameRelation, LexicalUnit, Origin
from ramverk.review import exports
from ramverk.review.review import Choice

CHEWING = Frame(
    "Chewing",
    (FrameElement("Agent", True), FrameElement("Time", False)),
    'A <b> & "c".',
    (FrameRelation("Inheritance", "Ingestion"),),
)


@pytest.fixture
def reviewed(review):
    review.decide(
        "=anna()",
        [
            Choice("häst..1", "Animals", "accepted", score=0.9, model="m1"),
            Choice("katt..1", "Animals", "rejected"),
            Choice("sak..1", "Animals", "rejected"),
            Choice("kebabpizza", "Food", "accepted"),
        ],
    )
    review.undo("bo", review.decide("bo", [Choice("tid..1", "Food", "accepted")]))
    return review


def test_swefn_differs_in_the_changed_lines_alone(reviewed, swefn):
    before = swefn.read_bytes()
    after = exports.swefn(reviewed, swefn).content
    changed = [
        line for line in difflib.ndiff(*(x.decode().splitlines() for x in (before, after))) if line[0] in "+-"
    ]
    assert changed == [
        '-     <feat att="LU" val="katt..1" />',
        '+     <feat att="LU" val="häst..1" />',
        '+     <feat att="suggestionForLU" val="kebabpizza..N..1" />',
    ]
    assert swefn.read_bytes() == before


def test_frames_and_examples_read_back_and_are_added_once(reviewed, swefn, write):
    reviewed.save_frame("anna", CHEWING, seeds=[Choice("tugga..1", "Chewing", "accepted")])
    example = parse_example("Abusing", "[Abuser Han] dömdes 😀 för {[Victim barn]misshandel} & mer.")
    reviewed.save_example("anna", example)
    unexpressed = parse_example("Chewing", "{Tugga}!")
    unexpressed.frames[0].roles.append(Role("Agent", ()))
    reviewed.save_example("anna", unexpressed)
    content, (removal, note) = exports.swefn(reviewed, swefn)
    assert "katt..1 is taken out of Animals" in removal
    assert "Agent as unexpressed" in note
    exported = write("new.xml", content)
    read = read_framenet(exported)
    assert read.frame("Chewing") == CHEWING
    assert [unit.sense for unit in read.units(frame="Chewing")] == ["tugga..1"]
    last = read.examples("Abusing")[-1]
    assert (last.text, last.frames[0].target, last.frames[0].roles) == (
        example.text,
        example.frames[0].target,
        example.frames[0].roles,
    )
    assert exports.swefn(reviewed, exported).content == content
    alone = read_framenet(write("alone.xml", exports.swefn(reviewed, None).content))
    assert {unit.sense for unit in alone.units()} == {"häst..1", "kebabpizza..N..1", "tugga..1"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "iso-8859-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", ""])
def test_odd_files_keep_their_ways(write, encoding, line_end):
    lines = [
        f"<?xml version='1.0' encoding='{encoding.removesuffix('-sig')}'?><!-- å <Sense> --><Lexicon>",
        "<LexicalEntry><Sense id='swefn--A' odd='a>b'>",
        "<feat val='ö..1, ge upp..1' att='LU'></feat>",
        "<okänd/></Sense></LexicalEntry><LexicalEntry><Sense id='swefn--B'/></LexicalEntry></Lexicon>",
    ]
    source = write("odd.xml", line_end.join(lines).encode(encoding))
    assert swefn_update.updated(source, []) == source.read_bytes()
    updates = [
        swefn_update.FrameUpdate(Frame("A"), removed={"ö..1"}, examples=[parse_example("A", "{Ge upp} 😀")]),
        swefn_update.FrameUpdate(Frame("B"), added=[LexicalUnit("B", "ö..1", Origin.USER)]),
    ]
    content = swefn_update.updated(source, updates)
    read = read_framenet(write("new.xml", content))
    assert [(unit.frame, unit.sense) for unit in read.units()] == [("A", "ge_upp..1"), ("B", "ö..1")]
    assert read.examples("A")[0].text == "Ge upp 😀"
    assert content.startswith(line_end.join(lines[:2]).encode(encoding))
    assert content.count(b"\n") == content.count(line_end.encode() or b"\n")


def test_the_table_has_every_step_and_runs_no_formula(reviewed, database, cli):
    rows = list(
        csv.DictReader(io.StringIO(cli("export", "decisions", "--db", database).out.lstrip("\ufeff")))
    )
    assert [rows[0][name] for name in ("person", "subject", "score", "model", "stands")] == [
        "'=anna()",
        "häst..1",
        "0.9",
        "m1",
        "yes",
    ]
    assert [(row["decision"], row["undoes"], row["stands"]) for row in rows[4:]] == [
        ("accepted", "", "no"),
        ("withdrawn", "2", "no"),
    ]


def test_karp_gets_whole_entries_with_new_units(reviewed, database, cli, write):
    other = '"unknown":{"n":1.10,"big":123456789012345678901234567890}'
    lines = [
        '\ufeff{"id":"01A","version":3,"entry":{"swefnID":"Animals","LUs":["hund..1","katt..1","ny..1"],'
        + other
        + "}}",
        "",
        '{"id":"01B","version":1,"entry":{"swefnID":"swefn--Food"}}',
    ]
    outcome = cli(
        "export", "karp", write("karp.jsonl", "\r\n".join(lines)), "--db", database, "--user", "anna"
    )
    (row,) = map(json.loads, outcome.out.splitlines())
    assert row.pop("entry")["LUs"] == ["hund..1", "ny..1", "häst..1"]
    assert row == {
        "cmdtype": "update_entry",
        "resource_id": "swefn",
        "id": "01A",
        "version": 3,
        "user": "anna",
        "message": exports.KARP_MESSAGE,
    }
    assert other in outcome.out
    assert "kebabpizza..N..1" in outcome.err
    refused = cli("export", "karp", write("bare.jsonl", lines[2] + '\n{"swefnID": "Food"}'), "--db", database)
    assert (refused.status, refused.out) == (1, "")
    assert "bare.jsonl, line 2" in refused.err


def test_an_export_never_overwrites_a_source(reviewed, database, swefn, cli, tmp_path):
    for source in (swefn, database):
        before = source.read_bytes()
        assert "never overwritten" in cli("export", "swefn", "--db", database, "-o", source).err
        assert source.read_bytes() == before
    assert cli("export", "swefn", "--db", database, "-o", tmp_path / "new.xml.gz").status == 0
    assert read_framenet(tmp_path / "new.xml.gz").units(sense="häst..1")
