import pytest

from ramverk.errors import InputError
from ramverk.formats.swefn import read_framenet

ELEMENTS = '<feat att="coreElement" val="Agent"/><feat att="peripheralElement" val="Manner, Entity_1"/>'


@pytest.fixture
def read(write):
    def read_entries(*senses, **options):
        entries = "\n".join(f"<LexicalEntry>{sense}</LexicalEntry>" for sense in senses)
        return read_framenet(
            write("swefn.xml", f'<Lexicon xmlns:k="urn:karp">{entries}</Lexicon>'), **options
        )

    return read_entries


@pytest.fixture
def example(read):
    def read_example(body, feats=""):
        [sentence] = read(
            f'<Sense id="swefn--F">{ELEMENTS}{feats}<k:example>{body}</k:example></Sense>'
        ).examples()
        return sentence, sentence.frames[0]

    return read_example


def e(name, text):
    return f'<k:e name="{name}">{text}</k:e>'


def roles(instance):
    return {role.name: role.text for role in instance.roles}


def test_frames_units_and_examples(mini_swefn):
    arrest = mini_swefn.frame("Arrest")
    assert arrest.definition == "Myndigheter frihetsberövar en misstänkt."
    assert [element.name for element in arrest.elements if element.core] == ["Authorities", "Suspect"]
    assert [unit.word for unit in mini_swefn.units() if unit.suggested] == ["småäta"]
    sentence = mini_swefn.examples("Arrest")[0]
    assert sentence.text == "Polisen grep två män i Malmö i går."
    assert sentence.words[-2:] == ["går", "."]
    assert roles(sentence.frames[0])["Suspect"] == "två män"


def test_a_gap_glues_only_inside_a_target(example):
    compound = e("LU", f"\n{e('Manner', 'snabb')}\n<k:g/>\n{e('LU', 'läste')}\n")
    sentence, found = example(f"{e('Agent', 'Eva')}<k:g/>{compound}<k:g/><k:text>den</k:text>")
    assert sentence.words == ["Eva", "snabbläste", "den"]
    assert (found.text, found.merged, roles(found)) == (
        "snabbläste",
        False,
        {"Agent": "Eva", "Manner": "snabb"},
    )


def test_wrapping_soft_hyphens_and_quotation_marks(example):
    body = e("Agent", "Den lil\xadla\n  flic\xad\nkan") + '<k:text/><k:text>"</k:text>' + e("LU", "log")
    sentence, _ = example(body + '<k:text>" (</k:text>' + e("Manner", "snett") + "<k:text>).</k:text>")
    assert sentence.text == 'Den lilla flickan "log" (snett).'


@pytest.mark.parametrize(("second", "merged"), [("upp", False), ("vika", False), ("tog", True)])
def test_pieces_of_one_target_or_separate_targets(example, second, merged):
    _, found = example(
        e("LU", "gav") + "<k:text>inte</k:text>" + e("LU", second), '<feat att="LU" val="ge_vika..1"/>'
    )
    assert (found.text, found.merged) == (f"gav {second}", merged)


def test_dirty_element_names(example, caplog):
    names = ["Agent.", "Maner", "Entity_2", "SUPP", "LU", "agent"]
    _, found = example("".join(e(name, word) for name, word in zip(names, "abcdef", strict=True)))
    assert roles(found) == {"Agent": "a f", "Manner": "b", "Entity_2": "c", "SUPP": "d"}
    assert "'Entity_2', which the frame lacks" in caplog.text


def test_flawed_entries_never_sink_the_file(read, caplog):
    framenet = read(
        "<Sense/>",
        '<Sense id="swefn--Co-x"><feat att="BFNID" val=""/><feat att="LU" val="a..1, b c..2"/></Sense>',
        '<Sense id="swefn--Co-x"><feat att="LU" val="a..1"/><feat att="LU" val="d"/><feat att="LU"/></Sense>',
        '<Sense id="swefn--G"><k:example/><k:example><k:text>Inget mål.</k:text></k:example></Sense>',
    )
    assert [unit.sense for unit in framenet.units(frame="Co-x")] == ["a..1", "b_c..2"]
    assert framenet.frame("Co-x").berkeley_name is None
    assert "G" in framenet and framenet.examples() == []
    assert [message.split(", line ")[1][0] for message in caplog.messages] == list("12334")


def test_version_2_is_refused_by_name(write):
    with pytest.raises(InputError, match=r"SweFN 2\.0"):
        read_framenet(write("swefn-2-0.json.zip", "PK"))
