import json
import shutil
import subprocess
import sys
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ramverk
from ramverk import Frame, FrameElement, FrameInstance, FrameNet, LexicalUnit, Sentence, Span
from ramverk.annotation import NOT_ELEMENTS
from ramverk.errors import InputError, NotFoundError
from ramverk.formats import jsonl
from ramverk.formats.bracketed import parse_example
from ramverk.lexicon.framenet import Origin
from ramverk.parse.parser import model_folder
from ramverk.parse.windows import LONGEST, windows
from ramverk.resources import bundled
from ramverk.tokens import normalise, tokenize

TEXTS = [
    "Polisen grep två män i Malmö i går.",
    "Ägarna lade aldrig ner fabriken.",
    "Flickan köpte en röd cykel av sin granne.",
    "Bonden sålde tre kor på marknaden i höstas.",
    "Han dömdes för barnmisshandel.",
    "Ja.",
]
WORDS = st.sampled_from(
    [*" ".join(TEXTS).split(), "😀", "\n", "\n\n", "\u00ad", "a\u030at", "-", "”", "漢", "\x00"]
)


def analysis(sentence):
    return [
        (
            found.frame,
            normalise(found.text),
            found.score,
            [(r.name, normalise(r.text), r.score) for r in found.roles],
        )
        for found in sentence.frames
    ]


@given(st.lists(WORDS | st.text(max_size=4), max_size=30).map(" ".join))
def test_any_text_gives_well_formed_output(parser, text):
    elements = {frame.name: {element.name for element in frame.elements} for frame in bundled.frames()}
    for sentence in parser.parse(text):
        assert text[sentence.start :].startswith(sentence.text)
        assert jsonl.from_record(json.loads(jsonl.to_line(sentence))) == sentence
        for instance in sentence.frames:
            assert 0 < instance.score <= 1
            assert all(0 <= role.score <= instance.score for role in instance.roles)
            assert {role.name for role in instance.roles} <= elements[instance.frame] | set(NOT_ELEMENTS)
            spans = [span for role in instance.roles for span in role.spans]
            assert all(first.end <= second.start for first, second in pairwise(spans))


def test_a_result_does_not_depend_on_its_batch(parser):
    alone = [parser.parse_sentences([Sentence(text)])[0] for text in TEXTS]
    assert parser.parse_sentences([Sentence(text) for text in TEXTS * 150]) == alone * 150


@pytest.mark.parametrize(
    "change",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("ad", "a\u00add").replace("ar", "a\u00adr"),
        lambda text: "👩‍👩‍👧 " + text,
    ],
)
def test_spelling_of_code_points_changes_nothing(parser, change):
    for text in TEXTS:
        assert analysis(parser.parse(change(text))[0]) == analysis(parser.parse(text)[0])


@pytest.mark.parametrize("length", [1, LONGEST, LONGEST + 1, 119, 120, 121, 500])
def test_windows_own_each_word_once(length):
    text = " ".join(["ord"] * length)
    found = list(windows(Sentence(text, tokenize(text)), 0))
    assert [window.tokens[word] for window in found for word in window.owned] == list(range(length))
    assert max(len(window.words) for window in found) <= LONGEST


def test_a_long_sentence_is_not_cut(parser):
    (sentence,) = parser.parse(", och ".join(["polisen arresterade två män"] * 120))
    assert sum(instance.frame == "Arrest" for instance in sentence.frames) == 120
    (again,) = parser.parse_sentences([sentence], given="frames")
    assert [[role.spans for role in i.roles] for i in again.frames] == [
        [role.spans for role in i.roles] for i in sentence.frames
    ]


def test_every_sentence_comes_out_with_its_fields(parser):
    sentences = [Sentence("", (), id=1), Sentence("…", id=2, extra={"year": 1994}), Sentence("…", id=2)]
    parsed = list(parser.stream(sentences))
    assert [(s.id, s.text, s.frames, s.extra) for s in parsed] == [
        (s.id, s.text, [], s.extra) for s in sentences
    ]


def test_what_is_given_is_kept_and_said(parser):
    gold = parse_example("Theft", "Polisen {grep} [Goods två] män.")
    (found,) = parser.parse_sentences([gold], given="targets")
    assert (found.given, [(i.frame, i.target) for i in found.frames]) == (
        "targets",
        [("Arrest", gold.frames[0].target)],
    )
    (found,) = parser.parse_sentences([gold], given="frames")
    assert (found.given, [(i.frame, i.score) for i in found.frames]) == ("frames", [("Theft", 1.0)])
    assert gold.frames[0].roles[0].text == "två"


def test_given_frames_need_frames(parser):
    with pytest.raises(InputError, match=r"s7.*no \"frame\""):
        parser.parse_sentences(
            [Sentence("Hon sov.", frames=[FrameInstance("", (Span(4, 7),))], id="s7")], given="frames"
        )


def test_an_unknown_given_frame_is_kept_with_a_notice(parser, caplog):
    (found,) = parser.parse_sentences([parse_example("Napping_hard", "Hon {sov}.")], given="frames")
    assert [(instance.frame, instance.roles) for instance in found.frames] == [("Napping_hard", [])]
    assert "Napping_hard" in caplog.text


def test_min_score_leaves_out_the_doubtful():
    text = " ".join(TEXTS)
    loose, strict = (
        [i for s in ramverk.load(min_score=least).parse(text) for i in s.frames] for least in (0, 0.8)
    )
    assert 0 < len(strict) < len(loose)
    assert min(scored.score for instance in strict for scored in (instance, *instance.roles)) >= 0.8


def test_the_users_framenet_outranks_the_bundled_lexicon_even_with_a_new_frame():
    frame = Frame("Buying_on_a_whim", (FrameElement("Buyer", True), FrameElement("Goods", True)))
    parser = ramverk.load(framenet=FrameNet([frame], [LexicalUnit(frame.name, "inhandla..1", Origin.SWEFN)]))
    (bought,) = (i for i in parser.parse("Flickan inhandlade en cykel.")[0].frames if i.text == "inhandlade")
    assert (bought.frame, bought.sense) == ("Buying_on_a_whim", "inhandla..1")
    assert {role.name: role.text for role in bought.roles} == {"Buyer": "Flickan", "Goods": "en cykel"}


def test_parsing_needs_no_pytorch():
    program = "import sys, ramverk; assert ramverk.load().parse('Hon sov.')[0].frames; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_a_bad_model_folder_names_its_fault(tmp_path):
    with pytest.raises(NotFoundError, match="no model 'quick'"):
        ramverk.load("quick")
    with pytest.raises(InputError, match="not a finished model"):
        ramverk.load(tmp_path)
    folder = shutil.copytree(model_folder("fast"), tmp_path / "model")
    for name in ("roles.onnx", "weights.safetensors"):
        (folder / name).write_bytes(b"cut short")
        with pytest.raises(InputError, match=name):
            ramverk.load(folder)
    (folder / "model.json").write_text('{"format": 99, "method": "neural"}')
    with pytest.raises(InputError, match="later ramverk"):
        ramverk.load(folder)
