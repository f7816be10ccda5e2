"""The ramp loss rises above one of its chords, and the hinge loss does not (chapter 5)."""

import numpy as np

from lecturelib import live, losses, plots

# What to change: the margins at the two ends of the chord.
ENDS = np.array([-1.5, 1.5])
MARGINS = np.linspace(-2, 2, 81)
LOSSES = {"ramp": losses.ramp, "hinge": losses.hinge}


def measure() -> dict[str, tuple[float, float]]:
    """For each loss, its height and the chord's, half way between the ends."""
    return {name: (float(loss(ENDS.mean())), loss(ENDS).mean()) for name, loss in LOSSES.items()}


def setup(fig: plots.Figure) -> dict[str, plots.Axes]:
    axes = dict(zip(LOSSES, fig.subplots(1, 2, sharey=True), strict=True))
    for name, ax in axes.items():
        ax.set(xlim=(-2, 2), ylim=(-0.1, 3), xticks=range(-2, 3), xlabel="functional margin t")
        ax.set_title(f"The {name} loss")
    axes["ramp"].set_ylabel("loss")
    return axes


def draw(axes: dict[str, plots.Axes], found: dict[str, tuple[float, float]]) -> str:
    sentences = []
    for name, ax in axes.items():
        loss, (middle, height) = LOSSES[name], found[name]
        ax.plot(MARGINS, loss(MARGINS), color=plots.COLOURS[name], lw=4)
        ax.plot(ENDS, loss(ENDS), "o--", color=plots.COLOURS["boundary"], lw=1.4)
        above = height > middle  # The label goes on the side away from the graph.
        shift, side = (0.1, "left") if above else (-0.1, "right")
        plots.label(ax, ENDS.mean() + shift, height + shift, "chord", ha=side)
        sentences.append(f"the {name} loss is {middle:g} and its chord {height:g}")
    return f"At t = {ENDS.mean():g}, {'; '.join(sentences)}."


def chord() -> live.Demo:
    """The ramp loss rises above a chord, and the hinge loss, which is convex, never does."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The ramp loss levels off at 1, so a chord passes below it; the hinge loss keeps "
        "rising to the left, and is nowhere above its chord.",
    )
