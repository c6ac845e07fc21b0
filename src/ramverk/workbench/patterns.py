"""The patterns of roles that a word takes."""

from ramverk.annotation import FrameInstance, Sentence
from ramverk.formats.examples import TARGET

_PREPOSITIONS = frozenset(
    "av bakom bland efter enligt framför från för före genom hos i inför inom kring med mellan mot om "  # noqa: SIM905
    "på runt till under ur utan vid åt över att som".split()
)


def pattern(sentence: Sentence, instance: FrameInstance) -> tuple[str, ...]:
    """The target and the roles in order, each with its preposition. Unexpressed roles come last, in brackets.

    >>> from ramverk.annotation import Role, Span
    >>> roles = [Role("Authorities", (Span(10, 20),)), Role("Suspect", (Span(0, 3),)), Role("Charges", ())]
    >>> sentence = Sentence("Han greps av polisen.", frames=[FrameInstance("Arrest", (Span(4, 9),), roles)])
    >>> pattern(sentence, sentence.frames[0])
    ('Suspect', 'LU', 'av + Authorities', '(Charges)')
    """
    parts = [(min(instance.target).start, 1, TARGET)]
    for role in instance.roles:
        first, _, rest = role.text.lower().partition(" ")
        label = f"{first} + {role.name}" if rest and first in _PREPOSITIONS else role.name
        parts.append(
            (min(role.spans).start, 0, label) if role.spans else (len(sentence.text), 0, f"({role.name})")
        )
    return tuple(label for *_, label in sorted(parts))
