"""One point is left out of a soft SVM, and w stays in a disc known beforehand (chapter 12)."""

import numpy as np
from matplotlib.patches import Circle

from lecturelib import distributions, live, plots, sliders, svm

POINTS = 12
# What to change. Any class with sample(m, seed) will do, if its points lie in the unit disc.
DISTRIBUTION = distributions.Slab(2, 0.1, 0.1)


def measure(lam: float, seed: int) -> live.Found:
    X, y = DISTRIBUTION.sample(POINTS, seed)
    fit = svm.soft_svm(X, y, lam)
    refits = svm.leave_one_out(X, y, lam * POINTS / (POINTS - 1))  # the same C_svm
    order = np.argsort((y * (X @ fit.w)).round(6), kind="stable")
    return live.Found(
        X=X[order],  # in order of functional margin, least first
        y=y[order],
        w=fit.w,  # the fit to all the points
        alpha=fit.alpha[order],  # its multipliers
        C_svm=1 / (2 * lam * POINTS),  # 1/(2λm)
        refits=refits[order],  # row i is w′: the fit without point i, with the same C_svm
    )


FIT: dict = {"marker": "o", "ms": 11, "color": plots.COLOURS["boundary"]}
REFIT: dict = {"marker": "o", "ms": 8, "mec": "white", "color": plots.COLOURS["other"]}
FAR: dict = {"ls": ":", "marker": "P", "ms": 13, "color": plots.COLOURS["muted"]}


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = plots.plane_and_panel(fig, ratio=1)
    plots.plane(right)
    right.set(xlabel="change in w₁, over the cost", ylabel="change in w₂, over the cost")
    key = {"left out": plots.MARKS["chosen"], "w": FIT, "w′": REFIT, "w − αᵢyᵢxᵢ": FAR}
    plots.legend(right, key)
    return left, right


def draw(axes: plots.Panels, found: live.Found, point: int) -> str:
    left, right = axes
    i = point - 1
    signed, refit = found.y[i] * found.X[i], found.refits[i]
    plots.boundary(left, found.w)
    plots.boundary(left, refit, colour="other", margins=False, shade=False)
    plots.points(left, found.X, found.y)
    plots.mark(left, found.X[[i]], "chosen")

    term, move = found.alpha[i] * signed, refit - found.w
    far, radius = -term / found.C_svm, float(np.linalg.norm(term)) / found.C_svm / 2
    right.add_artist(Circle((far[0] / 2, far[1] / 2), radius, fc=plots.COLOURS["stability"], lw=0))
    right.plot([0, far[0]], [0, far[1]], markevery=[1], **FAR)
    right.plot(0, 0, **FIT)
    right.plot(*move / found.C_svm, **REFIT)
    return (
        f"w moves {np.linalg.norm(move):.2f}, and the lemma allows {np.linalg.norm(term):.2f}. "
        f"The point's functional margin goes from {signed @ found.w:.2f} to {signed @ refit:.2f}."
    )


def left_out() -> live.Demo:
    """Leaving a point out moves w by no more than that point's own term."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="When one point is left out, the new weights lie in a disc whose diameter is that "
        "point's own term in the old weights.",
        point=live.Slider("point left out", range(1, POINTS + 1), 2),
        lam=sliders.lam(0.1, 0.005, 1),
        seed=live.NewSample(),
    )
