import bz2
import datetime
import gzip
import json
import lzma
import os

import openpyxl
import pytest

ROWS = [
    ["ID", "Parti", "Anförande"],
    ["7", "S", "Hon gav inte upp. Vi väntar på svar."],
    ["8", "M", "Åsa drabbar oss; ”hårt”."],
]
CONLLU = (
    "# newdoc id = d\n# sent_id = a\n# genre = nytt\n"
    "1\tHon\thon\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tvandrade\tvandra\tVERB\t_\t_\t0\troot\t_\t_\n\n"
)
XML = (
    '<corpus><text title="T" year="1999"><sentence id="x">'
    '<w pos="PN">Hon</w><ne><w lemma="|vandra|">vandrade</w></ne></sentence></text></corpus>'
)


def table(separator):
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + "\r\n" for row in ROWS)


def assert_is_the_table(found):
    assert [(s["id"], s["Parti"], s["start"], s["text"]) for s in found] == [
        ("7", "S", 0, "Hon gav inte upp."),
        ("7", "S", 18, "Vi väntar på svar."),
        ("8", "M", 0, "Åsa drabbar oss; ”hårt”."),
    ]


@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress), (".bz2", bz2.compress)]
)
def test_text_in_a_file_or_a_pipe(parse, write, suffix, pack):
    text = "Rubrik 😀\r\n\r\nHon gav\r\ninte upp. Han kom.\r\n"
    write(f"a.txt{suffix}", pack(text.encode()))
    for found in (parse(f"a.txt{suffix}"), parse(stdin=pack(text.encode())), parse("--text", text)):
        assert [s["text"] for s in found] == ["Rubrik 😀", "Hon gav\r\ninte upp.", "Han kom."]
        assert all(text[s["start"] :].startswith(s["text"]) and s["document"] for s in found)
        assert len({s["id"] for s in found}) == 3


@pytest.mark.parametrize(
    ("name", "separator", "encoding"),
    [
        ("a.csv", ";", "cp1252"),
        ("a.CSV", ";", "utf-8-sig"),
        ("a.csv", ",", "utf-8"),
        ("a.tsv", "\t", "utf-16"),
    ],
)
def test_tables_as_excel_saves_them(parse, write, name, separator, encoding):
    assert_is_the_table(parse(write(name, table(separator).encode(encoding))))


def test_a_table_with_no_telling_suffix(parse, write):
    assert_is_the_table(parse(write("a.txt", table("\t").replace("Anförande", "Text").encode("utf-16"))))
    assert_is_the_table(parse("--column", "anförande", stdin=table(";")))


def test_a_workbook_with_a_title_and_a_cover(parse):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Rapport", "Hämtad i maj"
    sheet = book.create_sheet("Data")
    for row in [
        ["Debatter"],
        [],
        [*ROWS[0], "Dag"],
        *([float(i), *rest, datetime.date(2024, 5, 17)] for i, *rest in ROWS[1:]),
    ]:
        sheet.append(row)
    sheet["C4"] = sheet["C4"].value.replace(". ", ".\n")
    book.save("a.xlsx")
    found = parse("a.xlsx")
    assert_is_the_table(found)
    assert found[0]["Dag"] == "2024-05-17"


def test_empty_rows_and_columns_named_as_ours_are_kept(parse, write):
    empty, full = parse(write("a.csv", "text,start,n\n,9:00,1\nHej.,9:05,2\n"))
    assert (empty["text"], empty["n"], full["source_start"], full["start"]) == ("", "1", "9:05", 0)


def test_json_lines(parse):
    lines = [
        {"id": 1, "text": "A. B drabbade", "tokens": [[0, 4], [5, 13]], "frames": "ignored", "x": [2**70]},
        {"id": "r", "text": "Hon kom. Han gick.", "year": 1999},
        {"id": "e", "text": ""},
    ]
    first, *rest = parse(stdin="\n".join(map(json.dumps, lines)))
    assert (first["id"], first["tokens"], first["x"], len(first["frames"])) == (
        1,
        [[0, 4], [5, 13]],
        [2**70],
        1,
    )
    assert [(s["id"], s["start"], s.get("year")) for s in rest] == [
        ("r", 0, 1999),
        ("r", 9, 1999),
        ("e", 0, None),
    ]


