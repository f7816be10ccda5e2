"""The exact chance that the share of heads overshoots, against two bounds (the toolbox)."""

import numpy as np
from scipy import stats

from lecturelib import live, plots

# What to change: how often each toss is repeated when the box is ticked. It must divide every m.
COPIES = 10
EXCESS = np.arange(501) / 1000
QUOTED = 100  # The caption quotes this entry: an excess of 0.1.


def measure(m: int, p: float, copies: bool) -> live.Found:
    tosses = m // COPIES if copies else m
    heads = np.ceil(np.round(tosses * (p + EXCESS), 9))
    return live.Found(  # for each excess ε: the chance that the share of heads is p + ε or more
        exact=stats.binom.sf(heads - 1, tosses, p),
        markov=p / (p + EXCESS),
        hoeffding=np.exp(-2 * m * EXCESS**2),
    )


LOOKS: dict[str, dict] = {
    "Markov's bound": {"color": plots.COLOURS["muted"], "ls": "-."},
    "Hoeffding's bound": {"color": plots.COLOURS["other"], "ls": "--"},
    "the exact chance": {"color": plots.COLOURS["true"]},
}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(0, 0.5), xlabel="excess ε of the share of heads over its mean")
    plots.log_axis(ax, "y", 1e-4, 1.5, "chance of ε or more")
    plots.legend(ax, LOOKS)
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    curves = found.markov, found.hoeffding, found.exact
    for curve, look in zip(curves, LOOKS.values(), strict=True):
        ax.plot(EXCESS, np.maximum(curve, 1e-9), marker="o", markevery=[QUOTED], **look)
    markov, hoeffding, exact = (plots.roughly(curve[QUOTED]) for curve in curves)
    return (
        f"An excess of {EXCESS[QUOTED]} or more has chance {exact}. Hoeffding gives {hoeffding}, "
        f"and Markov {markov}."
    )


def tail() -> live.Demo:
    """Independence makes large deviations exponentially rare, and rarer for a biased coin."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="On a logarithmic axis the chance of too many heads falls like a parabola, just "
        "under Hoeffding's bound, while Markov's bound hardly falls.",
        shows={"p": 0.05},
        m=live.Slider("m  sample size", [10, 20, 30, 50, 100, 200, 300, 500, 1000], 100),
        p=live.Slider("chance of heads", np.arange(1, 11) / 20, 0.5),
        copies=live.Toggle(f"only one toss in {COPIES} is new"),
    )
