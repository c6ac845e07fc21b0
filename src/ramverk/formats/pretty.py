"""Parsed sentences for the eye, in colour on a terminal."""

import re

from rich.text import Text

from ramverk.annotation import NOT_ELEMENTS, FrameInstance, Sentence

_ROLE_COLOURS = ("cyan", "green", "yellow", "blue", "red")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
"""They would break the layout, or command the terminal."""


def render(sentence: Sentence) -> Text:
    """The sentence with its targets underlined, then a line for each frame and for each of its roles."""
    page = Text(_plain(sentence.text))
    page.stylize("bold")
    for span in (span for instance in sentence.frames for span in instance.target):
        page.stylize("underline", *span)
    if sentence.given:
        page.append(f"  ({sentence.given} given)", "dim")
    page.append("\n")
    if not sentence.frames:
        page.append("  no frames\n", "dim")
    names = [instance.frame for instance in sentence.frames]
    names += [f"  {role.name}" for instance in sentence.frames for role in instance.roles]
    for instance in sentence.frames:
        _add_instance(page, instance, max(map(len, names)))
    return page


def _add_instance(page: Text, instance: FrameInstance, width: int) -> None:
    page.append(f"  {_plain(instance.frame):{width}}", "bold magenta")
    page.append(_score(instance.score), "dim")
    page.append(_plain(instance.text), "magenta")
    page.append("  (negated)\n" if instance.negated else "\n", "dim")
    for number, role in enumerate(instance.roles):
        colour = "dim" if role.name in NOT_ELEMENTS else _ROLE_COLOURS[number % len(_ROLE_COLOURS)]
        page.append(f"    {_plain(role.name):{width - 2}}", colour)
        page.append(_score(role.score), "dim")
        page.append(f"{_plain(role.text)}\n", colour)


def _score(score: float | None) -> str:
    return "  " if score is None else f"  {score:.2f}  "


def _plain(text: str) -> str:
    return _CONTROLS.sub(" ", text)
