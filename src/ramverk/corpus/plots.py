"""Answers as charts."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from ramverk.corpus.answers import Answer
from ramverk.errors import InputError, needs_extra
from ramverk.files import replacing

with needs_extra("corpus"):
    import matplotlib
    from matplotlib.figure import Figure

_MOST_BARS = 40
_MOST_FRAMES = 6
_MOST_GROUPS_AS_BARS = 6
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
"""Okabe and Ito's, which the colour-blind can tell apart."""
_STYLE: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
_RATE = "per million words"


@matplotlib.rc_context(_STYLE)
def counts(answer: Answer) -> Figure:
    """Rates of the commonest frames: as bars for a few groups, and as lines for many, such as years."""
    rates: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for *group, frame, _, _, rate in answer.rows:
        rates[", ".join(group)][frame] = rate
    frames = list(next(iter(rates.values()), ()))
    if len(rates) <= _MOST_GROUPS_AS_BARS:
        shown = frames[: max(_MOST_FRAMES, _MOST_BARS // max(1, len(rates)))]
        series = {group: [own[frame] for frame in shown] for group, own in rates.items()}
        return _bars(shown, series, _RATE, _first(len(shown), len(frames), "frames"))
    figure = Figure((9, 4.5), layout="constrained")
    axes = figure.subplots()
    for frame, colour in zip(frames, _COLOURS, strict=False):
        axes.plot([own[frame] for own in rates.values()], marker="o", color=colour, label=frame)
    ticks = range(0, len(rates), -(-len(rates) // _MOST_BARS))
    axes.set_xticks(ticks, [_short(group) for group in list(rates)[:: ticks.step]], rotation=45, ha="right")
    title = _first(_MOST_FRAMES, len(frames), "frames")
    axes.set(xlabel=", ".join(answer.columns[:-4]), ylabel=_RATE, ylim=(0, None), title=title)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


@matplotlib.rc_context(_STYLE)
def fillers(answer: Answer) -> Figure:
    rows = answer.rows[:_MOST_BARS]
    labels, title = [" → ".join(row[:-3]) for row in rows], " → ".join(answer.columns[:-3])
    return _bars(labels, {"": [row[-3] for row in rows]}, "count", title)


@matplotlib.rc_context(_STYLE)
def comparison(answer: Answer, names: tuple[str, str] = ("A", "B")) -> Figure:
    """The effect sizes of the frames with the highest log-likelihood, which stands beside each bar."""
    rows = sorted(list(answer)[:_MOST_BARS], key=lambda row: -row["log_ratio"])
    figure, axes = _rows([row["frame"] for row in rows], 1)
    for name, colour, sign in zip(names, _COLOURS, (1, -1), strict=False):
        own = {place: row for place, row in enumerate(rows) if (row["log_ratio"] >= 0) == (sign > 0)}
        if own:
            ratios = [row["log_ratio"] for row in own.values()]
            bars = axes.barh(list(own), ratios, color=colour, label=f"commoner in {_short(name)}")
            axes.bar_label(bars, [f"{row['log_likelihood']:.0f}" for row in own.values()], padding=3, size=8)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.margins(x=0.08)
    axes.set_xlabel("log ratio (1 is twice as common), with the log-likelihood at each bar")
    if rows:
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure


def save(figure: Figure, path: Path) -> None:
    format = path.suffix[1:].lower()
    if format not in ("png", "svg", "pdf"):
        raise InputError.at(path, None, "a plot's name must end in .png, .svg or .pdf.")
    with replacing(path) as draft, matplotlib.rc_context(_STYLE):
        figure.savefig(draft, format=format, dpi=130)


def _bars(labels: list[str], series: dict[str, list[float]], unit: str, title: str) -> Figure:
    figure, axes = _rows(labels, len(series))
    height = 0.8 / max(1, len(series))
    for number, (name, values) in enumerate(series.items()):
        places = [place - 0.4 + (number + 0.5) * height for place in range(len(labels))]
        axes.barh(places, values, height, color=_COLOURS[number], label=_short(name) or "(none)")
    axes.set(xlabel=unit, title=title)
    if len(series) > 1:
        figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _rows(labels: list[str], bars_a_row: int) -> tuple[Figure, Any]:
    figure = Figure((8, 1.6 + len(labels) * (0.15 + 0.1 * bars_a_row)), layout="constrained")
    axes = figure.subplots()
    axes.set_yticks(range(len(labels)), list(map(_short, labels)))
    axes.set_ylim(max(1, len(labels)) - 0.4, -0.6)
    return figure, axes


def _short(label: str) -> str:
    label = " ".join(label.split())
    return label if len(label) <= 45 else f"{label[:22]}…{label[-22:]}"


def _first(shown: int, total: int, what: str) -> str:
    return f"The {shown} commonest {what}" if shown < total else ""
