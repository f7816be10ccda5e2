"""The hard SVM's exact expected error on the worst cases, between its bounds (chapter 12)."""

import numpy as np

from lecturelib import bounds, live, plots, sliders, worst_case

BOUNDED, LONG_TAILED = "bounded: R = 1", "long-tailed: C² ≤ 2"
SIZES = sliders.whole_steps(10, 10_000)


# What to change: the distribution that a sample of m points is drawn from. Any
# worst_case.Orthogonal with margin γ will do, since its expected error is known exactly.
def distribution(kind: str, gamma: float, m: int) -> worst_case.Orthogonal:
    if kind == BOUNDED:
        return worst_case.bounded(gamma, m)
    return worst_case.long_tailed(gamma, m)


def lower_bound(kind: str, gamma: float, m: int) -> float:
    """Each bound counts the rare points of its own worst case: all the points but one."""
    if kind == BOUNDED:
        return (worst_case.bounded(gamma, m).d - 1) / (2 * np.e * (m + 1))
    return (worst_case.long_tailed(gamma, m).d - 1) / (8 * m)


def measure(kind: str, gamma: float) -> live.Found:
    C = 1 if kind == BOUNDED else np.sqrt(2)
    rows = []
    for m in SIZES:
        source = distribution(kind, gamma, m)
        radius_margin = source.R**2 / (gamma**2 * (m + 1))
        separable = float(bounds.ramp(train_loss=0, B=1 / gamma, C=C, m=m, delta=0.05))
        rows.append((lower_bound(kind, gamma, m), source.unseen(m), radius_margin, separable))
    lower, error, radius_margins, separables = np.array(rows).T
    return live.Found(
        m=np.array(SIZES),  # The rest have an entry for each m.
        lower=lower,  # what no learner can beat on every distribution of this kind
        error=error,  # the hard SVM's expected error
        radius_margin=radius_margins,  # R²/(γ²(m + 1))
        separable=separables,  # chapter 3's bound, at δ = 0.05
    )


LOOKS: dict[str, dict] = {
    "separable bound\n(chapter 3)": {"color": plots.COLOURS["norm_bound"], "ls": "-."},
    "radius-margin bound": {"color": plots.COLOURS["stability_bound"], "ls": "--"},
    "the hard SVM's\nexpected error": {"color": plots.COLOURS["true"], "lw": 3},
    "lower bound,\nfor every learner": {"color": plots.COLOURS["muted"], "lw": 1.6},
}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    plots.log_axis(ax, "x", SIZES[0], SIZES[-1], "sample size m")
    plots.log_axis(ax, "y", 3e-5, 10, "error")
    plots.line_at_one(ax)
    plots.legend(ax, LOOKS)
    return ax


def draw(ax: plots.Axes, found: live.Found, m: int) -> str:
    at = SIZES.index(m)
    curves = found.separable, found.radius_margin, found.error, found.lower
    ax.fill_between(found.m, 1e-9, found.lower, color=plots.COLOURS["faint"], alpha=0.5, lw=0)
    for curve, look in zip(curves, LOOKS.values(), strict=True):
        ax.plot(found.m, curve, marker="o", markevery=[at], **look)
    plots.cursor(ax, m)
    return (
        f"At m = {m:,} the hard SVM errs {found.error[at]:#.3g} on average, between the bounds "
        f"{found.lower[at]:#.3g} and {found.radius_margin[at]:#.3g}."
    )


def rates() -> live.Demo:
    """In the worst case the hard SVM's error falls like 1/m, and no learner does much better."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="On logarithmic axes the hard SVM's expected error falls like 1/m, in a narrow band "
        "between the lower bound and the radius-margin bound, far below chapter 3's bound.",
        gamma=sliders.gamma(0.2, 0.1, 0.5),
        m=sliders.m(200, SIZES[0], SIZES[-1]),
        kind=live.Choice("worst case", [BOUNDED, LONG_TAILED]),
    )
