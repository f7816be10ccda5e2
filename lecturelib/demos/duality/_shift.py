"""An unpenalised and a penalised intercept, as the data slide away from the origin (chapter 6)."""

import numpy as np

from lecturelib import distributions, live, plots, sliders, svm

# What to change. The limits of the plane, in `setup`, suit points of the unit disc.
DISTRIBUTION, M = distributions.Slab(2, 0.3), 60
DIRECTION = np.array([1.0, 0.5])  # Each point moves by the shift times this.
# The extra coordinate that stands in for an intercept.
APPENDED = 1.0


def measure(by: float, lam: float, seed: int) -> live.Found:
    X, y = DISTRIBUTION.sample(M, seed)
    u = by * DIRECTION

    def line(w: np.ndarray, b: float) -> live.Found:
        # On the moved point x + u, the score is w·x + (b + w·u).
        return live.Found(w=w, b=b, true_error=distributions.true_error(DISTRIBUTION, w, b + w @ u))

    fit = svm.soft_svm(X + u, y, lam, intercept=True)
    both = svm.soft_svm(np.column_stack([X + u, np.full(M, APPENDED)]), y, lam).w
    return live.Found(
        X=X + u,  # the points, after they have moved
        y=y,
        free=line(fit.w, fit.b),  # the soft SVM with an unpenalised intercept
        penalised=line(both[:2], APPENDED * both[2]),  # and with a coordinate appended instead
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    plots.plane(ax, (-1.2, 4.2), (-1.15, 2.65))
    origin: dict = {"ls": "", "marker": "+", "ms": 13, "color": plots.COLOURS["muted"]}
    ax.plot(0, 0, **origin)
    names = {"unpenalised b": "boundary", f"{APPENDED:g} appended": "other", "origin": origin}
    plots.legend(ax, names)
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    plots.points(ax, found.X, found.y)
    for line, colour in ((found.free, "boundary"), (found.penalised, "other")):
        plots.boundary(ax, line.w, line.b, colour=colour, margins=False, shade=False)
    return (
        f"The true error is {found.free.true_error:.3f} with an unpenalised intercept, and "
        f"{found.penalised.true_error:.3f} with a {APPENDED:g} appended."
    )


def shift() -> live.Demo:
    """An unpenalised intercept follows the data away from the origin; a penalised one lags."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Far from the origin, the boundary with an unpenalised intercept still runs through "
        "the gap, while the one with a penalised intercept turns towards the origin and errs.",
        by=live.Slider("shift", np.arange(31) / 10, 2.5),
        lam=sliders.lam(0.08, 0.001, 0.3),
        seed=live.NewSample(),
    )
