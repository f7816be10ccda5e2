"""Which true errors would make so few held-out mistakes a surprise (chapter 11)."""

import numpy as np
from scipy import stats

from lecturelib import bounds, live, plots

# What to change: the number of held-out points, and the chance that the guarantee fails.
N, DELTA = 100, 0.05
LARGEST = 0.3  # the largest true error in the picture
RATES = np.linspace(0, LARGEST, 301)


def measure(p: float, k: int) -> live.Found:
    chances = stats.binom.pmf(np.arange(N + 1), N, p)
    return live.Found(
        chances=chances,  # of 0, 1, …, N errors, if the true error is p
        tail=chances[: k + 1].sum(),  # F_p(k), the chance of k errors or fewer
        tails=stats.binom.cdf(k, N, RATES),  # the same, for each p of RATES
        bound=bounds.holdout(errors=k, n=N, delta=DELTA),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2)
    left.set(xlim=(-1, 1.5 * LARGEST * N), ylim=(0, 0.3), xlabel=f"errors on {N} points")
    left.set_ylabel("probability")
    right.set(xlim=(0, LARGEST), ylim=(0, 1.02), xlabel="true error p", ylabel="shaded probability")
    right.axhline(DELTA, color=plots.COLOURS["muted"], lw=1.2, ls=":")
    plots.label(right, 0.96 * LARGEST, DELTA + 0.05, "δ", bbox=None)
    return left, right


def draw(axes: plots.Panels, found: live.Found, p: float, k: int) -> str:
    left, right = axes
    edges, blue = np.arange(N + 2) - 0.5, plots.COLOURS["holdout_bound"]
    left.stairs(found.chances, edges, fill=True, fc=plots.COLOURS["faint"])
    left.stairs(found.chances[: k + 1], edges[: k + 2], fill=True, fc=blue)
    right.plot(RATES, found.tails, color=blue)
    right.plot(p, found.tail, "o", color=plots.COLOURS["other"], clip_on=False)
    verdict = "is ruled out" if found.tail < DELTA else "is not ruled out"
    return (
        f"At most {k} errors have probability {found.tail:.3f}, so p = {p:g} {verdict}. "
        f"The guarantee is {found.bound:.3f}."
    )


def holdout() -> live.Demo:
    """The holdout bound rules out each true error that would make so few mistakes a surprise."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A binomial distribution with its lower tail shaded, beside the chance of that tail, "
        "which falls below δ as the true error grows.",
        p=live.Slider("p  true error", np.arange(0.02, LARGEST + 0.005, 0.01), 0.07),
        k=live.Slider("errors seen", range(16), 5),
    )
