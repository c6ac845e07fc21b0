import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ramverk.review.log import Log

TOKEN = "a-token-for-the-tests"


def decide(client, sense, frame, verdict="accepted", revision=0):
    decision = {"sense": sense, "frame": frame, "verdict": verdict, "revision": revision}
    return client.post("/api/decisions", json={"decisions": [decision]})


def queue(client, path="/api/queue", **parameters):
    items = client.get(path, params=parameters).json()["items"]
    return {item["sense"]["id"]: item["proposals"] and item["proposals"][0]["score"] for item in items}


def test_parse_agrees_with_the_command(client, cli, database):
    text = "😀 Hon gav inte upp.\n\nPolisen grep två män."
    command = cli("parse", "--text", text, "--format", "jsonl", "--framenet", database)
    assert client.post("/api/parse", json={"text": text}).json() == list(
        map(json.loads, command.out.splitlines())
    )
    assert client.post("/api/parse", json={"text": ""}).json() == []


def test_the_ranking_learns_and_unlearns(client):
    before = queue(client, frame="Animals", count=100)
    action = decide(client, "joggingtur..1", "Animals").json()["action"]
    after = queue(client, frame="Animals", count=100)
    assert "joggingtur..1" not in after
    assert after["tur..1"] > before["tur..1"]
    (change,) = client.get("/api/actions").json()[0]["changes"]
    assert change["score"] == pytest.approx(before["joggingtur..1"], abs=1e-3)
    assert change["model"].endswith("+0")
    client.post(f"/api/actions/{action}/undo", json={})
    assert queue(client, frame="Animals", count=100) == before


def test_queues_leave_out_what_is_settled(client):
    assert "bröd..1" not in queue(client, frame="Animals", count=100)
    assert "bröd..1" in queue(client, frame="Animals", count=100, show="all")
    decide(client, "häst..1", "Animals", "skipped")
    assert "häst..1" not in queue(client, frame="Animals", count=100)
    assert list(queue(client, frame="Animals", show="skipped")) == ["häst..1"]
    first, second, *rest = queue(client, "/api/queue/unframed", count=100)
    decide(client, first, "", "rejected")
    decide(client, second, "Food")
    assert list(queue(client, "/api/queue/unframed", count=100)) == rest


def test_of_many_at_once_exactly_one_wins(client):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(
            lambda frame: decide(client, "häst..1", frame), ["Animals", "Food", "Arrest", "Abusing"]
        )
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


def test_search_pages_and_corpus(client):
    def get(path, **parameters):
        return client.get(f"/api/{path}", params=parameters).json()

    assert [sense["id"] for sense in get("search", q="GREP")["senses"]] == ["gripa..1", "gripa..2"]
    assert [sense["id"] for sense in get("search", q="miss")["senses"]] == [
        "misshandel..1",
        "barnmisshandel..1",
    ]
    assert get("search", q="self m")["frames"] == ["Self_motion"]
    assert get("search", q="småäta")["senses"][0]["placed"] == [{"frame": "Ingestion", "origin": "swefn"}]
    assert get("search", q='(.*"%')["senses"] == []
    page = get("sense", id="arrestera..1")
    assert [sense["id"] for sense in page["ancestors"]] == ["gripa..2", "ta..1", "göra..1"]
    assert page["patterns"] == [
        {"frame": "Arrest", "parts": ["Suspect", "LU", "av + Authorities"], "count": 1}
    ]
    assert [(use["text"], use["target"]) for use in get("sense/sentences", id="ge_upp..1")] == [
        ("Hon gav inte upp.", [[4, 7], [13, 16]])
    ]
    assert len(get("sense/sentences", id="tugga..1")) == 1
    assert get("sense/sentences", id='x" OR "y') == []
    decide(client, "häst..1", "Animals")
    assert {frame["name"]: frame["units"] for frame in get("frames")}["Animals"] == {"swefn": 2, "user": 1}
    assert "Did you mean Arrest?" in get("frames/Arest")["detail"]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("parse", json.dumps({"text": "a" * 500_001}), 422),
        ("parse", json.dumps({"text": "a" * 4_000_001}), 413),
        ("parse", [b" " * 1_000_000] * 5, 413),
        ("parse", '{"text": "\\ud800"}', 422),
        ("parse", "[" * 100_000, 400),
        (
            "decisions",
            '{"decisions": [{"sense": "häst..1", "frame": "Food", "verdict": "accepted", "score": NaN}]}',
            422,
        ),
        ("decisions", '{"decisions": [{"sense": "häst..1", "frame": "", "verdict": "accepted"}]}', 422),
        ("frames", '{"name": "<b>", "elements": [{"name": "A", "core": true}]}', 422),
        ("examples", '{"text": "Åt.", "frame": "Food", "target": [[0, 9]]}', 422),
        ("examples", '{"text": "Åt\\u0000.", "frame": "Food", "target": [[0, 2]]}', 422),
        (f"actions/{10**30}/undo", "{}", 422),
        ("actions/7/undo", "{}", 404),
    ],
    ids=range(12),
)
def test_bad_requests_get_a_short_reason(client, path, body, status):
    content = iter(body) if isinstance(body, list) else body
    answer = client.post(f"/api/{path}", content=content, headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert 10 < len(answer.json()["detail"]) < 200
    assert client.get("/api/actions").json() == []


def test_other_sites_are_refused(client):
    for headers in (
        {"Host": "elsewhere.test"},
        {"Host": "localhost.elsewhere.test:8000"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert client.get("/api/status", headers=headers).status_code == 403
    assert (
        client.get("/api/status", headers={"Host": "[::1]:80", "Origin": "http://[::1]:80"}).status_code
        == 200
    )
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_token_guards_the_whole_api(bench):
    from fastapi.testclient import TestClient

    from ramverk.workbench.app import create_app

    client = TestClient(create_app(bench, token=TOKEN, hosts=["Bench.test"]), base_url="http://bench.test")
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert client.request(method, path, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert client.get("/api/status", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_it_will_not_be_shared_without_a_token(bench, cli, tmp_path, monkeypatch):
    monkeypatch.delenv("RAMVERK_TOKEN", raising=False)
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it tried to listen"))
    for options in (
        ["--host", "0.0.0.0"],
        ["--host", ""],
        ["--allow-host", "bench.test"],
        ["--token", "short"],
    ):
        outcome = cli("serve", "--db", tmp_path / "new.db", *options)
        assert outcome.status == 1
        assert "access token" in outcome.err


def test_an_acknowledged_decision_survives_a_kill(bench, database):
    import httpx2

    command = [sys.executable, "-m", "ramverk", "serve", "--db", database, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[1] for line in server.stderr if (found := re.search(r"is at (\S+)", line)))
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert decide(client, "häst..1", "Animals").status_code == 200
        finally:
            server.kill()
    with Log(database) as log:
        assert [entry.change[1:4] for entry in log.entries()] == [("Animals", "häst..1", "accepted")]
