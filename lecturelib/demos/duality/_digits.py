"""The support vectors among handwritten threes and eights (chapter 6)."""

from functools import partial

import numpy as np

from lecturelib import live, plots, svm

# What to change: the name of each class, and how many of its furthest images are shown.
NAMES = {1: "threes", -1: "eights"}
FURTHEST = 6


def measure(X: np.ndarray, y: np.ndarray, fit: svm.Fit) -> live.Found:
    by_alpha = fit.support[np.argsort(-fit.alpha[fit.support])]
    by_margin = np.argsort(-y * fit.decision_function(X))
    support = {label: by_alpha[y[by_alpha] == label] for label in NAMES}
    furthest = {label: by_margin[y[by_margin] == label][:FURTHEST] for label in NAMES}
    return live.Found(
        X=X,  # the images, 64 pixels to a row
        support=support,  # for each label, the rows with α > 0, largest α first
        furthest=furthest,  # and the rows of largest margin
    )


def mosaic(images: np.ndarray, columns: int) -> np.ndarray:
    """Rows of 8 × 8 images, with a blank pixel round each."""
    tiles = np.zeros((-(-len(images) // columns) * columns, 10, 10))
    tiles[: len(images), 1:9, 1:9] = images.reshape(-1, 8, 8)
    return np.block([list(row) for row in tiles.reshape(-1, columns, 10, 10)])


def setup(found: live.Found, fig: plots.Figure) -> plots.Figure:
    """The images decide the shapes of their axes, so they are laid out here."""
    grid = fig.subplots(2, 2, width_ratios=[8, 3], gridspec_kw={"wspace": 0.15})
    columns = (max(map(len, found.support.values())) + 1) // 2
    for (near, far), (label, name) in zip(grid, NAMES.items(), strict=True):
        support, colour = (
            found.support[label],
            plots.COLOURS["positive" if label > 0 else "negative"],
        )
        near.set_title(f"{len(support)} {name} are support vectors", color=colour)
        far.set_title("The largest margins", color=colour)
        for ax, rows, across in ((near, support, columns), (far, found.furthest[label], 3)):
            picture = mosaic(found.X[rows], across)
            ax.imshow(picture, cmap="gray_r", vmin=0, vmax=found.X.max(), interpolation="nearest")
            ax.set_axis_off()
    return fig


def draw(fig: plots.Figure, found: live.Found) -> str:
    return (
        f"Of {len(found.X)} digits, w is built from the "
        f"{sum(map(len, found.support.values()))} on the left, shown largest α first. "
        "Those on the right have α = 0."
    )


def digits(X: np.ndarray, y: np.ndarray, fit: svm.Fit) -> live.Demo:
    """The support vectors among threes (+1) and eights (−1) are the doubtful cases."""
    found = measure(X, y, fit)
    return live.Demo(
        draw,
        setup=partial(setup, found),
        measure=lambda: found,
        alt="The support vectors of a hard SVM between threes and eights, as small images, "
        "beside the digits that lie furthest from the boundary.",
    )
