"""Cross-validation beside the exact true error, and the λ that each rule chooses (chapter 11)."""

import numpy as np

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

# What to change: the clouds, and the size of the noise that features 1 and 2 share.
CLOUDS = distributions.Gaussian(d=50, separation=2.5, eta=0.1)
SHARED = 4
LAMS = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


def mixing() -> np.ndarray:
    """A point z of the clouds is seen as x = zA. The scale makes E‖x‖² = 1, so that C = 1."""
    A = np.eye(CLOUDS.d)
    A[1, :2] = SHARED
    return A / np.sqrt(np.sum(A**2) + CLOUDS.separation**2)


def measure(m: int, folds: int, seed: int) -> live.Found:
    A, (Z, y) = mixing(), CLOUDS.sample(m, seed)
    X = Z @ A

    def fits(rows: np.ndarray) -> np.ndarray:
        return np.array([fit.w for fit in svm.path(X[rows], y[rows], LAMS)])

    mistakes = np.zeros(len(LAMS))
    for fold in range(folds):
        out = np.arange(m) % folds == fold
        mistakes += losses.zero_one(y[out] * (fits(~out) @ X[out].T)).sum(axis=1)

    W = fits(np.arange(m))
    margins = y * (W @ X.T)
    norm_bound = [
        float(bounds.any_norm(train_loss=loss, w_norm=norm, C=1, r=1, m=m, delta=0.05))
        for loss, norm in zip(losses.ramp(margins).mean(1), np.linalg.norm(W, axis=1), strict=True)
    ]
    return live.Found(
        # These have one entry for each of LAMS.
        train_error=losses.zero_one(margins).mean(axis=1),
        cv_error=mistakes / m,
        true_error=np.array([CLOUDS.risk(A @ w) for w in W]),  # w·x = (Aw)·z
        # These are positions in LAMS. Of equal values, the largest λ is chosen.
        by_cv=int(np.flatnonzero(mistakes == mistakes.min())[-1]),
        by_bound=int(np.argmin(norm_bound)),
    )


CV: dict = {"color": plots.COLOURS["holdout_bound"], "ls": "--"}
BY_CV: dict = {"ls": "", "marker": "*", "ms": 18, "color": plots.COLOURS["holdout_bound"]}
BY_BOUND: dict = {"ls": "", "marker": "P", "ms": 12, "color": plots.COLOURS["norm_bound"]}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(-0.01, 0.6), ylabel="error")
    plots.log_axis(ax, "x", LAMS[0] / 1.25, LAMS[-1] * 1.25, "λ")
    curves = {"true error": "true", "cross-validation": CV, "training error": "train"}
    choices = {"chosen by\ncross-validation": BY_CV, "chosen by\nthe norm bound": BY_BOUND}
    plots.legend(ax, curves | choices)
    return ax


def draw(ax: plots.Axes, found: live.Found, lam: float) -> str:
    ax.plot(LAMS, found.train_error, color=plots.COLOURS["train"])
    ax.plot(LAMS, found.cv_error, **CV)
    ax.plot(LAMS, found.true_error, color=plots.COLOURS["true"])
    for i, look in ((found.by_cv, BY_CV), (found.by_bound, BY_BOUND)):
        ax.plot(LAMS[i], found.true_error[i], **look)
    plots.cursor(ax, lam)
    i, true = LAMS.index(lam), found.true_error
    return (
        f"Estimate {found.cv_error[i]:.2f}, true error {true[i]:.2f}. "
        f"Cross-validation's choice errs {true[found.by_cv]:.2f}, "
        f"and the bound's {true[found.by_bound]:.2f}."
    )


def cross_validation() -> live.Demo:
    """Cross-validation follows the true error, and chooses a better λ than the norm bound does."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Against λ the true error is U-shaped, and the cross-validation error follows it. "
        "Cross-validation chooses a λ near the bottom, and the norm bound one that is too large.",
        shows={"lam": 0.01},
        lam=live.Slider("λ  regularisation", LAMS, LAMS[0]),
        m=sliders.m(100, 40, 500, heavy=True),
        folds=live.Slider("folds", (2, 3, 5, 10), 5, heavy=True),
        seed=live.NewSample(),
    )
