"""The line that each loss chooses, as one wrongly labelled point moves away (chapter 2)."""

from collections.abc import Callable

import numpy as np

from lecturelib import angles, distributions, live, losses, plots, sliders

# What to change. Put any function of the margin t in the place of one of the three losses.
SURROGATES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "ramp": losses.ramp,
    "hinge": losses.hinge,
    "logistic": losses.logistic,
}
# Any class with sample(m, seed) and risk(w) will do. For Gaussian, widen VIEW too.
CLOUD = distributions.Slab(2, 0.3)
VIEW = (-1.4, 5.8), (-1.5, 2.9)


def with_outlier(distance: float) -> tuple[np.ndarray, np.ndarray]:
    X, y = CLOUD.sample(12, 0)
    return np.vstack([X, distance * angles.unit(25)]), np.r_[y, -1]


def fewest_mistakes(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A unit w with the least training error: the middle of the widest of the lowest steps."""
    edges, errors = angles.stairs(X, y)
    i = np.argmax(np.diff(edges) * (errors == errors.min()))
    return angles.unit((edges[i] + edges[i + 1]) / 2)


def least_loss(loss: Callable[[np.ndarray], np.ndarray], Z: np.ndarray, B: float) -> np.ndarray:
    """The best ‖w‖ ≤ B of a polar grid, refined three times. The rows of Z are the yᵢxᵢ."""
    angle, radius, turn, stretch = 0.0, B / 2, 180.0, B / 2
    for rows, columns in ((13, 91), (13, 13), (13, 13), (13, 13)):
        radii = np.clip(radius + stretch * np.linspace(-1, 1, rows), 1e-6 * B, B)
        degrees = angle + turn * np.linspace(-1, 1, columns)
        risks = loss(radii[:, None, None] * (angles.unit(degrees) @ Z.T)).mean(axis=-1)
        i, j = np.unravel_index(risks.round(12).argmin(), risks.shape)  # Ties go to a short w.
        radius, angle = float(radii[i]), float(degrees[j])
        stretch, turn = 4 * stretch / (rows - 1), 4 * turn / (columns - 1)

    # A grid loses its way in the long, nearly level valleys of a piecewise linear loss.
    # So try also their corners: each w that gives two points a margin of exactly 1.
    pairs = Z[np.transpose(np.triu_indices(len(Z), 1))]
    corners = np.linalg.inv(pairs[np.abs(np.linalg.det(pairs)) > 1e-9]).sum(axis=-1)
    W = np.vstack([radius * angles.unit(angle), corners[np.linalg.norm(corners, axis=1) <= B]])
    return W[loss(W @ Z.T).mean(axis=1).round(12).argmin()]


def measure(B: float, sample: live.Sample) -> live.Found:
    """Each field has an entry for "0-1", and one for each of SURROGATES."""
    X, y = sample.X, sample.y
    best = {"0-1": fewest_mistakes(X, y)}
    best |= {name: least_loss(loss, y[:, None] * X, B) for name, loss in SURROGATES.items()}
    return live.Found(w=best, true_error={name: CLOUD.risk(w) for name, w in best.items()})


LOOKS: list[dict] = [
    {"color": plots.COLOURS["zero_one"], "lw": 2},
    {"color": plots.COLOURS["ramp"], "lw": 3, "ls": "--"},
    {"color": plots.COLOURS["hinge"], "lw": 5, "zorder": 1},
    {"color": plots.COLOURS["logistic"], "lw": 3, "ls": "--"},
]


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot()
    plots.plane(ax, *VIEW)
    key = dict(zip(["0-1", *SURROGATES], LOOKS, strict=True))
    plots.legend(ax, {**key, "outlier": plots.MARKS["chosen"]})
    return ax


def draw(ax: plots.Axes, found: live.Found, sample: live.Sample) -> str:
    for w, look in zip(found.w.values(), LOOKS, strict=True):
        ax.plot(*np.outer([-w[1], w[0]], [-8, 8]) / np.linalg.norm(w), **look)
    plots.points(ax, sample.X, sample.y)
    plots.mark(ax, sample.X[-1:], "chosen")
    errors = ", ".join(f"{error:.2f} for {name}" for name, error in found.true_error.items())
    return f"The minimisers' true errors are {errors}."


def outlier() -> live.Demo:
    """One distant mislabelled point misleads the unbounded losses, and not the bounded ones."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="One distant point with the wrong label swings the boundaries that minimise the "
        "hinge and logistic losses, and leaves those of the 0-1 and ramp losses where they were.",
        shows={"distance": 5.5},
        distance=live.Slider("outlier's distance", np.arange(0.5, 6.01, 0.25), 0.5),
        B=sliders.norm_limit(3, 0.5, 10),
        sample=live.Points(with_outlier, mode="drag"),
    )
