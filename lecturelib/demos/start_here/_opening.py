"""A soft SVM on a few points, with the part of the distribution that it gets wrong (chapter 0)."""

from typing import Any

import numpy as np

from lecturelib import distributions, live, losses, plots, sliders, svm


# What to change. For labels of which a tenth are wrong, write Slab(2, gamma, 0.1).
def distribution(gamma: float) -> Any:
    return distributions.Slab(2, gamma)


def measure(lam: float, gamma: float, points: live.Sample) -> live.Found:
    X, y = points.X, points.y
    fit = svm.soft_svm(X, y, lam, intercept=len(set(y)) == 2)  # One class has no best intercept.
    return live.Found(
        w=fit.w,
        b=fit.b,
        support=fit.support,  # the indices of the support vectors
        training_error=losses.error_rate(fit.decision_function(X), y),
        true_error=distributions.true_error(distribution(gamma), fit.w, fit.b),
    )


LONGEST_BAR = 0.5
SQUARE: dict = {"ls": "", "marker": "s", "ms": 13, "mew": 0}
REGION: dict = {"alpha": 0.2, "lw": 0, "zorder": 1}
WRONG = "#909090"


def setup(fig: plots.Figure) -> plots.Panels:
    # The sliders must fit on a laptop's first screen too, so the plane takes all the height.
    fig.set_size_inches(8.8, 3.55)
    fig.set_layout_engine("none")
    plane, bars = fig.add_axes((0.01, 0.008, 0.44, 0.984)), fig.add_axes((0.62, 0.69, 0.35, 0.28))
    plots.plane(plane, (-1.1, 1.1))
    plane.set(xticks=[], yticks=[])
    plane.yaxis.label.set_rotation(0)
    plane.xaxis.set_label_coords(0.95, 0.07)
    plane.yaxis.set_label_coords(0.05, 0.92)
    plots.bar_rows(bars, ["training error", "true error"], 1.25 * LONGEST_BAR)
    bars.set_xticks([0, 0.1, 0.2, 0.5], ["0", "0.1", "0.2", "0.5: guessing"])
    key = {
        "training point, label +1": "positive",
        "training point, label −1": "negative",
        "support vector: it holds the line in place": plots.RING,
        "the SVM's boundary": "boundary",
        "the band that it tries to keep clear": {"color": "black", "lw": 1.1, "ls": "--"},
        "where new points fall on the wrong side": SQUARE | {"color": WRONG},
    }
    plots.legend(bars, key)
    bars.get_legend().set_bbox_to_anchor((0.48, 0.29), fig.transFigure)  # type: ignore[union-attr]
    return plane, bars


def draw(axes: plots.Panels, found: live.Found, gamma: float, points: live.Sample) -> str:
    plane, bars = axes
    # The class +1 fills the unit disc to the right of γ, and the class −1 is its opposite.
    x1 = np.cos(np.linspace(0, np.arccos(gamma), 200))
    top, (w1, w2) = np.sqrt(1 - x1**2), found.w
    for side, name in ((1, "positive"), (-1, "negative")):
        plane.fill_between(side * x1, -top, top, color=plots.COLOURS[name], **REGION)
        # Where the boundary crosses each column. The small numbers settle ties as sgn 0 = +1 does.
        cut = np.clip(-(w1 * side * x1 + found.b + 1e-9) / (w2 or 1e-12), -top, top)
        edge = -top if w2 >= 0 else top
        plane.fill_between(side * x1, cut, side * edge, color=WRONG, lw=0, zorder=2)
    plane.plot([-gamma, gamma], [1.02, 1.02], "|-", color=plots.COLOURS["other"], lw=1.5)
    plots.label(plane, -gamma - 0.03, 1.03, "2γ", "other", ha="right")
    plots.boundary(plane, found.w, found.b, shade=False)
    plots.points(plane, points.X, points.y)
    plots.rings(plane, points.X[found.support])

    for row, error, name in ((0, found.training_error, "train"), (1, found.true_error, "true")):
        length = min(error, LONGEST_BAR)
        bars.barh(row, length, 0.6, color=plots.COLOURS[name])
        plots.label(bars, length + 0.01, row, f"{error:.3f}" + " →" * (error > length), bbox=None)
    return (
        f"New points fall in the two tinted regions. Trained on {len(points.y)}, the line gets "
        f"{found.true_error:.1%} of them wrong."
    )


def opening() -> live.Demo:
    """A wider margin, or a larger sample, leaves an SVM less room to go wrong."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A line fitted to a few blue discs and orange triangles strays from the gap between "
        "their two regions, and cuts off a grey part: the new points that it gets wrong.",
        lam=sliders.lam(0.03, 0.003, 0.15),
        gamma=sliders.gamma(0.1, 0.02, 0.5),
        m=sliders.m(8, 4, 200),
        seed=live.NewSample(),
        points=live.Points(lambda gamma, m, seed: distribution(gamma).sample(m, seed)),
    )
