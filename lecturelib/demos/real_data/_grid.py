"""Cross-validation errors over a grid of costs and bandwidths (chapter 11)."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from lecturelib import live, plots

Errors = Mapping[tuple[float, float], float]  # for each (cost, bandwidth)


def measure(errors: Errors, costs: list[float], widths: list[float]) -> np.ndarray:
    """The errors, with a row for each cost and a column for each bandwidth."""
    return np.array([[errors[cost, width] for width in widths] for cost in costs])


def setup(costs: list[float], widths: list[float], fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlabel="bandwidth ℓ", ylabel="cost")
    ax.set_xticks(range(len(widths)), [f"{width:g}" for width in widths])
    ax.set_yticks(range(len(costs)), [f"{cost:g}" for cost in costs])
    ax.set(xlim=(-0.5, len(widths) - 0.5), ylim=(-0.5, len(costs) - 0.5))
    return ax


def draw(ax: plots.Axes, errors: np.ndarray) -> str:
    edges = (np.arange(side + 1) - 0.5 for side in errors.T.shape)
    ax.pcolormesh(*edges, np.sqrt(errors), cmap="Greys", vmin=0, vmax=1.2, ec="white")
    for (i, j), error in np.ndenumerate(errors):
        colour = "white" if error > 0.45 else "boundary"
        plots.label(ax, j, i, f"{error:.2f}", colour, ha="center", fontsize=13, bbox=None)
    return f"Cross-validation error, darker where it is worse. The least is {errors.min():.2f}."


def grid(errors: Errors) -> live.Demo:
    """A table of `errors[cost, bandwidth]`, shaded by size."""
    costs, widths = (sorted(set(values)) for values in zip(*errors, strict=True))
    return live.Demo(
        draw,
        setup=partial(setup, costs, widths),
        measure=partial(measure, errors, costs, widths),
        alt="A grid of errors, with the bandwidth across and the cost upwards. They are low in a "
        "broad valley, and high at narrow bandwidths and at wide ones with a small cost.",
    )
