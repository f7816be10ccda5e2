"""The exact Rademacher complexity of N vectors of signs, against Massart's bound (the toolbox)."""

import itertools

import numpy as np

from lecturelib import live, plots

POINTS = 10
SIGNS = np.array(list(itertools.product([1, -1], repeat=POINTS)))
SIZES = 2 ** np.arange(POINTS + 1)


# What to change: the order in which vectors join the class. As SIGNS lists them, the first 2ᵏ
# differ only in their last k entries.
def vectors(alike: bool) -> np.ndarray:
    return SIGNS if alike else np.random.default_rng(0).permutation(SIGNS)


def measure(alike: bool) -> live.Found:
    agreement = vectors(alike) @ SIGNS.T.astype(float)  # a row for each vector, a column for each ε
    best = np.maximum.accumulate(agreement)[SIZES - 1]
    return live.Found(  # for each N of SIZES
        rademacher=best.mean(axis=1) / POINTS,  # of the first N vectors, over all the signs ε
        massart=np.sqrt(2 * np.log(SIZES) / POINTS),  # √(2 ln N / m)
    )


LOOKS: dict[str, dict] = {
    "Massart's bound": {"color": plots.COLOURS["other"], "ls": "--"},
    "the exact complexity": {"color": plots.COLOURS["true"]},
}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(0, 1.25), ylabel="Rademacher complexity")
    plots.log_axis(ax, "x", 1, SIZES[-1], "number of vectors N")
    plots.line_at_one(ax)
    plots.legend(ax, LOOKS)
    return ax


def draw(ax: plots.Axes, found: live.Found, N: int) -> str:
    at = SIZES.tolist().index(N)
    for curve, look in zip((found.massart, found.rademacher), LOOKS.values(), strict=True):
        ax.plot(SIZES, curve, marker="o", markevery=[at], clip_on=False, **look)
    plots.cursor(ax, N)
    return (
        f"With N = {N:,} on {POINTS} points, the complexity is {found.rademacher[at]:.2f} and "
        f"Massart's bound is {found.massart[at]:.2f}."
    )


def luckiest() -> live.Demo:
    """The complexity of N vectors grows only like the square root of ln N."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The complexity of N random vectors of signs grows slowly with N, a little below "
        "Massart's bound.",
        shows={"alike": True},
        N=live.Slider("number of vectors, N", SIZES, 16),
        alike=live.Toggle("vectors nearly alike"),
    )
