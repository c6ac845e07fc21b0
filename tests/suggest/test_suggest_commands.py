import csv
import gzip
import json

import pytest

pytestmark = pytest.mark.usefixtures("small_bundled_lexicon")
TABLE = "frame,sense\nDjur,hund..1\nDjur,katt..1\nMat,bröd..1\nMat,soppa..1\n"


@pytest.fixture
def rows(cli):
    def run(*arguments, **options):
        status, out, err = cli("suggest", *arguments, "--format", "jsonl", **options)
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_model_labels_are_marked_and_swefn_outranks_them(mini_data, rows, cli):
    found = {row["sense"]: row for row in rows("words", "ingestion")}
    assert "dricka..1" not in found and "äta..1" not in found
    assert (found["mumsa..1"]["status"], found["tugga..1"]["status"]) == ("model-labelled", "new")
    assert {"sense": "mumsa..1", "origin": "model-labelled"} in found["tugga..1"]["nearest"]
    assert rows("frames", "äta")[0]["placed"] == [{"frame": "Ingestion", "origin": "swefn"}]
    status, out, err = cli("suggest", "words", "Ingestion")
    assert (status, err) == (0, "")
    assert (
        "model-labelled, to confirm" in out
        and "mumsa..1°" in out
        and "not SweFN's" in out
        and "\x1b" not in out
    )


def test_with_a_framenet_nothing_else_is_learnt(mini_data, rows, write, monkeypatch):
    table = write("units.csv", TABLE)
    found = rows("words", "--all", "--top", 99, "--framenet", table)
    assert {row["frame"] for row in found} == {"Djur", "Mat"}
    assert {place["origin"] for row in found for place in row["placed"]} == {"user"}
    (mini_data / "swefn/swefn.xml").unlink()
    write("bundled/lexicon.tsv", "frame\tsense\tword\tpos\nDjur\tkil..1\tkil\tnn\n")
    monkeypatch.setenv("RAMVERK_CACHE", str(table.parent / "other-cache"))
    assert rows("words", "--all", "--top", 99, "--framenet", table) == found


def test_the_cache_gives_the_same_and_notices_a_change(mini_data, rows, write):
    table = write("units.csv", TABLE)
    first = rows("words", "Djur", "--framenet", table)
    assert first[0]["sense"] in ("häst..1", "djur..1") and rows("words", "Djur", "--framenet", table) == first
    write("units.csv", TABLE + "Djur,häst..1\n")
    assert "häst..1" not in [row["sense"] for row in rows("words", "Djur", "--framenet", table)]


def test_with_no_data_the_bundled_lexicon_answers(cli, rows):
    status, out, err = cli("suggest", "frames", "elsparkcykel", "--top", 1)
    assert status == 0 and "Vehicle" in out and "cykel..1" in out
    assert "ramverk data fetch" in err and err.count("\n") == 1
    assert rows("frames", "Cyklarna")[0]["sense"] == "cykel..1"
    assert rows("words", "Vehicle")[0]["status"] == "model-labelled"


def test_lists_as_people_save_them(mini_data, rows, write):
    listed = write("words.txt", "\ufeffhäst\r\n\r\n  Äpple..1 \r\nhäst\r\n")
    assert [row["sense"] for row in rows("words", "Animals", "--among", listed)] == ["häst..1", "äpple..1"]
    found = rows("frames", "--from", "-", "--top", 1, stdin="häst\nlag\n")
    assert [(row["query"], row["sense"], row["rank"]) for row in found] == [
        ("häst", "häst..1", 1),
        ("lag", "lag..1", 1),
        ("lag", "lag..2", 1),
    ]


def test_csv_keeps_text_as_text(mini_data, cli, tmp_path):
    assert cli("suggest", "frames", "=cmd()", "häst", "--top", 1, "-o", tmp_path / "out.csv") == (0, "", "")
    formula, horse = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert formula["sense"] == formula["query"] == "'=cmd()"
    assert (horse["frame"], horse["rank"], horse["ancestor"]) == ("Animals", "1", "djur..1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["words"], "--all"),
        (["frames"], "--from"),
        (["words", "Ingesion"], "Did you mean Ingestion"),
        (["frames", "--from", "bad.txt"], "bad.txt, line 2: There is no sense 'lag..7'"),
        (["frames", "--from", "columns.txt"], "columns.txt, line 1"),
        (["words", "Food", "--among", "empty.txt"], "empty.txt: is empty"),
        (["frames", "--from", "bad.txt", "-o", "bad.txt"], "is an input too"),
        (["words", "Food", "--framenet", "bad.txt"], "columns frame, sense"),
        (["words", "Food", "--network", "missing.xml"], "missing.xml"),
        (["words", "Food", "--method", "magic"], "no method 'magic'"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(mini_data, cli, write, monkeypatch, arguments, message):
    monkeypatch.chdir(write("bad.txt", "lag\nlag..7\n").parent)
    write("empty.txt", "\n")
    write("columns.txt", "lag\tnn\n")
    earlier = write("out.txt", "earlier")
    status, out, err = cli("suggest", arguments[0], "-o", earlier, *arguments[1:])
    assert (status, out) == (1, "") and message in err
    assert earlier.read_text() == "earlier"


def test_growing_and_auditing(mini_data, rows, write):
    assert {row["frame"] for row in rows("grow", "man", "barn", "--name", "Folk")} == {"Folk"}
    assert {row["pos"] for row in rows("unframed", "--pos", "av")} == {"av"}
    table = write("units.csv", TABLE + "Gripande,gripa..2\nGripande,arrestera..1\nMat,häkta..1\n")
    worst = rows("misfiled", "--framenet", table)[0]
    assert (worst["sense"], worst["listed_frame"], worst["frame"]) == ("häkta..1", "Mat", "Gripande")
    groups = [set(row["senses"]) for row in rows("gaps", "--framenet", table)]
    assert any({"springa..1", "jogga..1"} <= group for group in groups)
    assert not any("hund..1" in group for group in groups)


def test_output_is_what_its_name_says(mini_data, cli, rows, tmp_path):
    assert cli("suggest", "words", "Ingestion", "-o", tmp_path / "s.jsonl.gz").status == 0
    lines = gzip.decompress((tmp_path / "s.jsonl.gz").read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == rows("words", "Ingestion")
    assert cli("suggest", "words", "Ingestion", "-o", tmp_path / "s.xlsx").status == 1
    assert not (tmp_path / "s.xlsx").exists()
    assert "not both" in cli("suggest", "words", "Ingestion", "--all").err


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_lists_and_tables_as_windows_saves_them(mini_data, rows, write, encoding):
    def found(encoding):
        words = write(f"{encoding}.txt", "häst\r\näpple\r\n".encode(encoding))
        return rows("frames", "--from", words, "--framenet", write(f"{encoding}.csv", TABLE.encode(encoding)))

    assert found(encoding) == found("utf-8")


def test_a_tiny_lexicon_gives_modest_scores_and_names_unknown_senses(mini_data, cli, rows, write):
    table = write("units.csv", TABLE + "Mat,zzz..1\n")
    found = rows("words", "Mat", "--among", write("words.txt", "springa\nbil\n"), "--framenet", table)
    assert max(row["score"] for row in found) < 0.25
    assert "zzz..1" in cli("suggest", "words", "Mat", "--framenet", table).err
