"""The Lagrangian and the dual function of an SVM with one point (chapter 6)."""

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from lecturelib import live, plots

# What to change: the values of w that are drawn, and the values on the two sliders.
WS = np.linspace(-0.5, 3.2, 150)
POSITIONS = np.arange(0.75, 1.11, 0.05)
ALPHAS = np.sort(np.r_[np.arange(0, 2.01, 0.05), 1 / POSITIONS**2])  # with each one's best α


def measure(alpha: float, x: float) -> live.Found:
    def lagrangian(w: Any, alpha: Any) -> Any:
        return w**2 / 2 + alpha * (1 - x * w)

    # Its derivative in w is w − αx, so it is least at w = αx.
    return live.Found(
        primal=1 / (2 * x**2),  # the least ½w² with xw ≥ 1, which is at w = 1/x
        lagrangian=lagrangian(WS, alpha),  # ½w² + α(1 − xw), for each of WS
        w=alpha * x,  # where it is least
        g=lagrangian(alpha * x, alpha),  # its value there: the dual function g(α)
        dual=lagrangian(ALPHAS * x, ALPHAS),  # g, for each of ALPHAS
    )


DASHES: dict = {"color": plots.COLOURS["boundary"], "ls": "--", "lw": 1.2}


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2, sharey=True)
    left.set(xlim=(-0.5, 3.2), ylim=(-0.7, 1.6), xlabel="w", ylabel="value")
    right.set(xlim=(-0.05, 2.05), xlabel="α")
    left.set_title("Minimise over w")
    right.set_title("Then maximise over α")
    left.plot(WS, WS**2 / 2, color=plots.COLOURS["boundary"])
    plots.legend(
        left, {"½w²": "boundary", "Lagrangian": "other", "not feasible": "faint"}, columns=3
    )
    plots.legend(right, {"dual g(α)": "train", "primal value": DASHES}, columns=2)
    return left, right


def draw(axes: plots.Panels, found: live.Found, alpha: float, x: float) -> str:
    left, right = axes
    wall = Rectangle((-0.5, -0.7), 0.5 + 1 / x, 2.3, fc=plots.COLOURS["faint"], alpha=0.6, zorder=0)
    left.add_artist(wall)
    left.plot(WS, found.lagrangian, color=plots.COLOURS["other"])
    left.plot(1 / x, found.primal, "*", ms=22, color=plots.COLOURS["boundary"])
    right.plot(ALPHAS, found.dual, color=plots.COLOURS["train"])
    for ax, place in ((left, found.w), (right, alpha)):
        ax.axhline(found.primal, **DASHES)
        ax.plot(place, found.g, "o", ms=9, color=plots.COLOURS["other"], zorder=5, clip_on=False)

    gap = found.primal - found.g
    below = f"{gap:.3f} below" if gap > 0.001 else "just below"
    return (
        f"The Lagrangian is least at w = {found.w:.2f}. Its minimum, g(α) = {found.g:z.3f}, is "
        f"{'equal to' if np.isclose(x * found.w, 1) else below} the primal value."
    )


def one_constraint() -> live.Demo:
    """The Lagrangian's minimum never exceeds the primal value, and the best α attains it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="As the multiplier grows the Lagrangian's parabola turns about the constrained "
        "optimum; its minimum climbs to the primal value, touches it, and falls again.",
        shows={"alpha": 1},
        alpha=live.Slider("α  multiplier", ALPHAS, 0.4),
        x=live.Slider("x  position", POSITIONS, 1),
    )
