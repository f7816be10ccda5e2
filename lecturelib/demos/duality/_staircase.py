"""The soft SVM's support vectors, beside each α against its functional margin (chapter 6)."""

from typing import Any

import numpy as np

from lecturelib import distributions, live, plots, sliders, svm


# What to change. Any class with sample(m, seed) will do, if its points have two coordinates.
def distribution(eta: float) -> Any:
    return distributions.Slab(2, 0.2, eta)


# How far the picture reaches from the origin, taken from a trial sample.
REACH = 1.15 * round(np.abs(distribution(0).sample(300, 0)[0]).max(), 1)
LOW, HIGH = -2.0, 3.0  # Margins beyond these are drawn at the edge.
NOTHING, SAME_BOX, SAME_LAM = "nothing", "α = 0, same box", "α = 0, same λ"


def measure(lam: float, m: int, eta: float, delete: str, intercept: bool, seed: int) -> live.Found:
    X, y = distribution(eta).sample(m, seed)
    if intercept and abs(y.sum()) == m:
        return live.Found(X=X, y=y, fit=None)  # With one class absent, no intercept is best.
    fit, before = svm.soft_svm(X, y, lam, intercept=intercept), None
    if delete != NOTHING:
        X, y = X[fit.support], y[fit.support]
        lam = lam * m / len(y) if delete == SAME_BOX else lam
        fit, before = svm.soft_svm(X, y, lam, intercept=intercept), fit
    C_svm = 1 / (2 * lam * len(y))
    bounded = int(np.sum(fit.alpha > C_svm * (1 - 1e-7)))
    return live.Found(  # After a deletion, this is the problem of the points that remain.
        X=X,
        y=y,
        C_svm=C_svm,  # 1/(2λm), the top of the box
        fit=fit,
        free=len(fit.support) - bounded,  # how many α are strictly between 0 and C_svm
        bounded=bounded,  # and how many equal C_svm
        before=before,  # the fit to the whole sample, if points have been deleted
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, steps = fig.subplots(1, 2)
    plots.plane(plane, (-REACH, REACH))
    steps.set(xlim=(LOW - 0.2, HIGH + 0.2), ylim=(-0.08, 1.2), xlabel="functional margin")
    steps.set_xticks(range(-2, 4), ["≤ −2", "−1", "0", "1", "2", "≥ 3"])
    steps.set_yticks([0, 1], ["0", r"$C_\mathrm{svm}$"])
    steps.set_ylabel("multiplier α", labelpad=-14)
    steps.plot([LOW, 1, 1, HIGH], [1, 1, 0, 0], color=plots.COLOURS["faint"], lw=9, zorder=1)
    plots.label(steps, -0.5, 1.09, "bounded", ha="center")
    plots.label(steps, 1.25, 0.5, "free")
    plots.label(steps, 2.1, 0.09, "zero", ha="center")
    return plane, steps


def draw(axes: plots.Panels, found: live.Found, intercept: bool) -> str:
    plane, steps = axes
    X, y, fit = found.X, found.y, found.fit
    plots.points(plane, X, y)
    if fit is None:
        return "Only one class was drawn, so there is no intercept to find."

    plots.rings(plane, X[fit.support])
    margins = y * fit.decision_function(X)
    plots.points(steps, np.column_stack([margins.clip(LOW, HIGH), fit.alpha / found.C_svm]), y)
    box = f"the box is 0 ≤ α ≤ {plots.plain(float(f'{found.C_svm:.3g}'))}"
    if (before := found.before) is None:
        plots.boundary(plane, fit.w, fit.b)
        return f"Here {box}. Support vectors: {found.free} free and {found.bounded} bounded."
    plots.boundary(plane, before.w, before.b, shade=False)
    if fit.w_norm:
        plots.boundary(plane, fit.w, fit.b, colour="other")
    moves = f"w moves by {np.linalg.norm(fit.w - before.w):.3f}"
    moves += f" and b by {abs(fit.b - before.b):.3f}" if intercept else ""
    return f"With {len(y)} of the points left, {box}. In the purple refit, {moves}."


def staircase() -> live.Demo:
    """A multiplier is at its upper bound below functional margin 1, and is zero above it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Only points on or inside the margin are support vectors; plotted against the "
        "functional margin, the multipliers lie on a step that drops from its top to zero at 1.",
        lam=sliders.lam(0.02, high=1),
        m=sliders.m(50, high=300),
        eta=sliders.eta(0.1, 0.3),
        delete=live.Choice("delete", [NOTHING, SAME_BOX, SAME_LAM]),
        intercept=live.Toggle("intercept"),
        seed=live.NewSample(),
    )
