"""Rademacher complexity as it is defined: toss signs, pick the best line, average (the primer)."""

import numpy as np

from lecturelib import angles, distributions, live, plots, sliders

# What to change. The labels are not used, so any class with sample(m, seed) in the plane will do.
DISTRIBUTION = distributions.Slab(2, 0)
TOSSES = 2000


def measure(N: int, m: int, seed: int) -> live.Found:
    X, _ = DISTRIBUTION.sample(m, 0)
    W = angles.unit(np.arange(N) * 360 / N)
    guesses = np.where(W @ X.T >= 0, 1.0, -1.0)  # a row for each classifier
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (m, TOSSES // 2)).T
    signs = np.vstack([signs, -signs])  # Opposites are equally likely, and steady the mean.
    agreements = signs @ guesses.T / m  # a row for each toss, and a column for each classifier
    best, winner = agreements.max(axis=1), agreements[0].argmax()
    return live.Found(
        X=X,
        W=W,  # the class: a row w for each classifier sgn(w·x)
        signs=signs[0],  # this toss
        w=W[winner],  # the classifier that agrees with it best
        missed=guesses[winner] != signs[0],  # which signs that one does not match
        best=best,  # the best agreement, for each of many tosses. This toss is the first
        rademacher=best.mean(),  # their mean
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, shares = plots.plane_and_panel(fig, 1.1)
    shares.set(xlim=(-1.1, 1.1), ylim=(0, 1.05), xlabel="best agreement with the signs")
    shares.set(xticks=[-1, -0.5, 0, 0.5, 1], yticks=[], ylabel="how often")
    plots.legend(plane, {"best classifier": "boundary", "miss": plots.MARKS["mistake"]}, columns=2)
    plots.legend(shares, {f"{TOSSES:,} tosses": "complexity", "their mean": "true"}, columns=2)
    return plane, shares


def draw(axes: plots.Panels, found: live.Found, m: int) -> str:
    plane, shares = axes
    for w1, w2 in found.W:
        plane.plot([0, -2 * w2], [0, 2 * w1], color=plots.COLOURS["faint"], lw=0.6, zorder=1)
    plots.boundary(plane, found.w, margins=False)
    plots.points(plane, found.X, found.signs)
    plots.mark(plane, found.X[found.missed], "mistake")

    # An agreement is one of −1, −1 + 2/m, …, 1.
    counts = np.bincount(np.rint((found.best + 1) * m / 2).astype(int), minlength=m + 1)
    bars: dict = {"color": plots.COLOURS["complexity"], "lw": min(20, 240 / m)}
    shares.vlines(np.linspace(-1, 1, m + 1), 0, counts / counts.max(), zorder=1, **bars)
    shares.plot([found.rademacher] * 2, [0, 1.05], color=plots.COLOURS["true"])
    return (
        f"The best classifier misses {found.missed.sum()} of these {m} signs, an agreement of "
        f"{found.best[0]:.2f}. The mean over tosses is {found.rademacher:.2f}."
    )


def best_fit() -> live.Demo:
    """Rademacher complexity is how well a class can match random signs, on average."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Points with random signs and the line that matches most of them; beside it, a "
        "histogram of that best agreement over many tosses, whose mean is the complexity.",
        shows={"N": 128},
        N=live.Slider("classifiers in the class", [1, 2, 4, 8, 16, 32, 64, 128], 8),
        m=sliders.m(10, 2, 200),
        seed=live.NewSample("new signs"),
    )
