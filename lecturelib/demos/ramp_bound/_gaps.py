"""Generalisation gaps over many samples, against what the ramp bound allows (chapter 3)."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.patches import Polygon

from lecturelib import bounds, distributions, live, losses, plots, sliders

# What to change. The solid line is proved for a loss that is 1-Lipschitz and lies in [0, 1].
LOSS = losses.ramp
# At η = 0.5 the labels are coin flips. Any class with sample(m, seed) and risk(w, loss=) will
# do, if you keep E‖x‖² ≤ C². Gaussian(d, s) has C² = s² + d.
COINS, RMS_LENGTH = distributions.Slab(300, 0.05, 0.5), 1
REPEATS = 200


@lru_cache(maxsize=12)  # Drawing the samples is the slow part, and does not depend on B.
def unit_vectors(D: Any, m: int) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each sample: the margins of e₁, the unit vector along Σ yᵢxᵢ, and its margins."""
    rows = []
    for seed in range(REPEATS):
        X, y = D.sample(m, seed)
        u = y @ X / np.linalg.norm(y @ X)
        rows.append((y * X[:, 0], u, y * (X @ u)))
    return rows


def measure(B: float, m: int) -> live.Found:
    t_fixed, units, t_fitted = map(np.array, zip(*unit_vectors(COINS, m), strict=True))
    e1 = np.eye(1, units.shape[1])[0]
    true_fitted = np.array([COINS.risk(B * u, loss=LOSS) for u in units])
    return live.Found(  # true minus training loss, on each sample
        fixed=COINS.risk(B * e1, loss=LOSS) - LOSS(B * t_fixed).mean(axis=1),  # for w = B e₁
        fitted=true_fitted - LOSS(B * t_fitted).mean(axis=1),  # for w of length B along Σ yᵢxᵢ
    )


HOEFFDING: dict = {"color": plots.COLOURS["holdout_bound"], "ls": "--"}
BINS = np.linspace(-0.3, 1.3, 129)


def setup(fig: plots.Figure) -> plots.Panels:
    top, bottom = fig.subplots(2, 1, sharex=True)
    for ax, title in ((top, "w fixed in advance"), (bottom, "w fitted to the sample")):
        ax.set(xlim=(-0.2, 1.1), ylim=(0, 1.1), yticks=[], ylabel="samples", title=title)
        plots.line_at_one(ax, "x")
    bottom.set_xlabel("generalisation gap: true risk − training loss")
    key = {
        "confidence alone (Hoeffding)": HOEFFDING,
        "complexity + confidence (the ramp bound)": "norm_bound",
    }
    plots.legend(bottom, key, columns=2)
    return top, bottom


def draw(axes: plots.Panels, found: live.Found, B: float, delta: float, m: int) -> str:
    bound = bounds.ramp(train_loss=0, B=B, C=RMS_LENGTH, m=m, delta=delta)
    low, high = bound.terms["confidence"], float(bound)
    fixed, fitted = found.fixed, found.fitted
    for ax, values in zip(axes, (fixed, fitted), strict=True):
        counts = np.histogram(values, BINS)[0]
        heights = np.r_[0, np.repeat(counts / counts.max(), 2), 0]
        outline = np.column_stack([np.repeat(BINS, 2), heights])
        ax.add_artist(Polygon(outline, fc=plots.COLOURS["muted"], alpha=0.7, lw=0))
        ax.axvline(low, **HOEFFDING)
        ax.axvline(high, color=plots.COLOURS["norm_bound"])
    if high > 1.1:
        plots.label(axes[1], 1.09, 0.5, f"{bound:.2f} →", "norm_bound", ha="right")
    return (
        f"Gaps over the dashed line: {(fixed > low).sum()} fixed, {(fitted > low).sum()} fitted. "
        f"Over the solid line: {(np.maximum(fixed, fitted) > high).sum()}. "
        f"δ allows about {delta * REPEATS:g} of the {REPEATS}."
    )


def gaps() -> live.Demo:
    """Fitting w to the sample shifts its generalisation gap, which the complexity term covers."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Two histograms of generalisation gaps: a fixed predictor's are centred on zero, and "
        "a fitted one's pass Hoeffding's line but stay well short of the ramp bound's.",
        B=sliders.norm_limit(3, 0.1, 6, heavy=True),
        delta=sliders.delta(),
        m=sliders.m(100, 50, 250, heavy=True),
    )
