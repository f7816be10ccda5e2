"""Points and linear classifiers in the plane."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lecturelib import _checks
from lecturelib._checks import Array
from lecturelib.plots._axes import label, message
from lecturelib.plots._style import COLOURS, classes, colour_of

MOST_POINTS = 500
_AROUND: dict[str, Any] = {"ls": "", "mfc": "none", "mew": 1.4, "color": COLOURS["boundary"]}
RING = _AROUND | {"marker": "o", "ms": 10}  # `rings`, for a legend
# What each mark on a point means, in every chapter, as the arguments of a Line2D or a legend.
MARKS: dict[str, dict[str, Any]] = {
    "mistake": _AROUND | {"marker": "x", "ms": 10},
    # The one point that the reader or an algorithm is working on
    "chosen": _AROUND | {"marker": "s", "ms": 14, "mew": 2, "color": COLOURS["other"]},
    # The points that a bound counts, where they are not the support vectors
    "counted": _AROUND | {"marker": "D", "ms": 11},
}


def plane(
    ax: Axes, xlim: tuple[float, float] = (-1.15, 1.15), ylim: tuple[float, float] | None = None
) -> None:
    """Equal axes x₁ and x₂ with fixed limits, so that distances look as they are."""
    ax.set(xlim=xlim, ylim=ylim or xlim, aspect="equal", xlabel="x₁", ylabel="x₂")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.spines[:].set_visible(True)


def points(ax: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """Blue discs for +1 and orange triangles for −1: the first 500, with a note of any more."""
    X, y = _planar(X, y)
    if len(X) > MOST_POINTS:
        note = f"{MOST_POINTS} of {len(X):,}"
        label(ax, 0.99, 0.01, note, "muted", transform=ax.transAxes, ha="right", va="bottom")
        X, y = X[:MOST_POINTS], y[:MOST_POINTS]
    size = np.clip(10.5 - 2.2 * np.log10(max(len(X), 1)), 4.5, 8)
    for members, look in classes(y, size):
        _add(ax, X[members], mec="white", mew=0.5, zorder=4, **look)


def rings(ax: Axes, X: ArrayLike, colour: str = "boundary") -> None:
    """A ring around each point: the mark of a support vector."""
    X = np.asarray(X)[:MOST_POINTS]
    _add(ax, X, ls="", marker="o", ms=12, mfc="none", mec=colour_of(colour), mew=1.2, zorder=5)


def mark(ax: Axes, X: ArrayLike, meaning: str) -> None:
    """A cross on each "mistake", a square round a "chosen" point, a diamond round a "counted"."""
    if meaning not in MARKS:
        raise ValueError(f"meaning must be one of {', '.join(MARKS)}, not {meaning!r}")
    _add(ax, np.asarray(X)[:MOST_POINTS], zorder=5, **MARKS[meaning])


def boundary(
    ax: Axes,
    w: ArrayLike,
    b: float = 0.0,
    *,
    colour: str = "boundary",
    margins: bool = True,
    shade: bool = True,
) -> None:
    """The line w·x + b = 0, with dashes where w·x + b = ±1 and a tint of each class beyond them.

    Without `margins`, the tints meet at the line. When w = 0 a message says so.
    """
    w = _checks.vector("w", w, 2)
    norm = float(np.hypot(*w))
    if not norm:
        message(ax, "w = 0: there is no boundary")
        return
    normal, along = w / norm, np.array([-w[1], w[0]]) / norm
    centre = np.array([np.mean(ax.get_xlim()), np.mean(ax.get_ylim())])
    far = np.ptp(ax.get_xlim()) + np.ptp(ax.get_ylim())

    def line(level: float) -> Array:  # A line that is out of sight is kept just out of sight.
        foot = centre + normal * np.clip((level - b - w @ centre) / norm, -far, far)
        return np.array([foot - far * along, foot + far * along])

    for side, name in ((1, "positive"), (-1, "negative")):
        edge = line(side if margins else 0)
        if shade:
            corners = np.vstack([edge, edge[::-1] + 2 * side * far * normal])
            ax.add_artist(Polygon(corners, fc=COLOURS[name], alpha=0.09, lw=0, zorder=0.5))
        if margins:
            _add(ax, edge, color=colour_of(colour), lw=1.1, ls="--", zorder=3)
    _add(ax, line(0), color=colour_of(colour), zorder=3)


def curves(ax: Axes, ticks: Array, scores: Array) -> None:
    """`boundary` for any predictor, from its scores on the grid ticks × ticks, a row to each x₂."""
    # `Axes.contour` is too slow to follow a slider.
    contours: Any = contour_generator(
        ticks, ticks, scores, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
    )
    for edge, opacity in ((0, 0.05), (1, 0.09)):
        for name, levels in (("positive", (edge, np.inf)), ("negative", (-np.inf, -edge))):
            (corners,), (codes,) = contours.filled(*levels)
            if corners is not None:
                tint = PathPatch(Path(corners, codes), fc=COLOURS[name], alpha=opacity, lw=0)
                ax.add_artist(tint).set_zorder(0.5)
    for level in (-1, 0, 1):
        ((line,),) = contours.lines(level)
        if line is not None:
            look: dict[str, Any] = {"lw": 1.1, "ls": "--"} if level else {}
            ax.plot(*line.T, color=COLOURS["boundary"], zorder=3, **look)


def slacks(ax: Axes, X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float = 0.0) -> None:
    """A segment from each point that violates its margin to that margin. Its length is ξ/‖w‖."""
    X, y = (part[:MOST_POINTS] for part in _planar(X, y))
    w = _checks.array("w", w)
    if not w @ w:
        return
    xi = 1 - y * (X @ w + b)
    start = X[xi > 0]
    end = start + np.outer((y * xi)[xi > 0], w / (w @ w))
    breaks = np.full_like(start, np.nan, dtype=float)  # One broken line draws faster than many.
    path = np.stack([start, end, breaks], axis=1).reshape(-1, 2)
    _add(ax, path, color=COLOURS["train"], lw=1.4 if len(start) < 60 else 0.6, zorder=2)


def _planar(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    if not np.size(X):  # An empty selection of points is nothing to draw, and no mistake.
        return np.empty((0, 2)), np.empty(0)
    return _checks.sample(X, y, d=2)


def _add(ax: Axes, X: Array, **look: object) -> None:
    ax.add_artist(Line2D(X[:, 0], X[:, 1], **look))  # type: ignore[arg-type]
