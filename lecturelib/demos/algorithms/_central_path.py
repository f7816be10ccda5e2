"""An interior-point method follows the central path (chapter 10)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecturelib import distributions, live, losses, plots, sliders

# What to change: the distribution. Any class with sample(m, seed) will do, if its points lie in
# the unit disc.
SOURCE = distributions.Slab(2, 0.2, 0.1)
STEPS = range(1, 31)
FLOOR = 1e-8  # Smaller errors are reported as "under" this.


def measure(solver: Callable, lam: float, m: int) -> live.Found:
    X, y = SOURCE.sample(m, 0)
    W, alpha = live.record(solver(X, y, lam), STEPS, w=(2,), alpha=(m,))
    margins = y * (W @ X.T)
    P = losses.hinge(margins).mean(axis=1) + lam * (W**2).sum(axis=1)
    D = 2 * lam * (alpha.sum(axis=1) - (((alpha * y) @ X) ** 2).sum(axis=1) / 2)
    return live.Found(  # Each field has a row for each step.
        margins=margins,  # every point's y w·x
        share=alpha * 2 * lam * m,  # every point's α, as a fraction of its upper limit 1/(2λm)
        gap=P - D,  # P(w) − D(α)
    )


def setup(fig: plots.Figure) -> plots.Panels:
    stairs, errors = fig.subplots(1, 2)
    stairs.set(xlim=(-2.5, 3), ylim=(-0.05, 1.05))
    stairs.set(xlabel="functional margin y w·x", ylabel="α, as a fraction of its upper limit")
    stairs.plot([-2.5, 1, 1, 3], [1, 1, 0, 0], color=plots.COLOURS["faint"], lw=5, zorder=1)
    errors.set(xlim=(0, STEPS[-1] + 1), xlabel="step")
    plots.log_axis(errors, "y", FLOOR, 2, "duality gap")
    return stairs, errors


def draw(axes: plots.Panels, found: live.Found, step: int) -> str:
    stairs, errors = axes
    i = min(step, len(found.gap)) - 1
    margins, share = found.margins[i].clip(-2.45, 2.95), found.share[i]
    stairs.plot(margins, share, "o", ms=5, color=plots.COLOURS["other"])
    live.trace(errors, STEPS, found.gap, i, "other")
    if share.min() < 0 or share.max() > 1 + 1e-9:
        plots.message(errors, "α has left its box:\nthe gap certifies nothing")
    done = np.flatnonzero(np.abs(found.gap) < FLOOR)
    needed = f"{done[0] + 1}" if done.size else f"more than {len(found.gap)}"
    return (
        f"After step {i + 1} the duality gap is {plots.roughly(found.gap[i], FLOOR)}. "
        f"It takes {needed} steps to reach {plots.plain(FLOOR)}."
    )


def central_path(solver: Callable) -> live.Demo:
    """An interior-point method gains a digit every two or three steps.

    `solver(X, y, lam)` yields w and α.
    """
    demo = live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, solver),
        alt="The multipliers lie on a smooth curve that sharpens into the optimum's staircase, "
        "while the duality gap falls by a steady factor each step.",
        step=live.step_slider(STEPS, 3, last=lambda found: len(found.gap)),
        lam=sliders.lam(0.02, 0.001, 1),
        m=sliders.m(100, 20, 500),
    )
    demo.measure()  # A faulty algorithm is reported here, once, before anything is shown.
    return demo
