"""The guarantees of the course for one soft SVM, against its true error (chapter 13)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

DELTA = 0.05  # for each guarantee, at one setting of the sliders
Guarantees = Callable[..., dict[str, bounds.Bound]]


# What to change. The guarantees below take ‖x‖ ≤ 1 on trust.
def distribution(d: int, gamma: float, eta: float) -> Any:
    return distributions.Slab(d, gamma, eta)


def measure(
    guarantees: Guarantees, lam: float, gamma: float, m: int, d: int, eta: float, seed: int
) -> live.Found:
    D, n = distribution(d, gamma, eta), m // 4
    X, y = D.sample(m + n, seed)
    w = svm.soft_svm(X[:m], y[:m], lam).w
    t, held_out = np.split(y * (X @ w), [m])
    ramp, distances = losses.ramp(t).mean(), t / (np.linalg.norm(w) or 1)
    common: dict = {"m": m, "delta": DELTA}

    def any_margin(rho: float) -> bounds.Bound:  # for unit vectors, whose complexity is 1/√m
        loss = losses.margin(distances, rho).mean()
        return bounds.any_margin(train_loss=loss, rademacher=m**-0.5, rho=rho, r=1, **common)

    found = {
        "VC": bounds.vc(train_loss=losses.zero_one(t).mean(), d=d, **common),
        "ramp, B = 1/√λ": bounds.ramp(train_loss=ramp, B=lam**-0.5, C=1, **common),
        "margin bound": min(map(any_margin, live.log_steps(0.01, 1)), key=float),
        "stability": bounds.stability_sharp(train_loss=ramp, R=1, lam=lam, **common),
        **guarantees(w, X[:m], y[:m], DELTA),
        "holdout, m/4 more": bounds.holdout(errors=int(np.sum(held_out <= 0)), n=n, delta=DELTA),
    }
    return live.Found(error=distributions.true_error(D, w), by_name=found)


ERROR: dict = {"color": plots.COLOURS["true"], "lw": 2}


def setup(rows: list[str], fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlabel="guarantee on the true error")
    plots.bar_rows(ax, rows, 1.2)
    plots.line_at_one(ax, "x")
    terms = {name: name for name in ("complexity", "stability", "union", "confidence")}
    plots.legend(ax, {"from the sample": "loss", **terms, "true error": ERROR})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    for row, bound in enumerate(found.by_name.values()):
        plots.bound_bar(ax, row, bound)
    ax.axvline(found.error, zorder=5, clip_on=False, **ERROR)
    least = min(list(found.by_name)[:-1], key=lambda name: float(found.by_name[name]))
    bound = found.by_name[least]
    return (
        f"True error {found.error:.3f}. The least guarantee with no holdout is "
        f"{bound:.3f} ({least}){plots.verdict(bound)}."
    )


def compare(guarantees: Guarantees) -> live.Demo:
    """No guarantee wins everywhere. `guarantees(w, X, y, delta)` gives further bars, by name."""
    rows = list(measure(guarantees, lam=0.1, gamma=0.3, m=20, d=2, eta=0, seed=0).by_name)
    return live.Demo(
        draw,
        setup=partial(setup, rows),
        measure=partial(measure, guarantees),
        alt="A bar for each guarantee of the course, stacked by term, with lines at the true "
        "error and at 1.",
        shows={"eta": 0.1},
        lam=sliders.lam(0.0002, 0.0001, 1),
        gamma=sliders.gamma(0.3),
        m=sliders.m(200, 20, 1000, heavy=True),
        d=sliders.d(2, heavy=True),
        eta=sliders.eta(0, 0.2),
        seed=live.NewSample(),
    )
