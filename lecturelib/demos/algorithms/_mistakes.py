"""The perceptron, update by update, beside the quantities of its mistake bound (chapter 10)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecturelib import bounds, distributions, live, plots, sliders, svm

MOST_UPDATES = 5000
STEPS = [*range(1, 31), *sliders.whole_steps(40, 200)]


# What to change: the sample. It must be separable by a line through the origin.
def strips(gamma: float, m: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A slab squashed until γ ≤ |x₁| ≤ 2γ. With every point near the boundary, it is harder."""
    X, y = distributions.Slab(2, 0.5).sample(m, seed)
    return X * [2 * gamma, 1], y


def measure(perceptron: Callable, gamma: float, m: int, seed: int) -> live.Found:
    X, y = strips(gamma, m, seed)
    W, used = live.record(perceptron(X, y), range(1, MOST_UPDATES + 1), w=(2,), i=())
    best = svm.hard_svm(X, y)
    R, margin = np.linalg.norm(X, axis=1).max(), 1 / best.w_norm
    margins, norm = y * (W @ X.T), np.linalg.norm(W, axis=1)
    return live.Found(
        X=X,  # the points, one in each row
        y=y,  # their labels, ±1
        R=R,  # the greatest ‖x‖
        margin=margin,  # the theorem's γ: the hard SVM's geometric margin
        limit=(R / margin) ** 2,  # (R/γ)²
        # The rest have a row for each update.
        W=W,  # w after it
        used=used.astype(int),  # the index of the point that it added
        along=W @ best.w * margin,  # w·u, where u is the hard SVM's direction
        norm=norm,  # ‖w‖
        wrong=(margins <= 0).sum(axis=1),  # how many points have y w·x ≤ 0
        share=margins.min(axis=1) / norm.clip(1e-300) / margin,  # w's geometric margin, over γ
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, growth = plots.plane_and_panel(fig)
    plots.log_axis(growth, "x", 0.9, MOST_UPDATES, "updates k")
    plots.log_axis(growth, "y", 0.015, 100, "length")
    key = {"R√k": "hinge", "‖w‖": "boundary", "w·u": "train", "kγ": "logistic"}
    plots.legend(growth, key, columns=4)
    plots.legend(plane, {"before the update": "other", "after it": "boundary"}, columns=2)
    return plane, growth


def draw(axes: plots.Panels, found: live.Found, step: int) -> str:
    plane, growth = axes
    W, colours = found.W, plots.COLOURS
    k = min(step, len(W))
    if k > 1 and W[k - 2].any():
        plots.boundary(plane, W[k - 2], colour="other", margins=False, shade=False)
    plots.boundary(plane, W[k - 1], margins=False)
    plots.points(plane, found.X, found.y)
    plots.mark(plane, found.X[found.used[k - 1 : k]], "chosen")

    ends, so_far = np.array([1, found.limit]), np.arange(1, k + 1)
    growth.plot(ends, found.R * np.sqrt(ends), color=colours["hinge"])
    growth.plot(ends, ends * found.margin, color=colours["logistic"])
    growth.plot(so_far, found.along[:k], ".-", color=colours["train"], lw=1.4)
    growth.plot(so_far, found.norm[:k], ".-", color=colours["boundary"], lw=1.4)
    plots.cursor(growth, k)
    if step > k:
        plots.message(growth, f"step {step}: the run is over")

    state = f"Mistakes after update {k}: {found.wrong[k - 1]}"
    if not found.wrong[k - 1]:
        state = f"Update {k} separates, with {found.share[k - 1]:.2f} of the largest margin"
    fate = "takes" if len(W) < MOST_UPDATES else "takes over"
    limit = bounds.rounded_up(found.limit, ",.1f")
    return f"{state}. The run {fate} {len(W):,}, and (R/γ)² = {limit}."


def mistakes(perceptron: Callable) -> live.Demo:
    """The perceptron's w is trapped between kγ and R√k, so it stops within (R/γ)² updates.

    `perceptron(X, y)` yields w and the point's index after each update.
    """
    demo = live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, perceptron),
        alt="The perceptron's boundary swings to and fro, while the length of w stays between a "
        "line kγ and a line R√k that meet at the mistake bound.",
        shows={"step": 8},
        step=live.step_slider(STEPS, 5, last=lambda found: len(found.W)),
        gamma=sliders.gamma(0.08, 0.02, 0.4),
        m=sliders.m(60),
        seed=live.NewSample(),
    )
    demo.measure()  # A faulty algorithm is reported here, once, before anything is shown.
    return demo