def test_given_text_is_not_split(parse):
    line = {"text": "Hon kom. Han gick.", "frames": [{"frame": "Motion", "target": [[13, 17]]}]}
    (found,) = parse("--given", "frames", stdin=json.dumps(line))
    assert (found["given"], found["frames"][0]["text"], len(found["tokens"])) == ("frames", "gick", 6)


@pytest.mark.parametrize(
    ("content", "facts"),
    [
        (CONLLU, {"id": "a", "document": "d", "genre": "nytt"}),
        (XML, {"id": "x", "document": "T", "text_year": "1999"}),
    ],
)
def test_corpus_formats_keep_tokens_metadata_and_tags(parse, cli, content, facts):
    (found,) = parse(stdin=content)
    assert found.items() >= (facts | {"text": "Hon vandrade", "tokens": [[0, 3], [4, 12]]}).items()
    assert "\tvandrade\tvandra\t" in cli("parse", "--format", "conllu", stdin=content).out


def test_documents_between_empty_lines(parse, write):
    write("a.txt", "Ett.\nTvå.\n\n\nTre.\n")
    found = parse("a.txt", "--split-documents")
    assert [(s["document"], s["start"]) for s in found] == [("a.txt#1", 0), ("a.txt#1", 5), ("a.txt#2", 0)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.txt: is binary"),
        ("a.txt", "Hon är här.\n".encode() + b"\xff", "a.txt, line 1: the file is neither UTF-8"),
        ("a.txt", "Hon är här.\n".encode() * 9000 + b"\xff", "a.txt, line 9001: is not UTF-8"),
        ("a.csv", "text\nHon går här.\n".encode("mac_roman"), "--encoding"),
        ("a.txt.gz", gzip.compress(b"Hej. " * 999)[:-9], "cut or damaged"),
        ("a.docx", b"PK\3\4", ".docx files are not read"),
        ("a.xlsx", b"not a workbook", "cannot be read as an Excel workbook"),
        ("a.csv", "a;b\nHon gav inte upp;Han gav inte upp\n", "Name one of 'a', 'b' with --column"),
        ("a.csv", "Hon gav inte upp.\nHan kom.\n", "looks like text and not like a header"),
        ("a.jsonl", '{"text": "Hej."}\n\n{"text": ', "a.jsonl, line 3"),
        ("a.jsonl", '{"text": "Hej.", "tokens": [[0, 9]]}', "line 1: [0, 9]"),
        ("a.conllu", CONLLU + "1\tHon\n", "a.conllu, line 7"),
        ("a.xml", XML[:-20], "not well-formed"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_input_is_named_and_nothing_is_written(cli, stand_in, write, name, content, message):
    write(name, content)
    write("out.jsonl", "earlier")
    status, _, err = cli("parse", name, "-o", "out.jsonl")
    assert (status, message in err) == (1, True), err
    with open("out.jsonl") as earlier:  # noqa: PTH123
        assert earlier.read() == "earlier"


def test_a_named_encoding(parse, write):
    write("a.csv", "text\nHon går här.\n".encode("mac_roman"))
    assert parse("a.csv", "--encoding", "mac_roman")[0]["text"] == "Hon går här."


def test_a_folder_goes_on_past_a_bad_file_and_never_reads_its_output(cli, stand_in, write, tmp_path):
    for name, content in {
        "a.txt": "Ett.",
        "b.txt": b"\0\1",
        "c/d.txt": "Två.",
        ".git/x": "Nej.",
        "~$a.xlsx": "",
    }.items():
        write(f"texts/{name}", content)
    write(os.fsdecode(b"texts/\xe5.txt"), "Tre.")
    for _ in range(2):
        status, _, err = cli("parse", "texts", "-o", "texts/out.jsonl")
        lines = (tmp_path / "texts/out.jsonl").read_text("utf-8").splitlines()
        assert [json.loads(line)["text"] for line in lines] == ["Ett.", "Två.", "Tre."]
        assert status == 1 and "texts/b.txt: is binary" in err and "1 of 4 files" in err


def test_the_input_is_never_overwritten(cli, write):
    path = write("a.jsonl", '{"text": "Hej."}')
    assert "is an input too" in cli("parse", path, "-o", "a.jsonl").err
