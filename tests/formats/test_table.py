import csv
import io
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ramverk.errors import InputError
from ramverk.formats import units
from ramverk.formats.table import read_rows, to_csv


def cells(path, *required):
    return [row.cells for row in read_rows(path, required)]


@pytest.mark.parametrize("required", [(), ("id",), ("id", "text")])
@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Ja, tack"\n2,Nej\n',
        "\ufeffid;text\r\n1;Ja, tack\r\n;\r\n2;Nej\r\n",
        "id\ttext\r1\tJa, tack\r2\tNej",
        "Mina texter\n\nid;text\n1;Ja, tack\n2;Nej\n",
        "Texter, 2024;;\nid;text;\n1;Ja, tack;\n2;Nej;\n",
        "sep=;\nid;text\n1;Ja, tack\n2;Nej\n",
        '"id", "text"\n1, "Ja, tack"\n2, Nej\n',
    ],
)
def test_tables_as_people_save_them(write, content, required):
    assert cells(write("t.csv", content), *required) == [
        {"id": "1", "text": "Ja, tack"},
        {"id": "2", "text": "Nej"},
    ]


def test_one_column_of_prose_is_not_split_at_its_commas(write):
    texts = ["Ja, tack", "Nej, tack", "Kanske, sa hon"]
    assert cells(write("t.csv", "\n".join(["Text", *texts])), "text") == [{"text": text} for text in texts]


def test_a_tab_separated_cell_may_begin_with_a_quotation(write):
    path = write("t.tsv", 'id\ttext\n1\t"Nej", sa hon\n2\t"två\nrader ""här"""\n3\n')
    assert [(row.line, row.cells["text"]) for row in read_rows(path)] == [
        (2, '"Nej", sa hon'),
        (3, 'två\nrader "här"'),
        (5, ""),
    ]


def test_columns_without_a_name_or_with_the_same_one(write):
    assert list(cells(write("t.csv", ",a,a,Text\n1,2,3,4\n"), "text")[0]) == ["column_1", "a", "a_2", "text"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
        ("ram,ord\nA,b\n", "columns frame, sense. It begins 'ram,ord'"),
        ("frame,sense\nA,b,c\n", "line 2: has 3 cells"),
        ('frame,sense\nA,"b\nC,d\n', "line 2: cannot be read"),
        ("frame,sense,Frame\n", "two columns named frame"),
        ("frame,sense\nA,å\n".encode("cp1252"), "UTF-8"),
    ],
)
def test_errors_name_the_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        cells(write("t.csv", content), "frame", "sense")


@settings(max_examples=400)
@given(
    rows=st.lists(st.tuples(*[st.text('a ,;|\t"\n', max_size=6)] * 2), max_size=6),
    separator=st.sampled_from(",;\t"),
)
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, separator):
    # A cell with both a tab and a line break can look like rows joined by a stray quote, and is then refused.
    assume(
        separator != "\t"
        or not any("\t" in cell and re.search("[\r\n]", cell) for row in rows for cell in row)
    )
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("x", "y"), *rows])
    assert [tuple(row.values()) for row in cells(path, "x", "y")] == [
        row for row in rows if "".join(row).strip()
    ]


def test_written_text_is_no_formula():
    text = to_csv([["=1+1", " @a", "- Nej", "-3", -0.5, None, 'a,"b"\nc']])
    assert next(csv.reader(io.StringIO(text))) == ["'=1+1", "' @a", "'- Nej", "-3", "-0.5", "", 'a,"b"\nc']


def test_a_table_of_units(write, caplog):
    path = write(
        "u.csv", "Sense;FRAME;word;split\n ge_upp..1 ;Giving in;ge upp|ge opp;train\nx..1;;;\n;Food;;\n"
    )
    [(unit, row)] = units.read_units(path)
    assert (unit.frame, unit.sense, unit.spellings) == ("Giving_in", "ge_upp..1", ("ge upp", "ge opp"))
    assert row["split"] == "train"
    assert "line 4" in caplog.text
