import pytest

from ramverk.errors import InputError
from ramverk.formats import berkeley
from ramverk.resources import installed

NS = 'xmlns="http://framenet.icsi.berkeley.edu"'
SENTENCE = """<sentence ID="7"><text>She gave it up</text>
<annotationSet status="UNANN"><layer name="Target"><label start="0" end="2"/></layer></annotationSet>
<annotationSet {}><layer name="Target"><label start="12" end="13"/><label start="4" end="7"/></layer>
<layer name="FE" rank="1"><label name="Agent" start="0" end="2"/><label name="Cause" itype="INI"/></layer>
<layer name="FE" rank="2"><label name="Theme" start="0" end="2"/></layer></annotationSet></sentence>"""


@pytest.fixture
def release(write, tmp_path):
    write(
        "fndata-1.7/frame/Quit.xml",
        f'<frame {NS} name="Quit"><definition>&lt;b&gt;To stop.&lt;/b&gt;&lt;ex&gt;x</definition>'
        '<FE name="Agent" coreType="Core"/><FE name="Cause" coreType="Peripheral"/>'
        '<lexUnit name="give up (hope).v" POS="V"/></frame>',
    )
    write("fndata-1.7/frame/Broken.xml", "<frame")
    write(
        "fndata-1.7/frRelation.xml",
        f'<r {NS}><frameRelationType name="Using"><frameRelation subFrameName="Quit" superFrameName="Act"/>'
        "</frameRelationType></r>",
    )
    write("fndata-1.7/fulltext/a.xml", f"<doc {NS}>" + SENTENCE.format('frameName="Quit"') + "</doc>")
    write("fndata-1.7/lu/lu1.xml", f'<lexUnit {NS} frame="Quit">{SENTENCE.format("")}</lexUnit>')
    return tmp_path


def test_frames_and_units(release, caplog):
    for _ in ("read", "cached"):
        framenet = installed.read_framenet(release)
        [frame], [unit] = framenet.frames(), framenet.units()
        assert (frame.definition, frame.relations[0].parent) == ("To stop.", "Act")
        assert [element.core for element in frame.elements] == [True, False]
        assert (unit.word, unit.pos) == ("give up", "vb")
    assert caplog.text.count("Broken.xml") == 1


@pytest.mark.parametrize("read", [berkeley.read_documents, berkeley.read_exemplars])
def test_inclusive_offsets_null_instantiations_and_ranks(release, read):
    [sentence] = read(release)
    [found] = sentence.frames
    assert (found.frame, found.text) == ("Quit", "gave up")
    assert [(role.name, role.text) for role in found.roles] == [("Agent", "She"), ("Cause", "")]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a Berkeley"):
        installed.read_framenet(tmp_path)
