"""Training and true error against λ, with as many dimensions as points (chapter 11)."""

from typing import Any

import numpy as np

from lecturelib import distributions, live, losses, plots, sliders, svm

# What to change: the sample size, the values of λ, and the distribution. Any class with
# sample(m, seed) and risk(w, b) will do, if the sign of x₁ is the label before the noise.
M = 200
LAMS = live.log_steps(1e-4, 1)


def distribution(d: int, eta: float) -> Any:
    return distributions.Slab(d, 0.05, eta)


def measure(d: int, eta: float, seed: int) -> live.Found:
    D = distribution(d, eta)
    X, y = D.sample(M, seed)
    W = np.array([fit.w for fit in svm.path(X, y, LAMS)])
    scores, flipped = W @ X.T, y * X[:, 0] < 0
    return live.Found(
        x1=X[:, 0],  # the first coordinate of each point
        y=y,  # its label
        flipped=int(flipped.sum()),  # how many labels disagree with x₁
        # The rest have one entry for each of LAMS.
        scores=scores,  # w·x for every point
        copied=(y * scores > 0)[:, flipped].sum(axis=1),  # how many flipped labels are reproduced
        train_error=np.array([losses.error_rate(row, y) for row in scores]),
        true_error=np.array([distributions.true_error(D, w) for w in W]),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    errors, cloud = fig.subplots(1, 2, width_ratios=[1.15, 1])
    plots.log_axis(errors, "x", 8e-5, 1.25, "λ")
    errors.set(ylim=(-0.01, 0.55), ylabel="error")
    noise = {"color": plots.COLOURS["muted"], "ls": "--", "lw": 1.2}
    plots.legend(errors, {"true": "true", "training": "train", "noise η": noise}, columns=3)
    plots.score_axes(cloud)
    return errors, cloud


def draw(axes: plots.Panels, found: live.Found, lam: float, eta: float) -> str:
    errors, cloud = axes
    errors.axhline(eta, color=plots.COLOURS["muted"], ls="--", lw=1.2)
    errors.plot(LAMS, found.train_error, color=plots.COLOURS["train"])
    errors.plot(LAMS, found.true_error, color=plots.COLOURS["true"])
    plots.cursor(errors, lam)
    i = LAMS.index(lam)
    edge = plots.scores(cloud, found.x1, found.scores[i], found.y)
    flips = f"It fits {found.copied[i]} of {found.flipped} flipped labels."
    return (
        f"Training error {found.train_error[i]:.2f}, true error {found.true_error[i]:.2f}. "
        f"{flips if found.flipped else 'No label is flipped.'}"
        f"{' Extreme scores are clipped.' if edge else ''}"
    )


def overfitting() -> live.Demo:
    """With as many dimensions as points, a small λ fits even the wrong labels, and errs more."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="In 200 dimensions a small λ fits even the flipped labels and has a high true error; "
        "as λ grows the training error rises and the true error falls towards the noise level.",
        lam=sliders.lam(1e-4, LAMS[0], LAMS[-1]),
        d=sliders.d(200, 2, 500),
        eta=sliders.eta(0.1, 0.3),
        seed=live.NewSample(),
    )
