"""The stability bound, the norm bound and the true error, against λ (chapter 8)."""

from typing import Any

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

DELTA = 0.05
LAMS = live.log_steps(0.01, 2)


# What to change: the dimension 2, or the label noise 0.05. Any class with sample(m, seed) and
# risk(w, b) will do if ‖x‖ ≤ 1, since the bounds below are given R = C = 1.
def distribution(gamma: float) -> Any:
    return distributions.Slab(2, gamma, 0.05)


def measure(gamma: float, m: int) -> live.Found:
    D = distribution(gamma)
    X, y = D.sample(m, 0)
    found = live.Found(stability=[], norm_bound=[], true_error=[])  # an entry for each of LAMS
    for lam, fit in zip(LAMS, svm.path(X, y, LAMS), strict=True):
        ramp = losses.ramp(y * (X @ fit.w)).mean()
        shared: dict = {"train_loss": ramp, "m": m, "delta": DELTA}
        found.stability.append(float(bounds.stability_sharp(R=1, lam=lam, **shared)))
        found.norm_bound.append(float(bounds.any_norm(w_norm=fit.w_norm, C=1, r=1, **shared)))
        found.true_error.append(distributions.true_error(D, fit.w))
    return found


KEY: dict = {
    "stability bound": {"color": plots.COLOURS["stability_bound"]},
    "norm bound": {"color": plots.COLOURS["norm_bound"], "ls": "--"},
    "true error": {"color": plots.COLOURS["true"]},
}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(0, 1.5), ylabel="error")
    plots.log_axis(ax, "x", 0.009, 2.2, "regularisation λ")
    plots.line_at_one(ax)
    plots.legend(ax, KEY)
    return ax


def draw(ax: plots.Axes, found: live.Found, lam: float) -> str:
    curves, i = (found.stability, found.norm_bound, found.true_error), LAMS.index(lam)
    for curve, look in zip(curves, KEY.values(), strict=True):
        ax.plot(LAMS, curve, **look)
    plots.cursor(ax, lam)
    return (
        f"The stability bound is {bounds.rounded_up(found.stability[i])}, the norm bound "
        f"{bounds.rounded_up(found.norm_bound[i])}, and the true error {found.true_error[i]:.3f}."
    )


def guarantees() -> live.Demo:
    """The norm bound is tighter than the stability bound unless λ is large."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Against λ the stability bound is U-shaped, the norm bound lies below it except at "
        "large λ, and the true error is flat and lower still.",
        lam=sliders.lam(0.1, LAMS[0], LAMS[-1]),
        gamma=sliders.gamma(0.5, heavy=True),
        m=sliders.m(10_000, 100, 20_000, heavy=True),
    )
