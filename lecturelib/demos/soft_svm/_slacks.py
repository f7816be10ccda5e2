"""The soft SVM in the plane, with its slacks and the two terms of its objective (chapter 5).

`measure` does the mathematics, `setup` and `draw` make the picture, and `slacks` adds the controls.
"""

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from lecturelib import distributions, live, losses, plots, sliders, svm


# What to change. For two overlapping clouds, write Gaussian for Slab in the return line: γ is
# then half the distance between their centres. Any class with sample(m, seed) and risk(w, b)
# will do, if its points have two coordinates.
def distribution(gamma: float, eta: float) -> Any:
    return distributions.Slab(2, gamma, eta)


# How far the picture reaches from the origin. It is taken from a trial sample at the sliders'
# greatest γ and m, so that it suits the distribution and stays put while a slider moves.
REACH = 1.15 * round(np.abs(distribution(0.8, 0).sample(500, 0)[0]).max(), 1)


def measure(lam: float, gamma: float, m: int, eta: float, seed: int) -> live.Found:
    """Sample, fit and compute. Each parameter is the value of the control of that name."""
    D = distribution(gamma, eta)
    X, y = D.sample(m, seed)
    fit = svm.soft_svm(X, y, lam)
    xi = losses.hinge(y * (X @ fit.w))
    return live.Found(
        X=X,  # the points, one in each row
        y=y,  # their labels, ±1
        w=fit.w,  # the soft SVM
        w_norm=fit.w_norm,  # ‖w‖
        xi=xi,  # the slack of each point: ξ = max(0, 1 − y w·x)
        with_slack=int(np.sum(xi > 1e-9)),  # how many ξ are positive, by more than rounding
        hinge=xi.mean(),  # the objective's first term, the mean of the ξ
        penalty=lam * fit.w_norm**2,  # and its second, λ‖w‖²
        train_error=losses.error_rate(X @ fit.w, y),
        true_error=distributions.true_error(D, fit.w),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    """Make what never moves: the axes, with their limits and labels."""
    plane, bars = fig.subplots(1, 2, width_ratios=[1.4, 1])
    plots.plane(plane, (-REACH, REACH))
    plots.bar_rows(bars, ["objective", "training error", "true error"], 1.25)
    plots.legend(bars, {"mean hinge loss": "loss", "λ‖w‖²": "complexity"}, columns=2)
    return plane, bars


def draw(axes: plots.Panels, found: live.Found) -> str:
    """Draw what `measure` found on what `setup` returned, and return the caption."""
    plane, bars = axes
    plots.boundary(plane, found.w)
    plots.slacks(plane, found.X, found.y, found.w)
    plots.points(plane, found.X, found.y)
    if found.w_norm > 0 and REACH * np.abs(found.w).sum() < 1:  # No corner has a score of 1.
        plots.message(plane, "the dashed lines are out of view")

    plots.bar(bars, 0, found.hinge + found.penalty, "complexity")
    bars.add_artist(Rectangle((0, -0.3), found.hinge, 0.6, fc=plots.COLOURS["loss"]))
    plots.bar(bars, 1, found.train_error, "train")
    plots.bar(bars, 2, found.true_error, "true")

    if found.w_norm == 0:
        return "No direction lowers the hinge loss, so w = 0."
    return (
        f"‖w‖ = {found.w_norm:#.3g}, so the dashed lines are {1 / found.w_norm:#.3g} from the "
        f"boundary. {found.with_slack} of the {len(found.y)} points have slack."
    )


def slacks() -> live.Demo:
    """The soft SVM accepts slack in return for a wider band, and λ sets the balance."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A soft SVM on noisy points: segments join the points that violate the margin to "
        "it, and bars show the objective's two terms, the training error and the true error.",
        shows={"lam": 0.1},
        # The controls, each with the value that it opens at. `live.Slider` makes one of your own.
        lam=sliders.lam(0.02),
        gamma=sliders.gamma(0.3),
        m=sliders.m(60),
        eta=sliders.eta(0.1),
        seed=live.NewSample(),
    )
