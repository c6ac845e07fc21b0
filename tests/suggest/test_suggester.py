from dataclasses import replace

import numpy as np
import pytest

from ramverk import suggest
from ramverk.errors import InputError, NotFoundError
from ramverk.lexicon.framenet import Frame, FrameNet, LexicalUnit, Origin
from ramverk.suggest import Decision, Status, Unit


def senses(suggestions):
    return [found.sense for found in suggestions]


def score(suggester, sense, frame):
    return suggester.words(frame, among=[sense])[0].score


def test_words_are_ranked_and_leave_out_the_frames_own_units(suggester):
    found = suggester.words("ingestion", top=100)
    assert set(senses(found[:2])) == {"mumsa..1", "tugga..1"}
    assert not {"äta..1", "dricka..1", "sluka..1", "PRIM..1"} & set(senses(found))
    assert [one.rank for one in found] == list(range(1, len(found) + 1))
    scores = [one.score for one in found]
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] < scores[0] <= 1


def test_both_questions_give_one_score(suggester):
    first = suggester.frames("häkta")[0].suggestions[0]
    found = next(one for one in suggester.words("Arrest") if one.sense == "häkta..1")
    assert first.frame == "Arrest" and first.score == pytest.approx(found.score, rel=1e-4)


def test_evidence_names_the_ancestor_and_units_of_the_frame(suggester):
    evidence = suggester.frames("häkta")[0].suggestions[0].evidence
    assert evidence.ancestor == "gripa..2"
    assert set(evidence.nearest) == set(suggester.members("Arrest"))


def test_filters(suggester):
    assert {found.pos for found in suggester.words("Giving_in", pos=["vb"], top=50)} == {"vb", "vbm"}
    everything = suggester.words("Food", top=100)
    assert suggester.words("Food", min_score=everything[2].score) == everything[:3]
    elsewhere = next(found for found in everything if found.sense == "äta..1")
    assert (elsewhere.status, elsewhere.placed) == (
        Status.ELSEWHERE,
        (Unit("äta..1", "Ingestion", Origin.SWEFN),),
    )
    assert {found.status for found in suggester.words("Food", top=100, new=True)} == {Status.NEW}
    assert senses(suggester.words("Food", among=["häst", "äpple..1", "bröd"])) == ["äpple..1", "häst..1"]
    assert suggester.words("Food", among=[]) == []


def test_a_listed_unit_comes_first_and_is_marked(suggester):
    listed, other = suggester.frames("äta..1", top=2)[0].suggestions
    assert (listed.frame, listed.score, listed.status) == ("Ingestion", 1, Status.LISTED)
    assert other.status is Status.ELSEWHERE


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("lag", ["lag..1", "lag..2"]),
        ("Hunden", ["hund..1"]),
        ("HA\u0308ST", ["häst..1"]),
        ("ge  upp", ["ge_upp..1"]),
        ("Gripa..2", ["gripa..2"]),
        ("småäta..N..1", ["småäta..N..1"]),
        ("Nattåget", ["nattåg"]),
        ("Flygskam", ["flygskam"]),
    ],
)
def test_what_users_type(suggester, query, expected):
    assert suggester.senses(query) == expected


def test_a_compound_that_saldo_lacks_is_read_by_its_head(suggester):
    (reading,) = suggester.frames("polishund")
    assert (reading.in_network, reading.descriptor, reading.suggestions[0].frame) == (
        False,
        "hund..1",
        "Animals",
    )


def test_no_frame_fits_what_is_far_from_all(suggester):
    assert suggester.frames("i går")[0].no_frame_fits
    assert not suggester.frames("häkta")[0].no_frame_fits


def test_mistakes_are_named(suggester):
    with pytest.raises(NotFoundError, match="Did you mean Ingestion"):
        suggester.words("Ingesion")
    with pytest.raises(NotFoundError, match=r"lag\.\.9"):
        suggester.frames("lag..9")
    with pytest.raises(InputError, match="part of speech 'verb'"):
        suggester.words("Food", pos=["verb"])
    for query in "", "?!", "a" * 201, "PRIM..1":
        with pytest.raises(InputError, match="not a word"):
            suggester.frames(query)


