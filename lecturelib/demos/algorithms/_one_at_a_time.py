"""One run of Pegasos, under the bound on its expected suboptimality (chapter 10)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

# What to change: the distribution. Any class with sample(m, seed) will do, if its points lie in
# the unit disc.
SOURCE = distributions.Slab(2, 0.2, 0.1)
STEPS = sliders.whole_steps(1, 10_000)
FLOOR = 1e-8  # Smaller errors are reported as "under" this.


def measure(pegasos: Callable, lam: float, m: int, seed: int) -> live.Found:
    X, y = SOURCE.sample(m, seed)
    W, mean = live.record(pegasos(X, y, lam), STEPS, w=(2,), mean=(2,))
    P = np.array([losses.hinge(y * (X @ w)).mean() + lam * w @ w for w in mean])
    T = np.array(STEPS)
    return live.Found(
        X=X,  # the points, one in each row
        y=y,  # their labels, ±1
        # The rest have a row for each T of STEPS.
        W=W,  # the current w
        mean=mean,  # the mean of the w so far
        suboptimality=P - svm.soft_svm(X, y, lam).objective,  # P(mean) − P(ŵ)
        bound=(1 + np.log(T)) / (lam * T),  # R²(1 + ln T)/(λT), with R = 1
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, errors = plots.plane_and_panel(fig)
    plots.log_axis(errors, "x", 0.9, 1.2 * STEPS[-1], "step T")
    plots.log_axis(errors, "y", 1e-6, 2000, "suboptimality")
    plots.legend(errors, {"bound": "hinge", "this run's mean": "boundary"}, columns=2)
    plots.legend(plane, {"current w": "other", "mean": "boundary"}, columns=2)
    return plane, errors


def draw(axes: plots.Panels, found: live.Found, step: int) -> str:
    plane, errors = axes
    i = min(STEPS.index(step), len(found.W) - 1)
    if found.W[i].any():
        plots.boundary(plane, found.W[i], colour="other", margins=False, shade=False)
    plots.boundary(plane, found.mean[i], margins=False)
    plots.points(plane, found.X, found.y)
    errors.plot(STEPS, found.bound, color=plots.COLOURS["hinge"])
    live.trace(errors, STEPS, found.suboptimality, i, "boundary")
    error = plots.roughly(found.suboptimality[i], FLOOR)
    bound = plots.plain(float(bounds.rounded_up(found.bound[i], ".2g")))
    return f"The mean's suboptimality is {error}, and the bound on its expectation is {bound}."


def one_at_a_time(pegasos: Callable) -> live.Demo:
    """Pegasos needs no more steps for a large sample than for a small one.

    `pegasos(X, y, lam)` yields the current w and the mean so far.
    """
    demo = live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, pegasos),
        alt="The mean of Pegasos's iterates settles on the soft SVM, and its suboptimality "
        "falls below a bound that does not depend on the sample size.",
        shows={"m": 20_000, "step": 10_000},
        step=live.step_slider(STEPS, 300),
        lam=sliders.lam(0.05, 0.001, 1),
        m=sliders.m(200, 20, 20_000),
        seed=live.NewSample(),
    )
    demo.measure()  # A faulty algorithm is reported here, once, before anything is shown.
    return demo
