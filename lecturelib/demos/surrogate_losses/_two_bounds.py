"""The surrogate bound on one classifier, by the logistic loss and by the ramp (chapter 2)."""

from typing import Any

import numpy as np

from lecturelib import bounds, distributions, live, losses, plots, sliders


# What to change. Any class with sample(m, seed) and risk(w) will do, if no point is longer
# than RADIUS, the chapter's R. Gaussian has no R, so the logistic bound does not hold for it.
def distribution(eta: float) -> Any:
    return distributions.Slab(2, 0.5, eta)


RADIUS = 1
DELTA = 0.05
LENGTHS = live.log_steps(0.1, 20)  # the values of B


def measure(m: int, eta: float) -> live.Found:
    D = distribution(eta)
    X, y = D.sample(m, 0)
    u = y @ X / np.linalg.norm(y @ X)  # the direction of the mean of the yᵢxᵢ; w is B u
    t = y * (X @ u)
    logistic = [
        bounds.logistic(train_loss=losses.logistic(B * t).mean(), B=B, R=RADIUS, m=m, delta=DELTA)
        for B in LENGTHS
    ]
    ramp = [
        bounds.ramp(train_loss=losses.ramp(B * t).mean(), B=B, C=RADIUS, m=m, delta=DELTA)
        for B in LENGTHS
    ]
    return live.Found(
        true_error=D.risk(u),  # the same at every length of w
        logistic=logistic,  # one for each of LENGTHS
        ramp=ramp,
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2, sharey=True)
    for ax, title in ((left, "By the logistic loss"), (right, "By the ramp loss")):
        plots.log_axis(ax, "x", LENGTHS[0], LENGTHS[-1], "B, the length of w")
        ax.set(ylim=(0, 1.3), title=title)
        plots.line_at_one(ax)
    left.set_ylabel("error")
    terms = {"confidence": "confidence", "complexity": "complexity", "training loss": "loss"}
    plots.legend(right, {**terms, "true error": "true"})
    return left, right


def draw(axes: plots.Panels, found: live.Found, B: float) -> str:
    for ax, stack in zip(axes, (found.logistic, found.ramp), strict=True):
        plots.bound_stack(ax, LENGTHS, stack)
        ax.axhline(found.true_error, color=plots.COLOURS["true"])
        plots.cursor(ax, B)
    i = LENGTHS.index(B)
    return (
        f"The true error is {found.true_error:.3f}. The logistic loss bounds it by "
        f"{found.logistic[i]:.2f}, and the ramp loss by {found.ramp[i]:.2f}."
    )


def two_bounds() -> live.Demo:
    """On noisy labels, the ramp loss bounds the error more tightly than the logistic loss."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Two bounds on one classifier, stacked by term against the length of w: both are "
        "U-shaped, and the ramp loss comes much closer to the true error than the logistic loss.",
        shows={"m": 20_000},
        B=sliders.norm_limit(3, LENGTHS[0], LENGTHS[-1]),
        m=sliders.m(2000, 100, 20_000),
        eta=sliders.eta(0.05, 0.3),
    )
