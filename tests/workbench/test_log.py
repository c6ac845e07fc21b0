import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramverk.errors import InputError
from ramverk.lexicon.framenet import FrameNet
from ramverk.review.lexicon import ReviewedLexicon
from ramverk.review.log import Log, StorageError
from ramverk.review.records import Change, ConflictError


def verdict(sense, value, frame="Food"):
    return Change("unit", frame, sense, value, 0.75, "model-1")


def values(log):
    return {
        entry.change[1:3]: entry.change.value
        for entry in ReviewedLexicon(FrameNet(()), log.entries()).decisions()
    }


@pytest.fixture
def log(database):
    with Log(database, create=True) as log:
        yield log


def test_a_decision_is_kept_with_person_time_score_and_model(log, database):
    log.append("anna", [verdict("äpple..1", "accepted")], {})
    with Log(database) as reopened:
        ((action, time, person, undoes, change),) = reopened.entries()
    assert (action, person, undoes, change.score, change.model) == (1, "anna", None, 0.75, "model-1")
    assert time.endswith("+00:00")


@pytest.mark.parametrize("statement", ["DELETE FROM changes", "UPDATE actions SET person = 'x'"])
def test_the_log_is_append_only(log, database, statement):
    log.append("anna", [verdict("äpple..1", "accepted")], {})
    with closing(sqlite3.connect(database)) as db, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(statement)


def test_an_action_on_a_stale_view_saves_nothing(log, database):
    with Log(database) as other:
        other.append("bo", [verdict("äpple..1", "accepted")], {("unit", "äpple..1"): 0})
    both = [verdict("mat..1", "accepted"), verdict("äpple..1", "accepted", "Animals")]
    with pytest.raises(ConflictError, match=r"bo accepted äpple\.\.1 in Food"):
        log.append("anna", both, {("unit", "mat..1"): 0, ("unit", "äpple..1"): 0})
    assert len(log.entries()) == 1
    assert log.append("anna", both, {("unit", "mat..1"): 0, ("unit", "äpple..1"): 1}) == 2


def test_undo_never_overrides_a_later_decision(log):
    first = log.append("anna", [verdict("äpple..1", "accepted")], {})
    second = log.append("bo", [verdict("äpple..1", "rejected")], {})
    with pytest.raises(ConflictError, match="bo rejected"):
        log.undo("anna", first)
    log.undo("anna", second)
    undoing = log.undo("anna", first)
    assert values(log) == {}
    log.undo("anna", undoing)
    assert values(log) == {("Food", "äpple..1"): "accepted"}


KEYS = st.tuples(st.sampled_from("ab"), st.sampled_from("XY"))


def test_undoing_in_reverse_retraces_every_state(log):
    @given(
        st.lists(
            st.dictionaries(KEYS, st.sampled_from(["accepted", "rejected", None]), min_size=1), max_size=3
        )
    )
    def check(steps):
        trail = [
            (values(log), log.append("anna", [verdict(s, value, f) for (s, f), value in step.items()], {}))
            for step in steps
        ]
        for before, action in reversed(trail):
            log.undo("anna", action)
            assert values(log) == before

    check()


def test_other_files_are_refused_and_left_alone(write, tmp_path, log, database):
    text = write("notes.db", "viktigt")
    with pytest.raises(InputError, match="not a review database"):
        Log(text, create=True)
    assert text.read_text() == "viktigt"
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE t (x)")
    with pytest.raises(InputError, match="another program"):
        Log(tmp_path / "other.db", create=True)
    with pytest.raises(StorageError, match=r"cut\.db"):
        Log(write("cut.db", database.read_bytes()[:5000]), create=True)
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="later ramverk"):
        Log(database)
    with pytest.raises(InputError, match="no such review"):
        Log(tmp_path / "misspelt.db")
    assert not (tmp_path / "misspelt.db").exists()
