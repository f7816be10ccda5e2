"""The scores of a class on two points, before and after a function acts on each (the toolbox)."""

from collections.abc import Callable

import numpy as np

from lecturelib import angles, live, losses, plots, sliders

# What to change: the two points, of length at most 1, and the functions on the menu.
TWO_POINTS = np.array([[1, 0], [0.6, 0.8]])
FUNCTIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "ramp loss": losses.ramp,
    "hinge loss": losses.hinge,
    "absolute value": np.abs,
    "0-1 loss": losses.zero_one,
}


def rademacher(vectors: np.ndarray) -> float:
    signs = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return float((vectors @ signs.T).max(axis=0).mean() / 2)


def measure(B: float, phi: str) -> live.Found:
    circle = angles.unit(np.arange(1.5, 360, 3))
    W = np.vstack([radius * circle for radius in np.linspace(B / 8, B, 8)])
    scores = W @ TWO_POINTS.T
    images = FUNCTIONS[phi](scores)
    return live.Found(
        scores=scores,  # a row (w·x₁, w·x₂) for each w of a grid on the disc ‖w‖ ≤ B
        images=images,  # φ of each score
        before=rademacher(scores),  # the Rademacher complexity of the scores
        after=rademacher(images),  # and of the images
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2)
    plots.plane(left, (-2.2, 2.2))
    plots.plane(right, (-1.3, 3.1))
    left.set(title="Before", xlabel="score of point 1", ylabel="score of point 2")
    right.set(title="After", xlabel="φ(score of point 1)", ylabel="φ(score of point 2)")
    return left, right


def draw(axes: plots.Panels, found: live.Found) -> str:
    turn = np.array([[1, 1], [1, -1]]) / np.sqrt(2)  # to the diagonals' axes, and back
    for ax, vectors in zip(axes, (found.scores, found.images), strict=True):
        (a, b), (c, d) = (vectors @ turn).min(axis=0), (vectors @ turn).max(axis=0)
        box = np.array([[a, b], [c, b], [c, d], [a, d], [a, b]]) @ turn
        ax.plot(*box.T, color=plots.COLOURS["other"], lw=1.6)
        few = len(np.unique(vectors, axis=0)) < 10
        ax.plot(*vectors.T, "o", color=plots.COLOURS["true"], ms=8 if few else 2, mew=0)
    return f"The complexity is {found.before:.2f} before, and {found.after:.2f} after."


def contraction() -> live.Demo:
    """A 1-Lipschitz function cannot add to the complexity of a set of scores."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="An ellipse of score vectors in a tilted box, and its image under the ramp loss, "
        "whose tilted box has a smaller perimeter.",
        B=sliders.norm_limit(1, 0.1, 1.5),
        phi=live.Choice("function φ", FUNCTIONS),
    )
