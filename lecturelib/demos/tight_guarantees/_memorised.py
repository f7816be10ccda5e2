"""A hard SVM that fits every flipped label, and still classifies new points (chapter 13)."""

import numpy as np

from lecturelib import distributions, live, plots, svm

M = 200
# What to change. With fewer dimensions the true error rises, until no w fits the sample.
DISTRIBUTION = distributions.Slab(5000, 0.5, 0.1)


def measure() -> live.Found:
    X, y = DISTRIBUTION.sample(2 * M, 0)
    w = svm.hard_svm(X[:M], y[:M]).w
    return live.Found(
        x1=X[:, 0].copy(),  # the first feature of M training points, and then of M fresh ones
        scores=X @ w,  # their w·x
        y=y,
        error=distributions.true_error(DISTRIBUTION, w),  # the true error
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2)
    for ax, title in ((left, "training points"), (right, "fresh points")):
        plots.score_axes(ax)
        ax.set(title=title, ylim=(-1.8, 1.8))
    return left, right


def draw(axes: plots.Panels, found: live.Found) -> str:
    for ax, rows in zip(axes, (slice(M), slice(M, None)), strict=True):
        plots.scores(ax, found.x1[rows], found.scores[rows], found.y[rows])
    flipped = np.sum(found.y[:M] * found.x1[:M] < 0)
    return (
        f"All {flipped} flipped labels are fitted, but fresh points are scored by x₁. The true "
        f"error is {found.error:.3f}."
    )


def memorised() -> live.Demo:
    """In high dimension, fitting the wrong labels need not harm fresh points."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Scores against the one feature that matters. Training points sit at plus or minus 1 "
        "whatever that feature is, and fresh points lie along a rising line.",
    )
