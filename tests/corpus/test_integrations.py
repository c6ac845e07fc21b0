import os
import shutil
import subprocess

import pytest
from lxml import etree

import ramverk
from ramverk.formats.corpus import lay_out

SPARV = os.environ.get("RAMVERK_TEST_SPARV") or shutil.which("sparv")
"""The `sparv` of an environment that has ramverk too. Sparv's pins keep it out of ours."""
# The source has its own sentences and tokens, since Sparv would download a model to find them.
SPARV_CONFIG = """
metadata: {id: test, language: swe}
import: {importer: "xml_import:parse", text_annotation: text}
xml_import: {elements: [text, sentence, token]}
classes: {sentence: sentence, token: token}
export:
  annotations: [<sentence>, <token:ref>, "<token>:ramverk_sparv.frames", "<token>:ramverk_sparv.roles",
                "<text>:ramverk_sparv.parser"]
"""


def test_spacy_finds_the_component_and_keeps_its_tokens(stand_in):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.blank("sv")
    nlp.add_pipe("ramverk")
    words = ["Hej", ".", "\n\n", "😀", "Nya", "EU", "-", "drabbade", "oss"]
    doc, empty = nlp.pipe([Doc(nlp.vocab, words), ""])
    assert [token.text for token in doc] == words and not empty._.frames
    (found,) = Doc(nlp.vocab).from_bytes(doc.to_bytes())._.frames
    assert doc.text[slice(*found.target[0])] == found.text == "drabbade"
    assert [(span.label_, span.text, span.id_) for span in doc.spans["roles"]] == [
        ("Agent", "EU -", "0"),
        ("Victim", "oss", "0"),
    ]


@pytest.mark.skipif(not SPARV, reason="RAMVERK_TEST_SPARV is not set")
def test_real_sparv_writes_what_the_parser_finds(write, tmp_path):
    lines = ["Polisen grep två män i går .", "Hon köpte en bil av grannen ."]
    marked = "\n".join(
        f"<sentence><token>{line.replace(' ', '</token> <token>')}</token></sentence>" for line in lines
    )
    write("corpus/source/a.xml", f"<text>{marked}</text>")
    write("corpus/config.yaml", SPARV_CONFIG)
    folders = {name: str(tmp_path / name) for name in ("SPARV_DATADIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
    for command in (["setup", "--dir", folders["SPARV_DATADIR"]], ["run"]):
        done = subprocess.run(
            [SPARV, *command], cwd="corpus", env=os.environ | folders, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    export = etree.parse(next(tmp_path.glob("corpus/export/*/a_export.xml")))
    parsed = ramverk.load().parse_sentences(
        [ramverk.Sentence(*lay_out(line.split(), " " * 7)) for line in lines]
    )
    assert export.getroot().get("parser") == parsed[0].parser
    assert any(found.roles for sentence in parsed for found in sentence.frames)
    for sentence, node in zip(parsed, export.iter("sentence"), strict=True):
        for found in sentence.frames:
            target = node[sentence.token_indices(found.target)[0]]
            assert f"|{found.frame}:{target.get('ref')}|" in target.get("frames")
            for role in found.roles:
                filler = node[sentence.token_indices(role.spans)[0]]
                assert f"|{found.frame}.{role.name}:{target.get('ref')}|" in filler.get("roles")
