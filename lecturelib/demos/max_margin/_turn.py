"""A line to turn by hand, and its geometric margin at every angle (chapter 4)."""

from typing import Any

import numpy as np

from lecturelib import angles, distributions, live, plots, sliders, svm


# What to change. Any class with sample(m, seed) will do, if it lies in the plane. For Gaussian,
# raise VIEW to 4: the clouds overlap, so the whole curve sinks below 0 and there is no star.
def distribution(gamma: float) -> Any:
    return distributions.Slab(2, gamma)


VIEW = 1.15
DEGREES = np.linspace(-60, 60, 1201)
BEST = 1.8  # the angle of the opening sample's hard SVM, which the slider must reach


def measure(gamma: float, m: int, seed: int) -> live.Found:
    X, y = distribution(gamma).sample(m, seed)
    distances = (y[:, None] * X) @ angles.unit(DEGREES).T  # y u·x, for each point and angle
    try:
        best = svm.hard_svm(X, y)
    except svm.NotSeparableError:
        best = None
    return live.Found(
        X=X,
        y=y,
        curve=distances.min(axis=0),  # the geometric margin γ_S at each of DEGREES
        nearest=distances.argmin(axis=0),  # the index of the point that sets it
        best=best,  # the hard SVM, if the sample is separable
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, curve = plots.plane_and_panel(fig, 1)
    plots.plane(plane, (-VIEW, VIEW))
    low = -0.6 if VIEW < 2 else -VIEW
    curve.set(xlim=(-60, 60), ylim=(low, 0.9), ylabel="geometric margin")
    curve.set(xlabel="angle of w, in degrees")
    curve.axhline(0, color=plots.COLOURS["muted"], lw=1)
    curve.axhspan(low, 0, color=plots.COLOURS["faint"], alpha=0.4, lw=0)
    note = "some point is\nmisclassified"
    plots.label(curve, -3, 0.8 * low, note, "muted", ha="right", bbox=None)
    return plane, curve


def draw(axes: plots.Panels, found: live.Found, angle: float) -> str:
    plane, curve = axes
    i = np.abs(DEGREES - angle).argmin()
    margin = found.curve[i]
    w = angles.unit(angle) / (margin if margin > 0 else 1)  # so the nearest point scores ±1
    plots.boundary(plane, w, colour="other", margins=margin > 0)
    plots.points(plane, found.X, found.y)
    plots.mark(plane, found.X[[found.nearest[i]]], "chosen")

    curve.plot(DEGREES, found.curve, color=plots.COLOURS["boundary"])
    plots.cursor(curve, angle)
    below = margin < curve.get_ylim()[0]
    curve.plot(angle, margin, "o", ms=8, color=plots.COLOURS["other"], zorder=4, clip_on=below)
    yours = f"The boxed point sets the margin, {margin:z.3f}."
    if found.best is None:
        return f"{yours} No line through the origin separates this sample."
    peak, widest = np.degrees(np.arctan2(found.best.w[1], found.best.w[0])), 1 / found.best.w_norm
    curve.plot(peak, widest, "*", ms=22, color=plots.COLOURS["boundary"])
    return f"{yours} The widest, at the star, is {widest:.3f} at {peak:z.1f}°."


def turn() -> live.Demo:
    """Of all the lines that separate a sample, one has the widest geometric margin."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A line through the origin, with dashes out to the nearest point; beside it, the "
        "margin against the angle is a curve with a single peak, which is the hard SVM.",
        shows={"angle": BEST},
        angle=live.Slider("angle of w", np.union1d(np.arange(-60, 60.1, 0.5), BEST), 20),
        gamma=sliders.gamma(0.4),
        m=sliders.m(30),
        seed=live.NewSample(),
    )
