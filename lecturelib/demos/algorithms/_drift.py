"""Gradient descent on the logistic loss turns towards the hard SVM (chapter 10)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecturelib import distributions, live, losses, plots, sliders, svm

STEPS = sliders.whole_steps(1, 30_000)


# What to change: the sample. It must be separable by a line through the origin.
def leaning(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A slab with its classes slid apart along the boundary, so that their means mislead."""
    X, y = distributions.Slab(2, 0.2).sample(30, seed)
    X[:, 1] += 0.8 * y
    return X / np.linalg.norm(X, axis=1).max(), y


def measure(descent: Callable, seed: int) -> live.Found:
    X, y = leaning(seed)
    (W,) = live.record(descent(X, y), STEPS, w=(2,))
    best, norm = svm.hard_svm(X, y), np.linalg.norm(W, axis=1)
    share = (y * (W @ X.T)).min(axis=1) / norm.clip(1e-300) * best.w_norm
    return live.Found(
        X=X,  # the points, one in each row
        y=y,  # their labels, ±1
        best=best.w,  # the hard SVM
        # The rest have a row for each of STEPS.
        W=W,  # w
        norm=norm,  # ‖w‖
        share=share,  # the geometric margin of w, over the hard SVM's
        train_error=np.array([losses.error_rate(X @ w, y) for w in W]),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, margins = plots.plane_and_panel(fig)
    plots.log_axis(margins, "x", 0.9, 1.2 * STEPS[-1], "step")
    margins.set(ylim=(0, 1.05), ylabel="geometric margin / the hard SVM's")
    margins.axhline(1, color=plots.COLOURS["boundary"])
    plots.legend(margins, {"gradient descent": "other", "hard SVM": "boundary"}, columns=2)
    return plane, margins


def draw(axes: plots.Panels, found: live.Found, step: int) -> str:
    plane, margins = axes
    i = min(STEPS.index(step), len(found.W) - 1)
    plots.boundary(plane, found.best, margins=False, shade=False)
    plots.boundary(plane, found.W[i], colour="other", margins=False)
    plots.points(plane, found.X, found.y)
    live.trace(margins, STEPS, found.share[: i + 1], i, "other")
    return (
        f"{found.train_error[i]:.0%} of the points are wrong, ‖w‖ = {found.norm[i]:.1f}, "
        f"and the geometric margin is {found.share[i]:z.2f} of the hard SVM's."
    )


def drift(descent: Callable) -> live.Demo:
    """Gradient descent on the logistic loss turns slowly towards the hard SVM.

    `descent(X, y)` yields w after each step.
    """
    demo = live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, descent),
        alt="Long after it separates the points, gradient descent keeps turning towards the hard "
        "SVM, and its margin creeps up towards the largest possible.",
        shows={"step": 30_000},
        step=live.step_slider(STEPS, 1),
        seed=live.NewSample(),
    )
    demo.measure()  # A faulty algorithm is reported here, once, before anything is shown.
    return demo