def test_decisions_move_the_ranking_and_can_be_undone(suggester):
    before, first = suggester.words("Ingestion"), score(suggester, "tugga..1", "Ingestion")
    suggester.reject("mumsa..1", "Ingestion")
    assert "mumsa..1" not in senses(suggester.words("Ingestion", top=100))
    assert "Ingestion" not in [found.frame for found in suggester.frames("mumsa")[0].suggestions]
    assert score(suggester, "tugga..1", "Ingestion") < first
    suggester.accept("mumsa..1", "Ingestion")
    assert suggester.placed("mumsa..1") == (Unit("mumsa..1", "Ingestion", Origin.USER),)
    assert score(suggester, "tugga..1", "Ingestion") > first
    suggester.undo("mumsa..1", "Ingestion")
    assert suggester.words("Ingestion") == before


def test_the_order_of_decisions_does_not_matter(suggester):
    decisions = [
        Decision("häst..1", "Animals", True),
        Decision("sluka..1", "Ingestion", False),
        Decision("sluka..1", "Food", True),
        Decision("elsparkcykel", "Self_motion", True),
    ]
    one_by_one = suggester.copy()
    suggester.decide(decisions)
    for decision in [
        Decision("kil..1", "Food", True),
        *reversed(decisions),
        Decision("kil..1", "Food", None),
    ]:
        one_by_one.decide([decision])
    ids = suggester.network.word_senses
    assert one_by_one.model.scores(ids) == pytest.approx(suggester.model.scores(ids), abs=1e-4)
    assert "sluka..1" not in [unit.sense for unit in suggester.members("Ingestion")]


def test_a_failed_batch_of_decisions_changes_nothing(suggester):
    with pytest.raises(NotFoundError):
        suggester.decide([Decision("häst..1", "Animals", True), Decision("kil..1", "Wedges", True)])
    assert suggester.placed("häst..1") == ()


@pytest.mark.parametrize("sense", ["dricka..1", "gripa..2", "barnmisshandel..1", "småäta..N..1"])
def test_a_units_own_label_is_left_out_of_its_signals(suggester, sense):
    def signals(panel):
        found = panel.candidates([sense])
        return found.signals[0, np.argsort(found.frames[0])][:, :-6]  # the last read the lexicon's totals

    with_label = signals(suggester.model.panel)
    others = {id: places for id, places in suggester.units.places.items() if id != sense}
    without = replace(suggester.units, places=others)
    assert with_label == pytest.approx(signals(suggester.model.after(without, [sense]).panel), abs=0.02)


def test_a_new_frame_grows_from_seeds(suggester):
    assert suggester.seed_senses(["gripa", "häkta", "arrestera"])[0] == "gripa..2"
    assert senses(suggest.grow(suggester, ["man", "barn"], name="People", top=1)) in (
        ["kille..1"],
        ["människa..1"],
    )
    assert "People" not in suggester.frame_names
    assert suggester.add_frame("People", ["man", "barn"]) == ["man..1", "barn..1"]
    assert suggester.frames("kille")[0].suggestions[0].frame == "People"
    with pytest.raises(InputError, match="already"):
        suggest.grow(suggester, ["häst"], name="animals")


def test_a_frame_without_units_is_reached_through_its_english_ones(mini_swefn, mini_saldo):
    empty = [Frame("Fordon", berkeley_name="Vehicle"), Frame("Unheard_of")]
    suggester = suggest.learn(FrameNet(mini_swefn.frames() + empty, mini_swefn.units()), mini_saldo)
    best = suggester.words("Fordon")[0]
    assert (best.sense, best.evidence) == ("tåg..1", suggest.Evidence(None, (), True))
    assert suggester.words("Unheard_of") == []


def test_the_audit_finds_a_misfiled_unit(mini_swefn, mini_saldo):
    wrong = LexicalUnit("Animals", "häkta..1", Origin.SWEFN)
    suggester = suggest.learn(FrameNet(mini_swefn.frames(), [*mini_swefn.units(), wrong]), mini_saldo)
    listed, better = suggest.misfiled(suggester)[0]
    assert (listed.sense, listed.frame, better.frame) == ("häkta..1", "Animals", "Arrest")


def test_unframed_senses_come_by_frequency(suggester):
    counts = {"äta": 90, "häst": 50, "tåg": 70, "vem": 99}
    assert [one.sense for one in suggest.unframed(suggester, top=2, counts=counts)] == ["tåg..1", "häst..1"]
    assert suggest.unframed(suggester, top=1, counts=counts, leave_out={"tåg..1"})[0].sense == "häst..1"
