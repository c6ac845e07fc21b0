import json

import pytest

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError, NotFoundError
from ramverk.experiments import reviewing
from ramverk.formats.bracketed import parse_example
from ramverk.lexicon.framenet import Frame, FrameElement, FrameNet, LexicalUnit, Origin
from ramverk.parse.training.sources import read_annotated
from ramverk.parse.vocabulary import lexicon_reader
from ramverk.resources.reviews import open_review
from ramverk.review import exports
from ramverk.review.records import ConflictError
from ramverk.review.review import Choice, Review
from ramverk.suggest import learn

CHEWING = Frame("Chewing", (FrameElement("Agent", True), FrameElement("Theme", True)))


def places(review, sense):
    return [(unit.frame, unit.origin) for unit in review.lexicon.placed(sense)]


def test_decisions_outrank_model_labels_and_move_units(review, mini_swefn, mini_saldo):
    labels = [
        LexicalUnit("Food", sense, Origin.MODEL) for sense in ("häst..1", "mat..1", "sak..1", "äpple..1")
    ]
    review = Review(review.log, mini_swefn.over(FrameNet((), labels)), mini_saldo)
    review.decide(
        "anna",
        [
            Choice("häst..1", "animals", "accepted"),
            Choice("mat..1", "Food", "accepted"),
            Choice("sak..1", "", "rejected"),
            Choice("äpple..1", "Food", "skipped"),
            Choice("hund..1", "Animals", "rejected"),
        ],
    )
    assert places(review, "häst..1") == [("Animals", Origin.USER)]
    assert places(review, "mat..1") == [("Food", Origin.USER)]
    assert places(review, "äpple..1") == [("Food", Origin.MODEL)]
    assert places(review, "sak..1") == places(review, "hund..1") == []
    assert [unit.sense for unit in review.lexicon.framenet().units(frame="Animals")] == ["katt..1", "häst..1"]
    assert {unit.sense for update in exports.updates(review) for unit in update.added} == {
        "häst..1",
        "mat..1",
    }


def test_words_become_ids(review):
    assert review.sense_id("sva\u030angra  i sig") == "svångra_i_sig..N..1"
    assert review.sense_id("Småäta") == "småäta..N..1"
    with pytest.raises(InputError, match=r"lag\.\.1, lag\.\.2"):
        review.sense_id("lag")
    with pytest.raises(NotFoundError):
        review.sense_id("lag..7")


def test_a_new_frame_cannot_be_taken_from_under_later_work(review):
    started = review.save_frame("anna", CHEWING, seeds=[Choice("tugga..1", "Chewing", "accepted")])
    with pytest.raises(ConflictError, match="already"):
        review.save_frame("bo", Frame("chewing", CHEWING.elements))
    example = review.save_example("bo", parse_example("Chewing", "[Agent Hästen] {tuggade}."))
    with pytest.raises(ConflictError, match="Undo those first"):
        review.undo("anna", started)
    with pytest.raises(ConflictError, match="element Agent"):
        review.save_frame("anna", Frame("Chewing", CHEWING.elements[1:]), revision=started)
    review.undo("bo", example)
    review.undo("anna", started)
    assert "Chewing" not in review.lexicon
    assert review.save_frame("anna", CHEWING)


@pytest.mark.parametrize(
    ("roles", "problem"),
    [
        ([Role("Victim", (Span(0, 7),))], "no element"),
        ([Role("Time", (Span(0, 10),))], "partly inside"),
        ([Role("Time", (Span(7, 8),))], "no text"),
        ([Role("Time", ()), Role("Time", ())], "twice"),
    ],
)
def test_an_example_must_fit_its_frame(review, roles, problem):
    with pytest.raises(InputError, match=problem):
        review.save_example(
            "anna", Sentence("Polisen grep honom.", frames=[FrameInstance("Arrest", (Span(8, 12),), roles)])
        )


