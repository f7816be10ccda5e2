"""Panels that several chapters share: bars, bounds term by term, and scores."""

from collections.abc import Sequence
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike

from lecturelib._checks import Array
from lecturelib.bounds import Bound
from lecturelib.plots._axes import label, legend
from lecturelib.plots._plane import plane, points
from lecturelib.plots._style import COLOURS, colour_of

Panels = tuple[Axes, Axes]  # what most demos' `setup` returns


def plane_and_panel(fig: Figure, ratio: float = 1.25) -> Panels:
    """The unit disc's plane on the left, and empty Axes `ratio` times as wide on the right."""
    left, right = fig.subplots(1, 2, width_ratios=[1, ratio])
    plane(left)
    return left, right


def bar_rows(ax: Axes, rows: list[str], right: float) -> None:
    """Make room for horizontal bars. The first is row 0, at the top."""
    ax.set(xlim=(0, right), ylim=(len(rows) - 0.4, -0.6))
    ax.set_yticks(range(len(rows)), rows)
    ax.tick_params(axis="y", length=0, labelsize=11.5)


def bar(ax: Axes, row: float, value: SupportsFloat, colour: str) -> None:
    """A plain horizontal bar with its value, to go beside `bound_bar`. A Bound rounds up."""
    ax.add_artist(Rectangle((0, row - 0.3), float(value), 0.6, fc=colour_of(colour), lw=0))
    label(ax, float(value) + 0.015 * ax.get_xlim()[1], row, f"{value:.3f}", bbox=None)


def score_axes(ax: Axes) -> None:
    """Axes for the scores of a slab's points against x₁, with lines at 0 and ±1."""
    ax.set(xlim=(-1.05, 1.05), ylim=(-3.5, 3.5), xticks=[-1, 0, 1], ylabel="score w·x")
    ax.set_xlabel("x₁, the only feature that matters")
    for level, style in ((-1, "--"), (0, "-"), (1, "--")):
        ax.axhline(level, color=COLOURS["boundary"], lw=1.1, ls=style)
    legend(ax, {"label +1": "positive", "label −1": "negative"}, columns=2)


def scores(ax: Axes, x1: Array, values: Array, y: Array) -> str:
    """Draw points on `score_axes`, and return what a caption must say of those that do not fit."""
    shown = values.clip(-3.4, 3.4)
    points(ax, np.column_stack([x1, shown]), y)
    return " Scores off the scale are drawn at its edge." if (shown != values).any() else ""


def cursor(ax: Axes, x: float) -> None:
    """A vertical line at a slider's value, with a pointer that shows when it lies on the axis."""
    look: dict[str, Any] = {"color": COLOURS["muted"], "lw": 1.5, "zorder": 2.6, "clip_on": False}
    look |= {"marker": "v", "markevery": [1], "ms": 6}
    ax.add_artist(Line2D([x, x], [0, 1], transform=ax.get_xaxis_transform(), **look))


def verdict(bound: Bound) -> str:
    """Words to follow a bound's value in a caption."""
    return ", which says nothing" if float(bound) >= 1 else ""


def angle_axis(ax: Axes) -> None:
    """Make the x axis the angle of w, all round the circle."""
    ax.set(xlim=(-180, 180), xticks=range(-180, 181, 90), xlabel="angle of w, in degrees")


def line_at_one(ax: Axes, which: str = "y") -> None:
    """A dotted line at error 1, on the "x" or the "y" axis. A bound beyond it says nothing."""
    draw = ax.axhline if which == "y" else ax.axvline
    draw(1, color=COLOURS["muted"], lw=1.2, ls=":", zorder=2.5)


def bound_bar(ax: Axes, row: float, bound: Bound, *, valid: bool = True) -> None:
    """A horizontal bar at height `row`, with its total. It is grey unless the bound is `valid`."""
    right, start = float(ax.get_xlim()[1]), 0.0
    for name, value in bound.terms.items():
        width = min(value, right - start)
        face = COLOURS[name if valid else "faint"]
        if width > 0:
            ax.add_artist(Rectangle((start, row - 0.3), width, 0.6, fc=face, lw=0))
        start += width
    total = float(bound)
    text = "∞" if total == np.inf else format(bound, ".2f" if total < 100 else ",.0f")
    inside = (1 - total / right) * ax.bbox.width < 0.33 * ax.figure.dpi  # no room beside the bar
    x, side = (start - 0.015 * right, "right") if inside else (start + 0.015 * right, "left")
    label(ax, x, row, text + " →" * (total > right), "boundary" if valid else "muted", ha=side)


def bound_stack(ax: Axes, x: ArrayLike, bounds: Sequence[Bound]) -> None:
    """One bound for each x, as bands stacked from the bottom of the Axes."""
    x = np.asarray(x, dtype=float)
    bottom, top = ax.get_ylim()
    below, total = np.full(len(x), bottom), np.zeros(len(x))
    for name in bounds[0].terms:
        total = total + [bound.terms[name] for bound in bounds]
        above = np.clip(total, bottom, 1000 * top)  # An infinite term leaves the picture.
        outline = np.column_stack([np.r_[x, x[::-1]], np.r_[above, below[::-1]]])
        ax.add_artist(Polygon(outline, fc=COLOURS[name], lw=0, zorder=1))
        below = above
