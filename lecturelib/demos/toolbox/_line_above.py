"""Markov's inequality for a die: a straight line lies above a step (the toolbox)."""

import numpy as np

from lecturelib import live, plots

# What to change: equally likely values from 0 to 7, and a level of at least 4.
VALUES, LEVEL = np.arange(1, 7), 5


def measure() -> np.ndarray:
    """At each value z, the height of the step and that of the line z/a."""
    return np.array([VALUES >= LEVEL, VALUES / LEVEL])


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(0, 7), ylim=(-0.08, 1.5))
    ax.set(xlabel="the die's score z", ylabel="height")
    plots.legend(ax, {f"the line z/{LEVEL}": "other", f"1 if z ≥ {LEVEL}, else 0": "true"})
    return ax


def draw(ax: plots.Axes, found: np.ndarray) -> str:
    step, line = found
    black, purple = plots.COLOURS["true"], plots.COLOURS["other"]
    ax.vlines(VALUES, step, line, color=plots.COLOURS["faint"])
    ax.plot([0, LEVEL, 7], [0, 1, 1], color=black, drawstyle="steps-post")
    ax.plot([0, 7], [0, 7 / LEVEL], color=purple)
    ax.plot(VALUES, step, "s", color=black, ms=9)
    ax.plot(VALUES, line, "o", color=purple)
    return (
        f"The squares have mean height Pr(Z ≥ {LEVEL}) = {step.mean():.2f}, and the dots "
        f"have mean height E Z/{LEVEL} = {line.mean():.2f}."
    )


def line_above() -> live.Demo:
    """Markov's inequality compares a step with a straight line above it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A line through the origin lies above a step and touches its corner, so its mean "
        "height is at least the step's.",
    )