def test_two_people_cannot_overwrite_an_example(review):
    first = review.save_example("anna", parse_example("Arrest", "[Authorities Polisen] {grep} honom."))
    other = parse_example("Arrest", "Polisen {grep} [Suspect honom].")
    with pytest.raises(ConflictError, match="saved already"):
        review.save_example("bo", other)
    id = review.lexicon.examples()[0].id
    review.save_example("bo", other, replaces=id, revision=first)
    with pytest.raises(ConflictError, match="bo saved this example"):
        review.remove_example("anna", id, first)
    assert [role.name for role in review.lexicon.examples()[0].frames[0].roles] == ["Suspect"]


def test_decisions_outlive_new_lexicons(review, swefn, mini_data, database):
    accepted = {"häst..1": "Animals", "mumsa..1": "Ingestion", "tugga..1": "Ingestion", "äpple..1": "Food"}
    review.decide("anna", [Choice(sense, frame, "accepted") for sense, frame in accepted.items()])
    saldo = mini_data / "saldo/saldo.tsv"
    rows = saldo.read_text("utf-8").replace("tugga..1\täta..1", "tugga..1\tmat..1").splitlines(keepends=True)
    saldo.write_text("".join(row for row in rows if not row.startswith("mumsa")), "utf-8")
    swefn.write_text(
        swefn.read_text("utf-8").replace("--Animals", "--Fauna").replace("bröd..1", "äpple..1"), "utf-8"
    )

    later = open_review(database)
    with later.log:
        assert {sense: places(later, sense)[0][0] for sense in accepted} == accepted
        assert places(later, "äpple..1") == [("Food", Origin.SWEFN)]
        content, notes = exports.swefn(later, swefn)
    assert b'att="suggestionForLU" val="mumsa..1"' in content
    assert content.decode().count("äpple..1") == 1
    assert sorted(note.split()[0] for note in notes) == ["Animals", "mumsa..1", "tugga..1"]


def test_the_commands_use_the_reviewed_lexicon(review, database, cli):
    review.save_frame("anna", CHEWING, seeds=[Choice("tugga..1", "Chewing", "accepted")])
    review.decide("anna", [Choice("häkta..1", "Arrest", "rejected")])
    review.save_example("anna", parse_example("Chewing", "[Agent Hästen] {tuggade}."))

    def rows(*arguments):
        outcome = cli(*arguments, "--framenet", database, "--format", "jsonl")
        assert outcome.status == 0, outcome.err
        return list(map(json.loads, outcome.out.splitlines()))

    assert "häkta..1" not in [row["sense"] for row in rows("suggest", "words", "Arrest")]
    assert rows("suggest", "frames", "tugga")[0]["frame"] == "Chewing"
    assert rows("suggest", "frames", "tugga", "--method", "rada")[0]["frame"] == "Chewing"
    assert "Chewing" in [found["frame"] for found in rows("parse", "--text", "Hästen tuggade.")[0]["frames"]]
    annotated = read_annotated([database])
    assert [sentence.text for sentence in annotated.sentences] == ["Hästen tuggade."]
    assert annotated.framenet.frame("Chewing") == CHEWING


def test_the_parser_drops_a_rejected_model_label():
    def frames(framenet):
        return {(entry.frame, entry.sense) for entry in lexicon_reader(framenet).readings("häkta")[0].entries}

    labelled = frames(None)
    assert any(frame for frame, _ in labelled)
    assert frames(FrameNet((), rejected=labelled)) == {("", sense) for _, sense in labelled}


@pytest.mark.parametrize("learn_every", [None, 1])
def test_the_simulated_reviewer_finds_every_hidden_unit_once(mini_swefn, mini_saldo, learn_every):
    hidden = [("Animals", "häst..1"), ("Food", "häst..1"), ("Ingestion", "mumsa..1"), ("Vehicle", "tåg..1")]
    units = [LexicalUnit(frame, sense, Origin.SWEFN) for frame, sense in hidden]
    made = list(reviewing.review(learn(mini_swefn, mini_saldo), units, learn_every=learn_every))
    assert sorted((frame, sense) for sense, frame, accepted in made if accepted) == hidden
    assert len(set(made)) == len(made) == reviewing.decisions_to_find(iter(made), 4)
