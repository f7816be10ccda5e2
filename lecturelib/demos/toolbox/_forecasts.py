"""A running forecast of how many faces of a die will never be thrown (the toolbox)."""

import numpy as np

from lecturelib import live, plots, sliders

# What to change: the number of faces of the die, the number of experiments, and δ.
FACES, RUNS, DELTA = 50, 60, 0.05


def measure(m: int, seed: int) -> live.Found:
    throws = np.random.default_rng(seed).integers(FACES, size=(m, RUNS)).T
    seen = np.logical_or.accumulate(throws[:, :, None] == np.arange(FACES), axis=1)
    unseen = np.column_stack([np.full(RUNS, FACES), FACES - seen.sum(axis=2)])
    # A face that is unseen so far stays so if each of the remaining throws misses it.
    g = unseen * (1 - 1 / FACES) ** (m - np.arange(m + 1))
    return live.Found(
        g=g,  # a row for each run: the mean of Φ given the first 0, 1, …, m throws
        mean=g[0, 0],  # of Φ, the number of faces that are never thrown
        deviation=np.sqrt(m * np.log(1 / DELTA) / 2),  # McDiarmid's c√(m ln(1/δ)/2), with c = 1
    )


LIMIT: dict = {"color": plots.COLOURS["other"], "ls": "--"}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(0, 1.02), ylim=(-10, 19), xlabel="share of the m throws made so far")
    ax.set_ylabel("forecast of Φ, less its mean")
    plots.legend(ax, {"one experiment": "true", "McDiarmid's limit\nfor the final value": LIMIT})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    paths = found.g - found.mean
    share = np.linspace(0, 1, paths.shape[1])
    gap = np.full((RUNS, 1), np.nan)  # One broken line draws faster than many.
    broken = np.tile(np.r_[share, np.nan], RUNS), np.hstack([paths, gap]).ravel()
    ax.plot(*broken, color=plots.COLOURS["muted"], lw=0.7, alpha=0.5)
    ax.plot(share, paths[0], color=plots.COLOURS["true"])
    ax.plot([0, 1.02], [found.deviation] * 2, **LIMIT)
    return (
        f"The largest of the {RUNS} final values is {paths[:, -1].max():.1f} above the mean of Φ. "
        f"McDiarmid's limit is {found.deviation:.1f}."
    )


def forecasts() -> live.Demo:
    """A quantity that no one draw can change much ends near its mean."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Sixty forecasts start at the mean and wander from it in small steps, and all end "
        "below McDiarmid's limit.",
        shows={"m": 200},
        m=sliders.m(50, 5, 200),
        seed=live.NewSample(),
    )
