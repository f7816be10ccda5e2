"""The leave-one-out error, under the bounds that one fit gives (chapter 12)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from lecturelib import live, plots

Shares = Callable[[np.ndarray, np.ndarray, float], Sequence[float]]
CURVES: dict[str, dict] = {
    "leave-one-out errors": {"marker": "D", "ms": 5, "color": plots.COLOURS["held_out"]},
    "support vectors": {"marker": "o", "color": plots.COLOURS["support_bound"]},
    "possible mistakes,\nby the lemma": {"ls": "--", "color": plots.COLOURS["stability_bound"]},
}


def measure(shares: Shares, X: np.ndarray, y: np.ndarray, lams: Sequence[float]) -> np.ndarray:
    """A row for each curve, and a column for each λ."""
    if X.shape[1] > len(X):  # The same inner products in fewer columns make each refit quick.
        X = np.linalg.qr(X.T).R.T
    return np.array([shares(X, y, lam) for lam in live.progress(lams, "leaving out each point")]).T


def setup(title: str, lams: Sequence[float], lemma: bool, fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(-0.02, 1.05), ylabel="share of the points")
    plots.log_axis(ax, "x", min(lams) / 1.2, max(lams) * 1.2, "λ")
    ax.set_title(title, parse_math=False)
    plots.legend(ax, dict(list(CURVES.items())[: 2 + lemma]))
    return ax


def draw(lams: Sequence[float], ax: plots.Axes, curves: np.ndarray) -> str:
    for curve, look in zip(curves, CURVES.values(), strict=False):
        ax.plot(lams, curve, **look)
    error, support = curves[:2, -1]
    return (
        f"At λ = {plots.plain(lams[-1])} the share of support vectors is {support:.2f}, "
        f"and the leave-one-out error is {error:.2f}."
    )


def leave_one_out(
    data: Any,
    shares: Shares,
    X: np.ndarray,
    y: np.ndarray,
    lams: Sequence[float],
    lemma: bool = False,
) -> live.Demo:
    """One fit bounds the leave-one-out error, at every λ.

    `shares(X, y, lam)` returns that error and the share of support vectors. With `lemma`, it also
    returns the share of the points that the leave-one-out lemma allows to be mistakes.
    """
    return live.Demo(
        partial(draw, lams),
        setup=partial(setup, data.title, lams, lemma),
        measure=partial(measure, shares, X, y, lams),
        alt="The share of support vectors and the leave-one-out error against λ; the first is "
        "never below the second.",
    )
