"""The soft SVM's objective on three points of a line, and where it is least (chapter 5)."""

import numpy as np

from lecturelib import live, losses, plots, sliders, svm

# What to change: the points, which have one coordinate each, and their labels.
POINTS, LABELS = np.array([[2.0], [-1.0], [1.0]]), np.array([1, -1, -1])
WS = np.linspace(-0.25, 1.5, 141)


def measure(lam: float) -> live.Found:
    hinge = losses.hinge(np.outer(WS, LABELS * POINTS[:, 0])).mean(axis=1)
    fit = svm.soft_svm(POINTS, LABELS, lam)
    return live.Found(
        hinge=hinge,  # the mean hinge loss, for each of WS
        objective=hinge + lam * WS**2,  # that, plus λw²
        w=fit.w[0],  # where the objective is least
        value=fit.objective,  # and its value there
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(WS[0], WS[-1]), ylim=(0.6, 1.3), xlabel="w", ylabel="value")
    plots.legend(ax, {"loss + λw²": "other", "mean hinge loss": "train"})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    ax.plot(WS, found.hinge, color=plots.COLOURS["train"])
    ax.plot(WS, found.objective, color=plots.COLOURS["other"])
    ax.plot(found.w, found.value, "o", ms=10, color=plots.COLOURS["other"])
    return f"The objective is least at w = {found.w:.3f}, where it is {found.value:.3f}."


def corner() -> live.Demo:
    """As λ falls, the soft SVM stops at the shortest minimiser of the hinge loss."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The mean hinge loss is a broken line with a flat bottom; as λ falls, the lowest "
        "point of the objective slides to the first corner of that bottom, and stays there.",
        shows={"lam": 0.2},
        lam=sliders.lam(1, 0.01, 10),
    )
