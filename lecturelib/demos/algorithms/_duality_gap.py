"""A solver of the soft SVM's dual, with its duality gap and its suboptimality (chapter 10)."""

from collections.abc import Callable
from functools import partial

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

# What to change: the distribution. Any class with sample(m, seed) will do, if its points lie in
# the unit disc.
SOURCE = distributions.Slab(2, 0.2, 0.1)
STEPS = sliders.whole_steps(1, 3000)
FLOOR = 1e-8  # Smaller errors are reported as "under" this.


def measure(solver: Callable, lam: float, seed: int) -> live.Found:
    m = 40
    X, y = SOURCE.sample(m, seed)
    W, alpha = live.record(solver(X, y, lam), STEPS, w=(2,), alpha=(m,))
    P = losses.hinge(y * (W @ X.T)).mean(axis=1) + lam * (W**2).sum(axis=1)
    D = 2 * lam * (alpha.sum(axis=1) - (((alpha * y) @ X) ** 2).sum(axis=1) / 2)
    in_box = (alpha.min(axis=1) >= 0) & (alpha.max(axis=1) * 2 * lam * m <= 1 + 1e-9)
    return live.Found(  # Each field has an entry for each of STEPS.
        gap=P - D,  # P(w) − D(α)
        suboptimality=P - svm.soft_svm(X, y, lam).objective,  # P(w) − P(ŵ)
        in_box=in_box,  # whether every α is between 0 and 1/(2λm)
    )


def setup(fig: plots.Figure) -> plots.Axes:
    errors = fig.add_subplot()
    plots.log_axis(errors, "x", 0.9, 1.2 * STEPS[-1], "step")
    plots.log_axis(errors, "y", FLOOR, 2, "error in the objective")
    plots.legend(errors, {"duality gap": "other", "suboptimality": "boundary"})
    return errors


def draw(errors: plots.Axes, found: live.Found, step: int) -> str:
    i = min(STEPS.index(step), len(found.gap) - 1)
    live.trace(errors, STEPS, found.suboptimality, i, "boundary")
    live.trace(errors, STEPS, found.gap, i, "other")
    if not found.in_box[i]:
        plots.message(errors, "α has left its box:\nthe gap certifies nothing")
    gap = plots.roughly(float(bounds.rounded_up(found.gap[i], ".2g")), FLOOR)
    error = plots.roughly(found.suboptimality[i], FLOOR)
    return f"The duality gap is {gap}, and the suboptimality is {error}."


def duality_gap(solver: Callable) -> live.Demo:
    """The duality gap, which we can compute, bounds the suboptimality, which we cannot.

    `solver(X, y, lam)` yields w and α.
    """
    demo = live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, solver),
        alt="As projected gradient runs, its duality gap falls unevenly, and always stays above "
        "its suboptimality.",
        shows={"step": 300},
        step=live.step_slider(STEPS, 100),
        lam=sliders.lam(0.01, 0.001, 0.1),
        seed=live.NewSample(),
    )
    demo.measure()  # A faulty algorithm is reported here, once, before anything is shown.
    return demo
