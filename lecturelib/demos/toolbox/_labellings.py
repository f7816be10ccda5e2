"""Every labelling that intervals give to points on a line (the toolbox)."""

import itertools

import numpy as np

from lecturelib import live, plots

D = 2  # the VC dimension of the class


# What to change: the class, as its labellings of the points 0, …, m − 1. Change D to match.
def label(m: int) -> np.ndarray:
    x, cuts = np.arange(m), itertools.combinations_with_replacement(range(m + 1), 2)
    return np.unique([np.where((low <= x) & (x < high), 1, -1) for low, high in cuts], axis=0)


def measure(m: int) -> live.Found:
    return live.Found(
        rows=label(m),  # the labellings of m points
        sauer=(np.e * m / D) ** D,  # (em/d)ᵈ
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    ax.set(xlabel="one column for each labelling", ylabel="the m points, in order")
    plots.legend(ax, {"label +1": "positive", "label −1": "negative"}, columns=2)
    return ax


def draw(ax: plots.Axes, found: live.Found, m: int) -> str:
    count = len(found.rows)
    across, up = (np.indices(found.rows.shape).reshape(2, -1) + 0.5) / [[count], [m]]
    size = min(12, 380 / count)
    ax.vlines(across[::m], up[0], up[-1], color=plots.COLOURS["faint"], lw=0.8, zorder=1)
    for row, x, y in zip(found.rows, across.reshape(-1, m), up.reshape(-1, m), strict=True):
        ax.plot(x, np.where(row > 0, y, np.nan), color=plots.COLOURS["positive"], lw=size * 0.5)
    for members, look in plots.classes(found.rows.ravel(), size):
        ax.plot(across[members], up[members], mew=0, **look)
    return (
        f"Intervals give {count} of the {2**m:,} labellings of {m} points. "
        f"Sauer's (em/d)ᵈ is {found.sauer:.0f}."
    )


def labellings() -> live.Demo:
    """Beyond the VC dimension, the number of labellings grows only like a power of m."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="All the labellings that intervals give to points on a line, one to a column: in each, "
        "the points labelled +1 form a single run.",
        shows={"m": 10},
        m=live.Slider("m  sample size", range(2, 11), 5),
    )
