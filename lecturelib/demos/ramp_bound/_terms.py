"""The minimum-norm interpolator, and the separable bound on its error against m (chapter 3)."""

from typing import Any

from lecturelib import bounds, distributions, live, plots, sliders, svm


# What to change. Any class with sample(m, seed) and risk(w) will do, if it lies in the plane,
# is separable with margin γ, and has E‖x‖² ≤ 1. Gaussian has no margin.
def distribution(gamma: float) -> Any:
    return distributions.Slab(2, gamma)


SIZES = sliders.whole_steps(10, 20_000)


def guarantee(gamma: float, m: int, delta: float) -> bounds.Bound:
    """The separable bound: the ramp bound with no training loss, at B = ‖w*‖ = 1/γ."""
    return bounds.ramp(train_loss=0, B=1 / gamma, C=1, m=m, delta=delta)


def measure(gamma: float, m: int, seed: int) -> live.Found:
    D = distribution(gamma)
    X, y = D.sample(m, seed)
    fit = svm.hard_svm(X, y)
    return live.Found(
        X=X,
        y=y,
        w=fit.w,  # ŵ, the shortest w with zero training ramp loss
        norm=fit.w_norm,  # ‖ŵ‖
        true_error=D.risk(fit.w),
    )


DOT: dict = {"ls": "", "marker": "o", "ms": 9, "color": plots.COLOURS["true"]}


def setup(fig: plots.Figure) -> plots.Panels:
    plane, stack = plots.plane_and_panel(fig, 1.2)
    plots.log_axis(stack, "x", SIZES[0], SIZES[-1], "sample size m")
    stack.set(ylim=(0, 1.3), ylabel="error")
    plots.line_at_one(stack)
    key = {"complexity": "complexity", "confidence": "confidence", "true error": DOT}
    plots.legend(stack, key, columns=3)
    return plane, stack


def draw(axes: plots.Panels, found: live.Found, gamma: float, m: int, delta: float) -> str:
    plane, stack = axes
    plots.boundary(plane, found.w)
    plots.points(plane, found.X, found.y)
    plots.bound_stack(stack, SIZES, [guarantee(gamma, size, delta) for size in SIZES])
    plots.cursor(stack, m)
    stack.plot(m, found.true_error, clip_on=False, zorder=6, **DOT)
    bound = guarantee(gamma, m, delta)
    return (
        f"‖ŵ‖ = {found.norm:.2f} and ‖w*‖ = {1 / gamma:.2f}. The true error is "
        f"{found.true_error:.3f}. The separable bound is {bound:.3f}{plots.verdict(bound)}."
    )


def terms() -> live.Demo:
    """The separable bound falls like 1/(γ√m), and stays far above the interpolator's error."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The minimum-norm interpolator in the plane, beside its guarantee: two stacked terms "
        "that fall as the sample grows and stay far above the true error.",
        shows={"gamma": 0.2},
        gamma=sliders.gamma(0.4),
        m=sliders.m(200, SIZES[0], SIZES[-1]),
        delta=sliders.delta(),
        seed=live.NewSample(),
    )
