import csv
import io
import json
from pathlib import Path

import conllu
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ramverk
from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.files import read_bytes
from ramverk.formats import conllu as conllu_reader
from ramverk.formats import conllu_frames, jsonl
from ramverk.formats.bracketed import parse_example
from ramverk.tokens import tokenize

EXAMPLES = {
    "Giving_in": "[Capitulator Hon] {gav} inte {upp}.",
    "Abusing": "[Abuser 😀 Två män] åtalas för {[Victim barn]misshandel}.",
    "Cotheme": "[Theme Hunden] {jagade} [Cotheme hunden] <b> & =1+1.",
    "Kinship": "Det är [Alter min {mor}] och [Alter hans].",
}


@pytest.fixture
def gold():
    sentences = [parse_example(*example) for example in EXAMPLES.items()]
    for number, sentence in enumerate(sentences):
        sentence.id, sentence.parser, sentence.extra = f"s{number}", "m-1", {"år": "1999", "frame": "x"}
    first = sentences[0].frames[0]
    first.score, first.lemma, first.negated, first.roles[0].core = 0.5, "ge upp", True, True
    jsonl.write_sentences(sentences, "gold.jsonl")
    return sentences


def annotations(sentences):
    return sorted(
        (s.text, f.frame, f.target, sorted((role.name, role.spans) for role in f.roles))
        for s in sentences
        for f in s.frames
    )


def converted(cli, path):
    status, _, err = cli("convert", path, "-o", "back.jsonl")
    assert status == 0, err
    return list(jsonl.read_sentences("back.jsonl"))


def edit(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("options", [["a.conllu"], ["a.conllu.gz"], ["a.csv"], ["a.csv", "--excel"]])
def test_round_trips_that_lose_nothing(cli, gold, options):
    assert "cannot hold" not in cli("convert", "gold.jsonl", "-o", *options).err
    assert converted(cli, options[0]) == gold


@pytest.mark.parametrize("options", [["a.ann"], ["folder", "--format", "brat"], ["a.xml"]])
def test_round_trips_that_keep_the_annotation_and_say_what_they_lose(cli, gold, options):
    assert "cannot hold ids" in cli("convert", "gold.jsonl", "-o", *options).err
    back = converted(cli, options[0])
    assert annotations(back) == annotations(gold)
    if options[0] != "a.xml":
        assert [s.frames for s in back] == [s.frames for s in gold]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.csv", "Capitulator", "Agent"),
        ("a.conllu", "Role=1:Capitulator", "Role=1:Agent"),
        ("a.ann", "Capitulator:", "Agent:"),
    ],
)
def test_corrections_come_back(cli, gold, name, old, new):
    cli("convert", "gold.jsonl", "-o", name)
    edit(name, old, new)
    (instance,) = converted(cli, name)[0].frames
    assert (instance.text, [(role.name, role.text) for role in instance.roles]) == (
        "gav upp",
        [("Agent", "Hon")],
    )


def test_a_filler_retyped_in_the_table_is_found_or_refused(cli, gold):
    cli("convert", "gold.jsonl", "-o", "a.csv")
    edit("a.csv", "Abuser,😀 Två män", "Abuser,Två män")
    assert converted(cli, "a.csv")[1].frames[0].roles[0].spans == (Span(2, 9),)
    edit("a.csv", "Abuser,Två män", "Abuser,Tre män")
    assert "a.csv, line 3: the filler 'Tre män' stands nowhere" in cli("convert", "a.csv").err


def test_crossing_roles_are_reported_by_swefn_xml(cli):
    roles = [Role("Agent", (Span(0, 7),)), Role("Theme", (Span(4, 12),))]
    jsonl.write_sentences(
        [Sentence("Hon gav inte upp", None, [FrameInstance("Giving", (Span(13, 16),), roles)])], "a.jsonl"
    )
    assert "cross another (1 of 1" in cli("convert", "a.jsonl", "-o", "a.xml").err


