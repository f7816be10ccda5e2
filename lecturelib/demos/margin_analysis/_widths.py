"""The margins of one classifier, and its bounds against the width ρ (chapter 7)."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon

from lecturelib import bounds, distributions, live, losses, plots, sliders

DELTA = 0.05
RHOS = [i / 100 for i in range(2, 101, 2)]  # the widths, up to r = 1


# What to change: the dimension 2, or the label noise 0.05. Any class with sample(m, seed) and
# risk(w, b) will do if E‖x‖² ≤ 1, which gives the unit ball a complexity of at most 1/√m.
def distribution(gamma: float) -> Any:
    return distributions.Slab(2, gamma, 0.05)


def measure(gamma: float, m: int, seed: int) -> live.Found:
    D = distribution(gamma)
    X, y = D.sample(m, seed)
    u = y @ X / np.linalg.norm(y @ X)  # h(x) = u·x, with u along the mean of the yᵢxᵢ
    t = y * (X @ u)
    shared: dict = {"rademacher": 1 / np.sqrt(m), "m": m, "delta": DELTA}
    fixed, free = [], []
    for rho in RHOS:
        loss = losses.margin(t, rho).mean()
        fixed.append(bounds.margin(train_loss=loss, rho=rho, **shared))
        free.append(bounds.any_margin(train_loss=loss, rho=rho, r=1, **shared))
    best = int(np.argmin([float(bound) for bound in free]))
    return live.Found(
        t=t,  # the margin y h(x) of each training point
        fixed=fixed,  # for each of RHOS, the margin bound
        free=free,  # and the one that is uniform in ρ
        best=best,  # the index of the ρ at which the uniform bound is least
        true_error=distributions.true_error(D, u),
    )


DASHED: dict = {"color": plots.COLOURS["norm_bound"], "ls": "--", "lw": 1.8}


def setup(fig: plots.Figure) -> plots.Panels:
    margins, stack = fig.subplots(1, 2, width_ratios=[1, 1.15])
    margins.set(xlim=(-1, 1), ylim=(0, 1.05), xlabel="functional margin y h(x)", ylabel="loss")
    margins.set(xticks=[-1, 0, 1], yticks=[0, 0.5, 1], title="The sample's margins")
    plots.label(margins, -0.95, 0.94, "ρ-margin loss", "ramp")
    plots.label(margins, -0.95, 0.5, "grey: the points\ngreen: their loss", "muted")
    stack.set(xlim=(RHOS[0], 1), ylim=(0, 1.1), xlabel="width ρ", ylabel="error")
    stack.set_title("The margin bound, uniform in ρ")
    plots.line_at_one(stack)
    terms = {term: term for term in ("confidence", "union", "complexity")}
    lines = {"ρ fixed": DASHED, "true error": "true"}
    plots.legend(stack, {**terms, "training loss": "loss", **lines})
    return margins, stack


def draw(axes: plots.Panels, found: live.Found, rho: float) -> str:
    margins, stack = axes
    counts = np.histogram(found.t, np.linspace(-1, 1, 51))[0]
    # Each bin is drawn in two halves, so that every ρ of the slider is an edge.
    edges = np.repeat(np.linspace(-1, 1, 2 * len(counts) + 1), 2)[1:-1]
    heights = np.repeat(0.8 * counts / counts.max(), 4)
    for top, name in ((heights, "faint"), (heights * losses.margin(edges, rho), "loss")):
        outline = np.column_stack([np.r_[-1, edges, 1], np.r_[0, top, 0]])
        margins.add_artist(Polygon(outline, fc=plots.COLOURS[name], lw=0))
    ramp = plots.COLOURS["ramp"]
    margins.plot([-1, 0, rho, 1], [1, 1, 0, 0], color=ramp, clip_on=False, zorder=3)

    plots.bound_stack(stack, RHOS, found.free)
    stack.plot(RHOS, [float(bound) for bound in found.fixed], **DASHED)
    stack.axhline(found.true_error, color=plots.COLOURS["true"])
    for ax in axes:
        plots.cursor(ax, rho)
    return (
        f"The uniform bound is {found.free[RHOS.index(rho)]:.3f} here, and least at "
        f"ρ = {RHOS[found.best]:.2f}, where it is {found.free[found.best]:.3f}. "
        f"The true error is {found.true_error:.3f}."
    )


def widths() -> live.Demo:
    """The best width ρ balances the training loss against the complexity term."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A histogram of margins under the ρ-margin loss, beside the bound against ρ: a U, "
        "whose left wall is the complexity term and whose right wall is the training loss.",
        shows={"rho": 0.48},
        rho=live.Slider("ρ  margin width", RHOS, 0.6),
        m=sliders.m(2000, 100, 20_000),
        gamma=sliders.gamma(0.3),
        seed=live.NewSample(),
    )
