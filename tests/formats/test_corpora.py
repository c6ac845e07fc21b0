import pytest

from ramverk.errors import InputError
from ramverk.formats import conllu, sprakbanken

CORPUS = """<corpus id="c"><text title="Ett" frame="Giving_in"><paragraph n="1"><sentence id="s1">
<element name="Capitulator"><ne><w ref="01" dephead="02" deprel="SS" lemma="|" pos="PM">Eva</w></ne></element>
<element name="LU"><w ref="02" deprel="ROOT" lemma="|ge|ge upp:02|"
  saldo="|ge..1:0.9|" lex="|ge..vb.1|">gav</w></element>
<element name="LU"><w ref="03" dephead="02" deprel="PL">upp</w></element><w ref="04">.</w>
</sentence></paragraph></text><text title="Två"><sentence/><sentence>
<token baseform="|se|" _tail="\\s">Se</token><token dephead_ref="1" deprel="OO">upp</token><token>!</token>
</sentence></text></corpus>"""


def line(id, word, head="0", misc="_"):
    return f"{id}\t{word}\t{word.lower()}\tX\tXX\t_\t{head}\tdep\t_\t{misc}\n"


def test_tokens_at_any_depth_with_their_attributes(write):
    first, second = sprakbanken.read_tagged(write("c.xml", CORPUS))
    assert (first.text, first.id, first.document) == ("Eva gav upp.", "s1", "Ett")
    assert first.sentence().words == ["Eva", "gav", "upp", "."]
    assert [token.head for token in first.tokens] == [1, -1, 1, None]
    verb = first.tokens[1]
    assert (verb.lemma, verb.senses, verb.lemgrams, verb.relation) == (
        "ge",
        ("ge..1",),
        ("ge..vb.1",),
        "ROOT",
    )
    assert first.metadata["paragraph_n"] == "1"
    assert second.metadata == {"corpus_id": "c", "text_title": "Två"}
    assert (second.text, second.tokens[0].lemma, second.tokens[1].head) == ("Se upp!", "se", 0)


def test_swefn_examples_as_a_corpus(write, caplog):
    [sentence] = sprakbanken.read_examples(write("swefn-ex.xml", CORPUS))
    [found] = sentence.frames
    assert (found.frame, found.text, found.merged) == ("Giving_in", "gav upp", False)
    assert [(role.name, role.text) for role in found.roles] == [("Capitulator", "Eva")]
    assert "line 6: skipped" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(CORPUS[:-20], "not well-formed"), ("<a><w>x</w></a>", "outside any"), ("<a/>", "not a")],
)
def test_bad_corpus_xml(write, content, cause):
    with pytest.raises(InputError, match=cause):
        list(sprakbanken.read_tagged(write("c.xml", content)))


def test_conllu(write):
    first = "# newdoc id = d\n# sent_id = 1\n# text = Se  upp!\n# år = 1999\n" + line(1, "Se")
    first += line("2-3", "upp!", "_") + line(2, "upp", "1") + line("2.1", "x", "_") + line(3, "!", "1")
    second = line(1, "Ja", misc="SpaceAfter=No") + line(2, ".", "_").rstrip()
    one, two = conllu.read_tagged(write("a.conllu", f"\ufeff{first}\n\n{second}".replace("\n", "\r\n")))
    assert (one.text, one.id, one.document, one.metadata) == ("Se  upp!", "1", "d", {"år": "1999"})
    assert one.spans == ((0, 2), (4, 7), (7, 8))
    assert [(token.lemma, token.head) for token in one.tokens] == [("se", -1), ("upp", 0), ("!", 0)]
    assert (two.text, two.document, two.tokens[1].head) == ("Ja.", "d", None)


@pytest.mark.parametrize("bad", ["2 två\n", line(1, "igen"), line(2, "x", "nio"), line(2, "x", "9")])
def test_bad_conllu_names_the_line(write, bad):
    with pytest.raises(InputError, match=r"a\.conllu, line 2"):
        list(conllu.read_tagged(write("a.conllu", line(1, "Ett") + bad)))
