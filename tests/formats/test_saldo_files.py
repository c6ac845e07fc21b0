import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramverk.errors import InputError
from ramverk.formats.saldo import read_saldo
from ramverk.formats.saldom import read_morphology


def feats(**values):
    return "".join(f'<feat att="{name}" val="{value}"/>' for name, value in values.items())


def row(sense, primary, secondaries="PRIM..1"):
    return f"{sense}\t{primary}\t{secondaries}\tord..nn.1\tord\tnn\tnn_6n_bord\n"


def test_lmf_gives_what_tsv_gives(mini_saldo, write):
    entries = []
    for sense in mini_saldo:
        forms = (
            feats(writtenForm=w, partOfSpeech=pos, lemgram=lem, paradigm=p) for w, pos, lem, p in sense.forms
        )
        links = [(id, "secondary") for id in sense.secondaries] + [(sense.primary, "primary")]
        entries.append(
            "<LexicalEntry><Lemma>"
            + "".join(f"<FormRepresentation>{form}</FormRepresentation>" for form in forms)
            + f'</Lemma><Sense id="{sense.id}"><!-- a comment -->'
            + "".join(
                f'<SenseRelation targets="{id}">{feats(label=kind)}</SenseRelation>'
                for id, kind in links
                if id
            )
            + "</Sense></LexicalEntry>"
        )
    path = write("saldo.xml.gz", gzip.compress(f"<Lexicon>{''.join(entries)}</Lexicon>".encode()))
    assert list(read_saldo(path)) == list(mini_saldo)


def test_flaws_are_reported_with_their_line_and_mended(write, caplog):
    text = (
        "\ufeff# a comment\n" + row("a..1", "borta..1") + "\nskräp\n" + row("b..1", "a..1", "a..1 borta..2")
    )
    saldo = read_saldo(write("saldo.tsv", text.replace("\n", "\r\n")))
    assert saldo.sense("a..1").primary == "PRIM..1"
    assert saldo.sense("b..1").secondaries == ("a..1",)
    assert sorted(message.split(", line ")[1][0] for message in caplog.messages) == ["2", "4", "5"]


@given(primaries=st.lists(st.integers(0, 12), min_size=1, max_size=12))
def test_any_descriptors_become_a_tree(tmp_path_factory, primaries):
    path = tmp_path_factory.getbasetemp() / "network.tsv"
    path.write_text("".join(row(f"s..{n}", f"s..{primary}") for n, primary in enumerate(primaries)))
    saldo = read_saldo(path)
    assert (saldo.depths[1:] == saldo.depths[saldo.primaries[1:]] + 1).all()
    assert len(saldo) == len(primaries) + 1


@pytest.mark.parametrize("read", [read_saldo, read_morphology])
@pytest.mark.parametrize(
    "content", ["", "hej\n", "<html></html>", "<Lexicon><LexicalEntry>", b"\xff\xfe\x00"]
)
def test_another_file_is_refused_by_name(write, read, content):
    with pytest.raises(InputError, match=r"wrong\.xml"):
        read(write("wrong.xml", content))


ROWS = [("gav", "pret 1:1-2"), ("upp", "pret 1:2-2"), ("uppgiven", "part 2:1-1"), ("ger", "pres 1:1-2")]
LMF = (
    "<Lexicon><LexicalEntry><Lemma><FormRepresentation>"
    + feats(writtenForm="ge upp", lemgram="ge_upp..vbm.1", partOfSpeech="vbm")
    + "</FormRepresentation></Lemma>"
    + "".join(f"<WordForm>{feats(writtenForm=form, msd=msd)}</WordForm>" for form, msd in ROWS)
    + f"<WordForm>{feats(msd='imper')}</WordForm></LexicalEntry></Lexicon>"
)
FLAT = (
    "<Lexicon><LexicalEntry><lem>ge_upp..vbm.1</lem><gf>ge upp</gf><pos>vbm</pos><inhs>-</inhs><table>"
    + "".join(f"<form><param>{msd}</param><wf>{form}</wf></form>" for form, msd in ROWS)
    + "</table></LexicalEntry></Lexicon>"
)
TSV = "".join(f"{form}\tge_upp..vbm.1\t{msd}\t\r\n" for form, msd in ROWS)


@pytest.mark.parametrize("content", [LMF, FLAT, TSV], ids=["lmf", "flat", "tsv"])
def test_the_three_morphologies_agree(write, content, caplog):
    assert read_morphology(write("saldom", content)).forms("ge_upp..vbm.1") == [
        ("ge upp", "ge_upp..vbm.1", "vbm", "pret", "gav upp", ""),
        ("ge upp", "ge_upp..vbm.1", "vbm", "part", "uppgiven", ""),
    ]
    assert "lack one of their words" in caplog.text