@st.composite
def sentences(draw):
    text = draw(st.text("ab å.#=|_\t\n😀", min_size=1, max_size=25).filter(str.strip))
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(
        lambda ends: Span(*sorted(ends))
    )
    spans, name = (
        st.lists(span, min_size=1, max_size=2).map(tuple),
        st.text("Aé ,|=:@", min_size=1, max_size=3),
    )
    instance = st.builds(FrameInstance, name, spans, st.lists(st.builds(Role, name, spans), max_size=2))
    extra = draw(
        st.dictionaries(st.sampled_from(["a", "b=c", "sent_id"]), st.text(max_size=3) | st.integers())
    )
    return Sentence(
        text,
        tokenize(text),
        draw(st.lists(instance, max_size=2)),
        draw(st.none() | name | st.integers()),
        extra=extra,
    )


@given(sentences())
def test_any_sentence_survives_conllu(sentence):
    written = conllu_frames.render(sentence)
    assert len(conllu.parse(written)[0]) == len(sentence.tokens)
    (tagged,) = conllu_reader.parse_lines(io.StringIO(written, newline=""), "a")
    assert conllu_frames.read_sentence(tagged) == sentence


def test_csv_has_a_row_for_each_role_and_no_formulas(cli, stand_in, write):
    write("in/a.csv", "id,text,note\n1,=cmd drabbar oss.,@x\n2,Nej.,\n")
    write("in/b.jsonl", '{"text": "Ja.", "year": 1}\n' * 200 + '{"text": "Jo.", "late": [2]}\n')
    rows = list(csv.DictReader(io.StringIO(cli("parse", "in", "--format", "csv").out)))
    assert [(row["id"], row["role"], row["filler"], row["note"]) for row in rows[:3]] == [
        ("1", "Agent", "'=cmd", "'@x"),
        ("1", "Victim", "oss", "'@x"),
        ("2", "", "", ""),
    ]
    assert (rows[3]["year"], json.loads(rows[-1]["other"])) == ("1", {"late": [2]})


def test_html_keeps_text_as_text(cli, gold):
    page = lxml.html.fromstring(cli("convert", "gold.jsonl", "--format", "html").out)
    assert [paragraph.text_content() for paragraph in page.xpath("//section/p")] == [s.text for s in gold]
    assert page.xpath("//mark[@data-role='Victim']")[0].text_content() == "barn"
    assert not page.xpath("//script | //link | //*[@src]")


@pytest.mark.parametrize("format", ["jsonl", "csv", "conllu", "brat", "html", "swefn"])
def test_output_records_the_model(cli, stand_in, format):
    assert "stand-in-1" in cli("parse", "--text", "Stormen kom.", "--format", format).out


def test_brat_beside_its_source_points_into_it(cli, stand_in, write):
    text = "Rubrik\n\n  Den stora\r\nvågen drabbade oss."
    source = write("a.txt", text)
    assert cli("parse", "a.txt", "-o", "a.ann").status == 0
    assert "holds another text" in cli("parse", "--text", "Annat.", "-o", "a.ann").err
    assert source.read_bytes().decode() == text
    assert converted(cli, "a.ann")[1].frames[0].roles[0].text == "stora\r\nvågen"


def test_a_brat_folder_has_a_pair_for_each_document_and_is_never_overwritten(cli, stand_in, write):
    for name in ("in/a.txt", "in/b/a.txt"):
        write(name, "Stormen kom.")
    command = "parse", "in", "--format", "brat", "-o", "out"
    assert cli(*command).status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "a.2.ann",
        "a.2.txt",
        "a.ann",
        "a.txt",
        "annotation.conf",
    ]
    assert "may hold corrections" in cli(*command).err


@pytest.mark.parametrize("suffix", [".gz", ".xz", ".bz2"])
def test_compressed_output(cli, stand_in, write, long_text, suffix):
    write("a.txt", long_text[:10_000])
    cli("parse", "a.txt", "-o", f"a.csv{suffix}")
    with read_bytes(f"a.csv{suffix}") as stream:
        assert stream.read().decode() == cli("parse", "a.txt", "--format", "csv").out


def test_the_command_the_library_and_the_notebook_agree(cli):
    text = "Polisen grep två män. Hon gav <i>inte</i> upp."
    document = ramverk.load().parse(text)
    assert cli("parse", "--text", text, "--format", "jsonl").out.encode() == b"".join(
        map(jsonl.to_line, document)
    )
    roles = [role.text for sentence in document for found in sentence.frames for role in found.roles]
    assert document.to_dataframe()["filler"].dropna().tolist() == roles
    shown = lxml.html.fromstring(document._repr_html_())
    assert [p.text_content() for p in shown.xpath("//section/p")] == [sentence.text for sentence in document]
