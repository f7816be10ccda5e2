"""Two points under all four labellings, and three under one that no line gives (the primer)."""

from typing import Any

import numpy as np

from lecturelib import live, plots

# What to change. Any two points will do, unless they lie on one line through the origin.
PAIR = (0.8, -0.2), (-0.2, 0.8)
LABELLINGS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])


def measure() -> np.ndarray:
    """A row w for each labelling, from two equations in two unknowns: w·u = y₁ and w·v = y₂."""
    return np.linalg.solve(PAIR, LABELLINGS.T).T


def setup(fig: plots.Figure) -> list[plots.Axes]:
    axes: list[plots.Axes] = []
    halves: Any = fig.subfigures(1, 2)
    titles = ["Two points: every labelling", "Three points: not this one"]
    for half, side, title in zip(halves, (2, 1), titles, strict=True):
        half.suptitle(title, fontweight="bold", fontsize="medium")
        axes += list(half.subplots(side, side, squeeze=False).flat)
    for ax in axes:
        plots.plane(ax)
        ax.set(xticks=[], yticks=[], xlabel="", ylabel="")
    return axes


def draw(axes: list[plots.Axes], W: np.ndarray) -> str:
    X = np.array([*PAIR, np.add(*PAIR)])  # u, v and u + v
    for ax, y, w in zip(axes[:4], LABELLINGS, W, strict=True):
        plots.boundary(ax, w, margins=False)
        ax.arrow(0, 0, *(0.35 * w / np.linalg.norm(w)), width=0.035, lw=0, color="black")
        plots.points(ax, X[:2], y)
    corners = np.array([[0, 0], X[0], X[2], X[1], [0, 0]])
    axes[4].plot(*corners.T, color=plots.COLOURS["muted"], lw=1, ls=":")
    axes[4].plot(0, 0, "+", color=plots.COLOURS["boundary"])
    for (x1, x2), name in zip([*X, (0, 0)], ["u", "v", "u + v", "0"], strict=True):
        plots.label(axes[4], x1, x2 + 0.15, name, ha="center")
    plots.points(axes[4], X, [1, 1, -1])
    return "The arrow is w. On the right, if u and v both score at least 0, then so does u + v."


def shattering() -> live.Demo:
    """Lines through the origin shatter two points of the plane, but not three."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Four lines through the origin give two points each of their four labellings, but no "
        "such line labels two points +1 and their sum −1.",
    )
