"""List the frames and elements of Berkeley FrameNet, with the older names that SweFN's examples use.

Usage: build_inventory.py BERKELEY_FOLDER TRAIN.jsonl
"""

import json
import sys
from collections import Counter

from ramverk.annotation import NOT_ELEMENTS
from ramverk.formats import berkeley, jsonl
from ramverk.resources.bundled import FRAMES

folder, train = sys.argv[1:]
frames = berkeley.read_framenet(folder).frames()
core = {frame.name: {element.name: element.core for element in frame.elements} for frame in frames}
votes = Counter((element.name, element.core) for frame in frames for element in frame.elements)
votes["Reason", False] += votes["Explanation", False]  # its present name
used = [
    (instance.frame, role.name)
    for sentence in jsonl.read_sentences(train)
    for instance in sentence.frames
    for role in instance.roles
    if role.name not in NOT_ELEMENTS
]
uses = Counter(name for _, name in used)
for frame, name in used:
    if uses[name] > 1:  # a name used once is a misspelling
        core[frame].setdefault(name, votes[name, True] >= votes[name, False])

lines = [
    f"{json.dumps(frame)}: "
    + json.dumps({"core": [e for e in kinds if kinds[e]], "peripheral": [e for e in kinds if not kinds[e]]})
    for frame, kinds in core.items()
]
FRAMES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
