"""The norm bound for the minimum-norm interpolator, on clean and noisy labels (chapter 3)."""

from typing import Any

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm


# What to change. Any class with sample(m, seed) and risk(w) will do, with a C such that
# E‖x‖² ≤ C². For Gaussian, C is np.sqrt(gamma**2 + d), and VIEW should be 4.
def distribution(d: int, gamma: float, eta: float) -> tuple[Any, float]:
    return distributions.Slab(d, gamma, eta), 1


VIEW = 1.05  # the greatest |x₁| in the picture
DELTA = 0.05


def measure(eta: float, d: int, gamma: float, m: int, seed: int) -> live.Found | None:
    """None when no w has zero training ramp loss."""
    D, C = distribution(d, gamma, eta)
    X, y = D.sample(m, seed)
    try:
        fit = svm.hard_svm(X, y)
    except svm.NotSeparableError:
        return None
    scores = X @ fit.w
    return live.Found(
        x1=X[:, 0].copy(),  # the first feature. A view would keep the whole of X in memory
        scores=scores,  # ŵ·x
        y=y,
        norm=fit.w_norm,  # ‖ŵ‖
        train_error=losses.error_rate(scores, y),
        true_error=D.risk(fit.w),
        norm_bound=bounds.any_norm(train_loss=0, w_norm=fit.w_norm, C=C, r=1, m=m, delta=DELTA),
        vc=bounds.vc(train_loss=0, m=m, d=d, delta=DELTA),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    cloud, bars = fig.subplots(1, 2, width_ratios=[1, 1.25])
    plots.score_axes(cloud)
    cloud.set_xlim(-VIEW, VIEW)
    plots.bar_rows(bars, ["training error", "true error", "norm bound", "VC bound"], 1.5)
    plots.line_at_one(bars, "x")
    plots.legend(bars, {term: term for term in ("complexity", "union", "confidence")}, columns=3)
    return cloud, bars


def draw(axes: plots.Panels, found: live.Found | None, d: int, m: int) -> str:
    cloud, bars = axes
    if found is None:
        plots.message(cloud, "no w has zero ramp loss")
        return (
            f"In {d} dimensions no hyperplane fits these {m} labels, so there is no interpolator."
        )
    edge = plots.scores(cloud, found.x1, found.scores, found.y)
    plots.bar(bars, 0, found.train_error, "train")
    plots.bar(bars, 1, found.true_error, "true")
    plots.bound_bar(bars, 2, found.norm_bound)
    plots.bound_bar(bars, 3, found.vc)
    return (
        f"‖ŵ‖ = {found.norm:.2f}, so the norm bound is "
        f"{found.norm_bound:.2f}{plots.verdict(found.norm_bound)}.{edge}"
    )


def certificate() -> live.Demo:
    """The norm bound certifies an interpolator of clean labels, but not one of noisy labels."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="In a thousand dimensions the minimum-norm interpolator fits clean labels with a short "
        "w, and the norm bound certifies it where the VC bound is infinite.",
        eta=sliders.eta(0, heavy=True),
        d=sliders.d(1000, heavy=True),
        gamma=sliders.gamma(0.5, heavy=True),
        m=sliders.m(500, 50, heavy=True),
        seed=live.NewSample(),
    )
