"""The hard SVM on points that you edit, and the hull that decides if it exists (chapter 4)."""

import numpy as np
from matplotlib.patches import Polygon
from scipy.optimize import nnls
from scipy.spatial import ConvexHull

from lecturelib import distributions, live, plots, sliders, svm


# What to change. Any labelled points in the plane will do. For Gaussian, raise VIEW to 4.
def fresh_points(gamma: float, m: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    return distributions.Slab(2, gamma).sample(m, seed)


VIEW = 1.15


def corners(Z: np.ndarray) -> np.ndarray:
    """The corners of the convex hull of the rows of Z, in order round it."""
    # "QJ" lets the points lie on one line, or on each other.
    return Z[ConvexHull(Z, qhull_options="QJ").vertices] if len(Z) > 3 else Z


def measure(points: live.Sample) -> live.Found:
    Z = points.y[:, None] * points.X
    try:
        fit = svm.hard_svm(points.X, points.y)
    except (svm.NotSeparableError, ArithmeticError):  # the second: too close to call
        # Solve Σ aᵢ yᵢxᵢ = 0 and Σ aᵢ = 1 with a ≥ 0. At most three of the aᵢ come out positive.
        a, _ = nnls(np.vstack([Z.T, np.ones(len(Z))]), np.array([0.0, 0.0, 1.0]))
        return live.Found(Z=Z, outline=corners(Z), p=np.zeros(2), fit=None, support=a.nonzero()[0])
    return live.Found(
        Z=Z,  # the yᵢxᵢ, as rows
        outline=corners(Z),  # the corners of their hull
        p=fit.w / fit.w_norm**2,  # its nearest point to the origin
        fit=fit,  # the hard SVM, unless p = 0
        support=fit.support,  # the indices of the yᵢxᵢ of which p is a weighted average
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, mirror = fig.subplots(1, 2, width_ratios=[1.1, 1])
    for ax in (plane, mirror):
        plots.plane(ax, (-VIEW, VIEW))
        ax.plot(0, 0, "+", ms=14, mew=2, color=plots.COLOURS["boundary"], zorder=7)
    mirror.set(xlabel="y x₁", ylabel="y x₂", title="The convex hull of the points y x")
    return plane, mirror


def shade(ax: plots.Axes, outline: np.ndarray, colour: str) -> None:
    ax.add_artist(
        Polygon(
            outline, fc=(plots.COLOURS[colour], 0.2), ec=plots.COLOURS[colour], lw=1.4, zorder=2
        )
    )


def draw(axes: plots.Panels, found: live.Found, points: live.Sample) -> str:
    plane, mirror = axes
    plots.points(plane, points.X, points.y)
    plots.points(mirror, found.Z, points.y)
    shade(mirror, found.outline, "muted")
    if found.fit is None:
        shade(mirror, found.Z[found.support], "other")
        return "Not separable: the origin is a weighted average of the corners of the purple part."
    plots.boundary(plane, found.fit.w)
    plots.rings(plane, points.X[found.support])
    plots.rings(mirror, found.Z[found.support])
    mirror.plot([0, found.p[0]], [0, found.p[1]], color=plots.COLOURS["boundary"])
    return (
        f"The geometric margin, {1 / found.fit.w_norm:.3f}, is also the distance from the "
        "origin to the hull."
    )


def drag() -> live.Demo:
    """The widest margin is the distance from the origin to the convex hull of the points y x."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The hard SVM rests on the ringed points; beside it, the points multiplied by their "
        "labels form a hull whose distance from the origin is the margin.",
        shows={"m": 100},
        gamma=sliders.gamma(0.3),
        m=sliders.m(20),
        seed=live.NewSample(),
        points=live.Points(fresh_points),
    )
