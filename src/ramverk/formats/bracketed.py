"""Examples as one would type them: a line `# Frame`, then sentences with a `{target}` and `[Role fillers]`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ramverk.annotation import FrameInstance, Role, Sentence, Span
from ramverk.errors import InputError
from ramverk.files import StrPath, read_text
from ramverk.tokens import tokenize

_MARKUP = re.compile(r"(\[\S+ |[\]{}])")
_OPENERS = {"]": "[", "}": "{"}


def read_sentences(path: StrPath) -> Iterator[Sentence]:
    frame = None
    with read_text(path) as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if line.startswith("#"):
                frame = line[1:].strip()
            elif line and frame is None:
                raise InputError.at(path, number, "a line such as '# Arrest' must name the frame first.")
            elif line and frame:
                try:
                    sentence = parse_example(frame, line)
                except InputError as error:
                    raise InputError.at(path, number, str(error)) from error
                sentence.id = f"{Path(path).stem}-{number}"
                yield sentence


def parse_example(frame: str, line: str) -> Sentence:
    """
    >>> instance, = parse_example("Giving_in", "[Capitulator Hon] {gav} inte {upp}.").frames
    >>> instance.text, instance.roles[0].text
    ('gav upp', 'Hon')
    """
    text = ""
    unclosed: list[tuple[str, int]] = []
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    for position, piece in enumerate(_MARKUP.split(line)):
        if position % 2 == 0:
            text += piece
        elif piece not in _OPENERS:
            unclosed.append((piece, len(text)))
        elif unclosed and unclosed[-1][0][0] == _OPENERS[piece] and unclosed[-1][1] < len(text):
            opener, start = unclosed.pop()
            spans[opener[1:].strip()].append(Span(start, len(text)))
        else:
            raise InputError(f"the {piece!r} after {text[-20:]!r} closes nothing.")
    target = spans.pop("", None)
    if unclosed or not target:
        raise InputError("a bracket is not closed." if unclosed else "no {target} is marked.")
    roles = [Role(name, tuple(found)) for name, found in spans.items()]
    return Sentence(text, tokenize(text), [FrameInstance(frame, tuple(target), roles)])
