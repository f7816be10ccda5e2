"""The margins of a small neural network, as more of its labels are flipped (chapter 13)."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from lecturelib import live, plots

Margins = Callable[[Any, np.ndarray, np.ndarray], np.ndarray]

# What to change: the number of hidden units.
WIDTH = 64
TRAIN, CENTRE, HELD_OUT = slice(300), slice(300, 400), slice(400, None)


@cache
def trained(eta: float) -> tuple[Any, np.ndarray, np.ndarray]:
    """A network, and all the images and labels. The share η of the training labels is flipped."""
    from sklearn.datasets import load_digits
    from sklearn.neural_network import MLPClassifier

    images, digits = load_digits(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(digits))
    X, y = images[order] - images[order[CENTRE]].mean(axis=0), np.where(digits[order] < 5, 1, -1)
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    y[: round(eta * TRAIN.stop)] *= -1
    net = MLPClassifier((WIDTH,), solver="lbfgs", alpha=1e-3, max_iter=2000, random_state=0)
    return net.fit(X[TRAIN], y[TRAIN]), X, y


def measure(normalised_margins: Margins, eta: float) -> live.Found:
    margins, clean = (normalised_margins(*trained(share)) for share in (eta, 0))
    return live.Found(
        margins=margins[TRAIN],  # the normalised margins of the training points
        clean=clean[TRAIN],  # the same, for the network that was given no flipped label
        error=float(np.mean(margins[HELD_OUT] <= 0)),  # on held-out images, with their true labels
    )


CLEAN: dict = {"color": plots.COLOURS["muted"], "ls": "--"}
NOISY: dict = {"color": plots.COLOURS["other"], "lw": 3}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(-0.005, 0.16), ylim=(0, 1.02), xlabel="normalised margin ρ")
    ax.set_ylabel("share of training points below ρ")
    plots.legend(ax, {"this network": NOISY, "with no label\nflipped": CLEAN})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    rho = np.linspace(-0.005, 0.16, 661)
    for margins, look in ((found.margins, NOISY), (found.clean, CLEAN)):
        ax.plot(rho, np.mean(margins < rho[:, None], axis=1), **look)
    return (
        f"Training error {np.mean(found.margins <= 0):.2f}, median normalised margin "
        f"{np.median(found.margins):.3f}, held-out error {found.error:.2f}."
    )


def network(normalised_margins: Margins) -> live.Demo:
    """A network fits any labels, but the wrong ones only with small margins.

    `normalised_margins(net, X, y)` is the chapter's own function.
    """
    return live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, normalised_margins),
        alt="The share of training points below each normalised margin. With flipped labels the "
        "curve rises much sooner, though no margin is negative.",
        shows={"eta": 0.2},
        eta=live.Slider("η  label noise", (0, 0.05, 0.1, 0.2, 0.3, 0.5), heavy=True),
    )
