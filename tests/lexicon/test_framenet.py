import pytest

from ramverk.errors import NotFoundError
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit, Origin


def test_frames_are_found_in_any_case(mini_swefn):
    assert mini_swefn.frame("self motion").name == "Self_motion"
    assert [frame.name for frame in mini_swefn.frames("GEST")] == ["Ingestion"]
    with pytest.raises(NotFoundError, match="Did you mean Ingestion"):
        mini_swefn.frame("Ingestoin")


def test_units_and_examples_by_frame_or_sense(mini_swefn):
    assert [unit.word for unit in mini_swefn.units(frame="arrest")] == ["gripa", "arrestera"]
    assert [unit.frame for unit in mini_swefn.units(sense="hund..1")] == ["Animals"]
    assert mini_swefn.units(frame="Food", sense="hund..1") == mini_swefn.examples("Food") == []
    assert len(mini_swefn.examples("Arrest")) == 2


def test_the_upper_framenet_wins(mini_swefn):
    units = [LexicalUnit("Food", "hund..1", Origin.MODEL), LexicalUnit("Animals", "häst..1", Origin.MODEL)]
    both = mini_swefn.over(FrameNet([Frame("Food"), Frame("Vehicle")], units))
    assert [(unit.frame, unit.origin) for unit in both.units(sense="hund..1")] == [("Animals", Origin.SWEFN)]
    assert both.units(sense="häst..1")[0].origin == Origin.MODEL
    assert both.frame("Food").elements and "Vehicle" in both
