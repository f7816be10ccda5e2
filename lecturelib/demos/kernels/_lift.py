"""Four squares that no line separates, and their quadratic features, which one does (chapter 9)."""

import numpy as np

from lecturelib import distributions, live, plots

# What to change: the distance from the squares to the axes.
GAMMA = 0.4
VIEW = np.linspace(-1.15, 1.15, 100)  # where scores are drawn, along either axis


def measure() -> live.Found:
    X, y = distributions.Squares(GAMMA).sample(120, 0)
    features = np.column_stack([np.sqrt(2) * X.prod(axis=1), X[:, 0] ** 2])
    w = np.array([1 / (np.sqrt(2) * GAMMA**2), 0])
    return live.Found(
        X=X,  # the points, one in each row
        y=y,  # their labels, ±1
        features=features,  # two of each point's three features: √2 x₁x₂ and x₁²
        w=w,  # weights for those, with y w·φ(x) ≥ 1 all over the squares
        scores=np.outer(VIEW, VIEW) / GAMMA**2,  # w·φ(x) = x₁x₂/γ², on VIEW × VIEW
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = plots.plane_and_panel(fig, 1.5)
    left.set_title("The points")
    right.set(xlim=(-1.5, 1.5), ylim=(-0.2, 1.3), xticks=[-1, 0, 1], yticks=[0, 1], aspect="equal")
    right.set(xlabel="√2 x₁x₂", ylabel="x₁²", title="Two of their three features")
    return left, right


def draw(axes: plots.Panels, found: live.Found) -> str:
    left, right = axes
    plots.curves(left, VIEW, found.scores)
    plots.points(left, found.X, found.y)
    plots.boundary(right, found.w)
    plots.points(right, found.features, found.y)
    return "The straight lines in feature space, on the right, are the curves on the left."


def lift() -> live.Demo:
    """No line separates the four squares, but one separates their quadratic features."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Four squares of points with alternating labels, and the same points plotted by their "
        "quadratic features, where a vertical line separates the classes with a margin.",
    )
