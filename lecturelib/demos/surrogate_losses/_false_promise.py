"""A bound from a loss that does not dominate, under the error that it should bound (chapter 2).

What to change is in the cell that calls it, which makes the distribution and the promises.
"""

from functools import partial

import numpy as np

from lecturelib import angles, bounds, distributions, live, plots


def measure(slab: distributions.Slab, degrees: np.ndarray, promises: np.ndarray) -> list[float]:
    """The angle at which the "bound" is least, its value there, and the true error."""
    i = np.argmin(promises)
    return [degrees[i], promises[i], slab.risk(angles.unit(degrees[i]))]


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(0, 1), ylabel="error")
    plots.angle_axis(ax)
    plots.legend(ax, {"true error": "true", "“bound”": "other"})
    return ax


def draw(truth: tuple, promised: tuple, ax: plots.Axes, found: list[float]) -> str:
    angle, promise, error = found
    ax.plot(*truth, color=plots.COLOURS["true"])
    ax.plot(*promised, color=plots.COLOURS["other"])
    ax.plot([angle, angle], [promise, error], "o:", color=plots.COLOURS["muted"])
    least = bounds.rounded_up(promise)
    return f"Where the “bound” is least, it is {least} and the true error is {error:.3f}."


def false_promise(slab: distributions.Slab, degrees: np.ndarray, promises: np.ndarray) -> live.Demo:
    """A loss that does not dominate gives a "bound" below the true error.

    `promises` has its value at each of the angles `degrees`, for a sample of `slab`.
    """
    return live.Demo(
        partial(draw, angles.true_errors(slab), (degrees, promises)),
        setup=setup,
        measure=partial(measure, slab, degrees, promises),
        alt="A bound built on a loss that does not dominate lies far below the true error at "
        "every angle of w, and is least at an angle where the true error is not.",
    )
