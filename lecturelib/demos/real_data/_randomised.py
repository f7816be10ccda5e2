"""The margins that a randomised classifier gets wrong, and the PAC-Bayes margin bound."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from lecturelib import bounds, live, losses, plots

MUS = live.log_steps(0.5, 100)


# What to change. The bound holds for every w at once, so any direction will do here.
def classifier(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return w


def measure(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, pac_bayes: Callable[..., bounds.Bound]
) -> live.Found:
    w = classifier(w, X, y)
    margins = y * (X @ w) / (np.linalg.norm(w) or 1)
    return live.Found(
        margins=margins,  # y w·x / ‖w‖, on rows of length 1
        labels=y,
        error=losses.zero_one(margins).mean(),  # the training error of w
        q={mu: special.ndtr(-mu * margins).mean() for mu in MUS},  # and of w randomised, for each μ
        bound={mu: pac_bayes(w, mu, X, y) for mu in MUS},  # for each μ, the guarantee
    )


CLASSES = {"−1": plots.COLOURS["negative"], "+1": plots.COLOURS["positive"]}


def setup(data: Any, fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2)
    left.set(xlim=(-1, 1), ylim=(0, 1.05), xticks=[-1, 0, 1], xlabel="normalised margin")
    left.set_ylabel("chance of a mistake (curve)")
    left.set_title(data.title, parse_math=False)
    key = {
        f"{sign}: {name}": {"color": colour, "alpha": 0.5, "lw": 8, "solid_capstyle": "butt"}
        for (sign, colour), name in zip(CLASSES.items(), data.class_titles, strict=True)
    }
    plots.legend(left, key, columns=2)
    plots.log_axis(right, "x", MUS[0] / 1.04, MUS[-1] * 1.04, "μ")
    right.set(ylim=(0, 1.6), yticks=[0, 0.5, 1, 1.5], ylabel="guarantee")
    plots.line_at_one(right)
    terms = {"2 × training loss": "loss", "complexity": "complexity", "confidence": "confidence"}
    plots.legend(right, terms, columns=2)
    return left, right


def draw(axes: plots.Panels, found: live.Found, mu: float) -> str:
    left, right = axes
    edges, t = np.linspace(-1, 1, 41), np.linspace(-1, 1, 801)
    counts = [np.histogram(found.margins[found.labels == s].clip(-1, 1), edges)[0] for s in (-1, 1)]
    heights = np.cumsum(counts, axis=0) / np.sum(counts, axis=0).max()
    for top, below, colour in zip(heights, (0, heights[0]), CLASSES.values(), strict=True):
        left.stairs(top, edges, baseline=below, fill=True, fc=colour, alpha=0.5)
    left.plot(t, special.ndtr(-mu * t), color=plots.COLOURS["other"])
    plots.bound_stack(right, MUS, list(found.bound.values()))
    plots.cursor(right, mu)
    bound = found.bound[mu]
    return (
        f"Training error {found.error:.3f} for w, and {found.q[mu]:.3f} when randomised. "
        f"The guarantee for w is {bound:.3f}{plots.verdict(bound)}."
    )


def randomised(
    data: Any, w: np.ndarray, X: np.ndarray, y: np.ndarray, pac_bayes: Callable[..., bounds.Bound]
) -> live.Demo:
    """The best PAC-Bayes guarantee leaves some noise in the classifier.

    The rows of X have length 1, and `pac_bayes(w, mu, X, y)` is the guarantee.
    """
    return live.Demo(
        draw,
        setup=partial(setup, data),
        measure=partial(measure, w, X, y, pac_bayes),
        alt="A histogram of the training margins under the curve that gives the randomised "
        "classifier's chance of a mistake, beside the PAC-Bayes guarantee against μ.",
        shows={"mu": 6},
        mu=live.Slider("μ  sharpness", MUS, 2),
    )
