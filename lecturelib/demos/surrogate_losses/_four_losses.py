"""The 0-1 loss and three that might stand in for it, against y h(x) (chapter 2)."""

import numpy as np
from scipy.optimize import brentq

from lecturelib import live, losses, plots

# What to change: the loss that the slider scales, and its name. It must be positive and
# decreasing, and rise above 1 somewhere on the left.
NAME, LOSS = "logistic", losses.logistic

MARGINS = np.linspace(-2.5, 3, 221)


def measure(c: float) -> live.Found:
    at_zero, low = c * float(LOSS(0.0)), np.empty(0)
    if at_zero < 1:
        low = np.linspace(brentq(lambda t: c * LOSS(t) - 1, -50, 0), 0, 40)
    return live.Found(
        curve=c * LOSS(MARGINS),  # c ℓ(t) at each of MARGINS
        at_zero=at_zero,  # c ℓ(0)
        low_margins=low,  # the margins at which c ℓ is below the 0-1 loss, if there are any
        low_losses=c * LOSS(low) if len(low) else low,  # c ℓ there
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlim=(-2.5, 3), ylim=(-0.1, 2.6), ylabel="loss")
    ax.set_xlabel("functional margin t = y h(x)")
    # The curves overlap, so the wider ones go underneath.
    # A line above the shading is drawn again over it, which would darken a translucent one.
    ax.plot(
        MARGINS, losses.hinge(MARGINS), color=plots.COLOURS["hinge"], lw=9, alpha=0.55, zorder=1
    )
    ax.plot(MARGINS, losses.ramp(MARGINS), color=plots.COLOURS["ramp"], lw=4.5)
    ax.plot([-2.5, 0, np.nan, 0, 3], [1, 1, np.nan, 0, 0], color=plots.COLOURS["zero_one"], lw=2)
    ax.plot(0, 1, "o", color=plots.COLOURS["zero_one"], ms=9)
    widths = {"ramp": {"lw": 4.5}, "hinge": {"lw": 7, "alpha": 0.55}}
    key = {name: {"color": plots.COLOURS[name], **look} for name, look in widths.items()}
    plots.legend(ax, {"0-1": "zero_one", **key, f"c × {NAME}": "logistic", "too low": "union"})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    ax.plot(MARGINS, found.curve, color=plots.COLOURS["logistic"], lw=3)
    start = f"At t = 0 the scaled {NAME} loss is {found.at_zero:.3f}."
    if found.at_zero >= 1:
        return f"{start} It is nowhere below the 0-1 loss."
    ax.fill_between(found.low_margins, found.low_losses, 1, color=plots.COLOURS["union"], lw=0)
    return f"{start} It is below the 0-1 loss from t = {found.low_margins[0]:.2f} to 0."


def four_losses() -> live.Demo:
    """The hinge and ramp losses dominate the 0-1 loss, and the logistic loss does once scaled."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The ramp and hinge losses lie on or above the step of the 0-1 loss; the unscaled "
        "logistic loss dips below it, in a shaded region just left of t = 0.",
        # 1.443 is 1/ln 2, rounded up.
        c=live.Slider("scale c", [*np.arange(0.5, 2.01, 0.05), 1.443], 1),
    )
