"""Between offsets in a sentence and offsets in its document."""

from collections.abc import Iterable
from dataclasses import replace

from ramverk.annotation import FrameInstance, Span


def moved(instance: FrameInstance, distance: int) -> FrameInstance:
    def shifted(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(Span(start + distance, end + distance) for start, end in spans)

    roles = [replace(role, spans=shifted(role.spans)) for role in instance.roles]
    return replace(instance, target=shifted(instance.target), roles=roles)
