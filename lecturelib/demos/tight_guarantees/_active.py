"""The soft SVM's active points, and the guarantee that their number gives (chapter 13)."""

from typing import Any

import numpy as np

from lecturelib import bounds, distributions, live, plots, sliders, svm

DELTA = 0.05
REACH = 1.15  # The picture runs this far from the origin.


# What to change. Any class with sample(m, seed) and risk(w, b, loss) will do.
def distribution(eta: float) -> Any:
    return distributions.Slab(2, 0.3, eta)


def measure(sample: live.Sample, lam: float, eta: float) -> live.Found:
    X, y, m = sample.X, sample.y, len(sample.y)
    w = svm.soft_svm(X, y, lam).w
    is_active = y * (X @ w) <= 1 + 1e-6  # so that rounding hides no point on its margin
    k = int(is_active.sum())
    counts = sorted({k, *(round(m * share**2) for share in np.linspace(0, 1, 16))})
    eps = {j: bounds.compression(k=j, m=m, delta=DELTA) for j in counts}
    return live.Found(
        sample=sample,
        w=w,
        is_active=is_active,  # for each point, whether y w·x ≤ 1
        k=k,  # how many are
        V=distribution(eta).risk(w, 0, lambda t: 1.0 * (t <= 1)),  # the chance that a fresh one is
        error=distributions.true_error(distribution(eta), w),  # the true error
        bound=eps[k],  # ε_k
        curve=np.array([(j / m, float(eps[j])) for j in counts]),  # (k/m, ε_k), for other k
    )


BOUND: dict = {"marker": "s", "ms": 8, "color": plots.COLOURS["support_bound"]}
FRESH: dict = {"ls": "", "marker": "o", "ms": 6, "color": plots.COLOURS["other"]}
ERROR: dict = {"ls": "", "marker": "*", "ms": 10, "color": plots.COLOURS["true"]}
DIAGONAL: dict = {"ls": ":", "lw": 1.2, "color": plots.COLOURS["muted"]}


def setup(fig: plots.Figure) -> plots.Panels:
    plane, panel = fig.subplots(1, 2, width_ratios=[1.5, 1])
    plots.plane(plane, (-REACH, REACH))
    panel.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], ylabel="chance")
    panel.set_xlabel("share of active points, k/m")
    panel.plot([0, 1], [0, 1], **DIAGONAL)
    key = {"active": plots.MARKS["counted"], "guarantee": BOUND, "V": FRESH, "true error": ERROR}
    plots.legend(panel, key | {"k/m": DIAGONAL})
    return plane, panel


def draw(axes: plots.Panels, found: live.Found) -> str:
    plane, panel = axes
    X, y, m = found.sample.X, found.sample.y, len(found.sample.y)
    plots.boundary(plane, found.w)
    plots.points(plane, X, y)
    plots.mark(plane, X[found.is_active], "counted")
    panel.plot(*found.curve.T, color=BOUND["color"])
    for value, look in ((float(found.bound), BOUND), (found.error, ERROR), (found.V, FRESH)):
        panel.plot(found.k / m, value, clip_on=False, zorder=5, **look)
    claim = f"so the guarantee is {found.bound:.3f}"
    if found.sample.edited:
        claim = "but edited points give no guarantee"
    return (
        f"k = {found.k} of {m} points are active, {claim}. V = {found.V:.3f}, and the true "
        f"error is {found.error:.3f}."
    )


def active() -> live.Demo:
    """The fewer points are active, the better the guarantee."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A soft SVM with its active points marked, beside the sample compression bound as a "
        "curve a little above the share of active points.",
        shows={"lam": 0.01},
        lam=sliders.lam(0.001, 0.0001, 1),
        m=sliders.m(100),
        eta=sliders.eta(0, 0.2),
        seed=live.NewSample(),
        sample=live.Points(lambda m, eta, seed: distribution(eta).sample(m, seed)),
    )
