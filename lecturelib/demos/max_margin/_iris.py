"""The widest empty band between the petals of two species of iris (chapter 4).

What to change is in the cell that calls it, which chooses the flowers and fits them.
"""

from functools import partial

import numpy as np

from lecturelib import live, plots, svm


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    plots.plane(ax, (0.5, 5.5), (-0.3, 2.2))
    ax.set(xlabel="petal length, in cm", ylabel="petal width, in cm", xticks=range(1, 6))
    plots.legend(ax, {"setosa": "negative", "versicolor": "positive", "support vector": plots.RING})
    return ax


def draw(X: np.ndarray, y: np.ndarray, ax: plots.Axes, fit: svm.Fit) -> str:
    plots.boundary(ax, fit.w, fit.b)
    plots.points(ax, X, y)
    plots.rings(ax, X[fit.support])
    return (
        f"Of {len(y)} irises, {len(fit.support)} are support vectors. "
        f"The geometric margin is {1 / fit.w_norm:.2f} cm."
    )


def iris(X: np.ndarray, y: np.ndarray, fit: svm.Fit) -> live.Demo:
    """The widest empty band between setosa (−1) and versicolor (+1), and the flowers on it."""
    return live.Demo(
        partial(draw, X, y),
        setup=setup,
        measure=lambda: fit,
        alt="Setosa and versicolor petals form two clusters, with the widest empty band between "
        "them resting on one flower of each.",
    )
