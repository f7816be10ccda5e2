"""Jensen's inequality for a die: a straight line lies below a convex function (the toolbox)."""

import numpy as np

from lecturelib import live, plots

VALUES, GRID = np.arange(1, 7), np.linspace(0, 7, 141)


# What to change: any convex function with values from −5 to 45 on the die's scores.
def phi(z: np.ndarray) -> np.ndarray:
    return z**2


def measure() -> np.ndarray:
    """On GRID, the line that touches φ at the mean."""
    before, at_mean, after = phi(VALUES.mean() + np.array([-1e-4, 0, 1e-4]))
    return at_mean + (after - before) / 2e-4 * (GRID - VALUES.mean())


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(0, 7), ylim=(-8, 45), xlabel="the die's score z", ylabel="height")
    plots.legend(ax, {"the curve φ(z)": "true", "the line that touches\nit at the mean": "other"})
    return ax


def draw(ax: plots.Axes, tangent: np.ndarray) -> str:
    black, purple = plots.COLOURS["true"], plots.COLOURS["other"]
    line, heights = np.interp(VALUES, GRID, tangent), phi(VALUES)
    ax.vlines(VALUES, line, heights, color=plots.COLOURS["faint"])
    ax.plot(GRID, phi(GRID), color=black)
    ax.plot(GRID, tangent, color=purple)
    ax.plot(VALUES, heights, "s", color=black, ms=9)
    ax.plot(VALUES, line, "o", color=purple)
    plots.cursor(ax, VALUES.mean())
    return (
        f"The squares have mean height E φ(Z) = {heights.mean():.2f}, and the dots have "
        f"mean height φ(E Z) = {line.mean():.2f}."
    )


def line_below() -> live.Demo:
    """Jensen's inequality compares a convex function with a straight line below it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A parabola lies above the line that touches it at the mean, so its mean height is at "
        "least its height at the mean.",
    )
