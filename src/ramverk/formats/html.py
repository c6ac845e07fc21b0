"""Parsed sentences as HTML, for a page of its own or a notebook. It has no script and fetches nothing."""

from html import escape
from itertools import pairwise

from ramverk.annotation import NOT_ELEMENTS, FrameInstance, Sentence, Span

_COLOURS = 5
_CONTEXT = 30
STYLE = """<style>
.ramverk { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 0 auto }
.ramverk section { border-top: 1px solid #8884; padding: .8rem 0; overflow-wrap: anywhere;
  content-visibility: auto; contain-intrinsic-size: auto 16rem }
.ramverk section > p { font: 1.15rem/1.5 Georgia, serif; margin: .1rem 0 .5rem }
.ramverk small { opacity: .7; font-weight: 400 }
.ramverk u { text-decoration: underline 2px #b45fd0; text-underline-offset: .2em }
.ramverk dl { display: grid; grid-template-columns: minmax(7rem, 15rem) minmax(50%, 1fr); gap: .3rem 1rem; margin: 0 }
.ramverk dt { font-weight: 600; font-size: .9rem; float: none; width: auto; padding: 0 }
.ramverk dd { margin: 0; float: none; width: auto; padding: 0 }
.ramverk mark { color: inherit; background: #8883; border-radius: .2em; padding: .1em .15em }
.ramverk mark[data-role]::after { content: attr(data-role); font-size: .7em; font-weight: 600; margin-left: .4em }
.ramverk b { color: #fff; background: #7b2d96; border-radius: .2em; padding: .1em .2em }
.ramverk .r0 { background: #56b4e955 } .ramverk .r1 { background: #e69f0055 } .ramverk .r2 { background: #009e7344 }
.ramverk .r3 { background: #f0e44266 } .ramverk .r4 { background: #d55e0044 }
</style>"""
PAGE_START = f"""<!DOCTYPE html>
<html lang="sv"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<title>Frames and roles</title>
{STYLE}</head>
<body style="margin: 1rem"><main class="ramverk"><h1 lang="en">Frames and roles</h1>
"""
PAGE_END = "</main></body></html>\n"


def render(sentence: Sentence) -> str:
    """The sentence with its targets underlined, then each frame with its roles marked in their context."""
    place = sentence.document if sentence.id is None else sentence.id
    notes = [place, *(f"{name}: {value}" for name, value in sentence.extra.items()), sentence.parser]
    notes.append(sentence.given and f"{sentence.given} given")
    about = " · ".join([str(note) for note in notes if note is not None])
    frames = "".join([_frame(sentence.text, instance) for instance in sentence.frames])
    return (
        f"<section><small>{escape(about)}</small><p>{_underlined(sentence)}</p>"
        f"{f'<dl>{frames}</dl>' if frames else '<small>no frames</small>'}</section>\n"
    )


def _underlined(sentence: Sentence) -> str:
    text, parts, position = sentence.text, [], 0
    for start, end in sorted([span for instance in sentence.frames for span in instance.target]):
        if end > position:
            start = max(start, position)
            parts.append(f"{escape(text[position:start], False)}<u>{escape(text[start:end], False)}</u>")
            position = end
    return "".join(parts) + escape(text[position:], False)


def _frame(text: str, instance: FrameInstance) -> str:
    notes = "" if instance.score is None else f"{instance.score:.2f}"
    notes += " negated" if instance.negated else ""
    return f"<dt>{escape(instance.frame)} <small>{notes}</small></dt><dd>{_marked(text, instance)}</dd>"


def _marked(text: str, instance: FrameInstance) -> str:
    """Spans may overlap, so the text is cut at every edge and each part wrapped in all that covers it."""
    roles = [(span, number, role) for number, role in enumerate(instance.roles) for span in role.spans]
    edges = sorted({edge for span in (*instance.target, *[span for span, _, _ in roles]) for edge in span})
    parts = []
    for start, end in pairwise(edges):
        part = escape(text[start:end], False)
        for span in instance.target:
            if span.start <= start < span.end:
                part = f"<b>{part}</b>"
        for span, number, role in roles:
            if span.start <= start < span.end:
                colour = "" if role.name in NOT_ELEMENTS else f' class="r{number % _COLOURS}"'
                label = f' data-role="{escape(role.name)}"' if end == span.end else ""
                score = "" if role.score is None else f' title="{role.score:.2f}"'
                part = f"<mark{colour}{label}{score}>{part}</mark>"
        parts.append(part)
    before, after = context(text, Span(edges[0], edges[-1]), _CONTEXT)
    return f"<small>{escape(before, False)}</small>{''.join(parts)}<small>{escape(after, False)}</small>"


def context(text: str, span: Span, width: int) -> tuple[str, str]:
    """The whole words within some characters on each side.

    >>> context("Hon gav inte upp i går kväll.", Span(8, 12), 7)
    ('… gav ', ' upp i …')
    """
    before, after = text[max(0, span.start - width) : span.start], text[span.end : span.end + width]
    if span.start > width:
        before = "… " + before.partition(" ")[2]
    if span.end + width < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, after
