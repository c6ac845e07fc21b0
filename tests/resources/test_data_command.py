import gzip
import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import ramverk
from ramverk.resources.catalogue import SALDO, SWEFN

NEW = b'<Lexicon><LexicalEntry><Sense id="swefn--New"/></LexicalEntry></Lexicon>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, length = self.server.answer
        self.send_response(status)
        if length:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def fetch(cli, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def run(*answer):
            server.answer = answer
            return cli("data", "fetch", "swefn", "--mirror", f"http://127.0.0.1:{server.server_port}")

        yield run
        server.shutdown()


def test_a_download_is_installed_with_its_checksum(fetch, cli):
    assert "ramverk data fetch swefn" in cli("data", "list").out
    assert fetch(200, NEW, len(NEW))[:2] == (0, "")
    assert "New" in ramverk.swefn()
    listed = cli("data", "list").out
    assert hashlib.sha256(NEW).hexdigest() in listed and "from http://127.0.0.1" in listed
    assert "changed since" not in listed
    SWEFN.path().write_bytes(NEW + b"\n")
    assert "changed since" in cli("data", "list").out


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, NEW[:30], len(NEW)), "was cut after 30"),
        ((200, NEW[:-5], None), "swefn.xml, line 1: is not well-formed"),
        ((200, b"<!DOCTYPE html><p>Log in", None), "a web page"),
        ((200, b"<Lexicon/>", None), "is not swefn.xml"),
        ((200, NEW, 10**12), "larger than"),
        ((503, b"", None), "answered 503"),
    ],
)
def test_a_bad_download_leaves_the_old_file_whole(mini_data, fetch, answer, cause):
    old = SWEFN.path().read_bytes()
    outcome = fetch(*answer)
    assert outcome.status == 1 and cause in outcome.err and "ramverk data add" in outcome.err
    assert [path.read_bytes() for path in (mini_data / "swefn").iterdir()] == [old]


def test_no_network(cli, monkeypatch):
    def unreachable(*arguments, **options):
        raise OSError("Network is unreachable")

    monkeypatch.setattr("socket.create_connection", unreachable)
    outcome = cli("data", "fetch", "saldo", "--mirror", "http://127.0.0.1")
    assert outcome.status == 1 and "cannot be reached" in outcome.err
    assert SALDO.path() is None


def test_add_tells_files_by_content_and_keeps_the_users_own(mini_data, cli, write):
    old = SALDO.path().read_bytes()
    first_row = old.splitlines(keepends=True)[0]
    assert cli("data", "add", write("a.gz", gzip.compress(first_row)), write("b", NEW)).status == 0
    assert (SALDO.path().name, len(ramverk.saldo())) == ("saldo.tsv.gz", 2)
    assert cli("data", "add", write("c", old), mini_data / "saldo/saldom.tsv").status == 0
    assert len(ramverk.saldo()) > 2
    assert [path.read_bytes() for path in mini_data.glob("saldo/kept-*")] == [old]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"hej", "is not SALDO"),
        ("swefn-2-0.tsv.zip", b"PK", "SweFN 2.0"),
        ("a.xml", NEW[:-3], "a.xml, line 1"),
    ],
)
def test_add_refuses_what_it_cannot_read(cli, write, name, content, cause):
    outcome = cli("data", "add", write(name, content))
    assert outcome.status == 1 and cause in outcome.err
    assert SWEFN.path() is None


def test_a_read_only_data_folder(cli, write, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert "Set RAMVERK_DATA" in cli("data", "add", write("a.xml", NEW)).err


def test_check_lists_every_flaw(cli, write):
    path = write("a.xml", NEW.replace(b"<Lexicon>", b"<Lexicon>" + b"<LexicalEntry/>\n" * 12))
    assert cli("data", "check", path).err.count("skipped") == 12
    assert "2 more flaws" in cli("data", "add", path).err
