"""The norm bound for each of ten RBF kernels, which share δ between them (chapter 9)."""

import numpy as np
from scipy.spatial.distance import cdist

from lecturelib import bounds, distributions, live, losses, plots, sliders

# What to change: the distribution's γ and η, the list of kernels, or the chance of failure.
SQUARES = distributions.Squares(0.4, 0.1)
BANDWIDTHS = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0]
DELTA = 0.05


def solve_dual(Q: np.ndarray, lam: float) -> np.ndarray:
    """α, by chapter 10's projected gradient with momentum, to a duality gap of 0.0001.

    That is quicker than `svm.kernel_svm`, and enough: the bound holds for every w.
    """
    cap, rate = 1 / (2 * lam * len(Q)), 1 / np.abs(Q).sum(axis=1)
    alpha, ahead, run = np.zeros(len(Q)), np.zeros(len(Q)), 0
    for step in range(10_000):
        new = np.clip(ahead + rate * (1 - Q @ ahead), 0, cap)
        run = 0 if (new - ahead) @ ((new - alpha) / rate) < 0 else run + 1  # Overshot: start again.
        alpha, ahead = new, new + run / (run + 3) * (new - alpha)
        if step % 10 == 0:
            t = Q @ alpha  # the margins
            if losses.hinge(t).mean() + 2 * lam * alpha @ (t - 1) < 1e-4:
                break
    return alpha


def bump(squared: np.ndarray, bandwidth: float) -> np.ndarray:
    """The RBF kernel at squared distances. Its floor keeps out underflow, which is slow."""
    return np.exp(np.maximum(squared * (-0.5 / bandwidth**2), -200))


def on_grid(X: np.ndarray, weights: np.ndarray, bandwidth: float, ticks: np.ndarray) -> np.ndarray:
    """h on ticks × ticks. The RBF kernel is a product over the coordinates, which is quick."""
    support = weights != 0
    across, up = (bump((ticks[:, None] - x) ** 2, bandwidth) for x in X[support].T)
    return (up * weights[support]) @ across.T


def measure(lam: float, m: int, seed: int) -> live.Found:
    X, y = SQUARES.sample(m, seed)
    found = live.Found(  # Each field has an entry for each bandwidth.
        true_error=[],
        alone=[],  # the guarantee with all of δ
        tuned=[],  # and with its share, δ/N
    )
    squared, signs = cdist(X, X, "sqeuclidean"), np.outer(y, y)
    for bandwidth in BANDWIDTHS:
        Q = signs * bump(squared, bandwidth)
        alpha = solve_dual(Q, lam)
        weights, margins = alpha * y, Q @ alpha
        loss, w_norm = losses.ramp(margins).mean(), np.sqrt(max(0, alpha @ margins))
        for row, delta in ((found.alone, DELTA), (found.tuned, DELTA / len(BANDWIDTHS))):
            row.append(bounds.any_norm(train_loss=loss, w_norm=w_norm, C=1, r=1, m=m, delta=delta))
        on_squares = on_grid(X, weights, bandwidth, SQUARES.ticks())
        found.true_error.append(SQUARES.risk_on_grid(on_squares))
    return found


def setup(fig: plots.Figure) -> plots.Axes:
    stack = fig.add_subplot()
    plots.log_axis(stack, "x", BANDWIDTHS[0] / 1.04, BANDWIDTHS[-1] * 1.04, "bandwidth ℓ")
    stack.set(ylim=(0, 1.8), yticks=[0, 0.5, 1, 1.5], ylabel="error, and its guarantee")
    plots.line_at_one(stack)
    key = {term: term for term in ("confidence", "union", "complexity")}
    plots.legend(stack, {**key, "training loss": "loss", "true error": "true"})
    return stack


def draw(stack: plots.Axes, found: live.Found, bandwidth: float) -> str:
    i = BANDWIDTHS.index(bandwidth)
    plots.bound_stack(stack, BANDWIDTHS, found.tuned)
    stack.plot(BANDWIDTHS, found.true_error, "o-", ms=4, color=plots.COLOURS["true"])
    plots.cursor(stack, bandwidth)
    return (
        f"True error {found.true_error[i]:.3f}. The guarantee is {found.tuned[i]:.3f}, and would "
        f"be {found.alone[i]:.3f} had only this bandwidth been tried."
    )


def bandwidths() -> live.Demo:
    """The norm bound picks a good bandwidth, and trying ten of them adds little to it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The norm bound against the bandwidth is a valley: above 1 for narrow and for wide "
        "kernels, and below 1 in between, where the true error is also least.",
        shows={"bandwidth": 0.5},
        bandwidth=live.Slider("ℓ  bandwidth", BANDWIDTHS, BANDWIDTHS[len(BANDWIDTHS) // 2]),
        lam=sliders.lam(0.02, 1e-3, 0.1, heavy=True),
        m=sliders.m(500, 50, 500, heavy=True),
        seed=live.NewSample(),
    )
