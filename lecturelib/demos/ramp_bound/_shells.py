"""The nested balls behind the norm bound, and their bounds as a staircase (chapter 3)."""

import numpy as np
from matplotlib.patches import Circle

from lecturelib import bounds, live, plots, sliders

# What to change. Each ball is GROWTH times as wide as the last. The smooth curve is for 2.
GROWTH = 2
DELTA = 0.05
LONGEST = 16  # the greatest ‖w‖ in the picture


def share(k: np.ndarray) -> np.ndarray:
    """The chance of failure that ball k is allowed. Over k = 1, 2, … they must add up to δ."""
    return 6 * DELTA / (np.pi * k) ** 2


def measure(r: float, m: int, norm: float) -> live.Found:
    def ball(B: float, delta: float) -> float:
        return float(bounds.ramp(train_loss=0, B=B, C=1, m=m, delta=delta))

    def norm_bound(length: float) -> bounds.Bound:
        return bounds.any_norm(train_loss=0, w_norm=length, C=1, r=r, m=m, delta=DELTA)

    k = np.arange(1, max(1, np.ceil(np.log2(LONGEST / r) / np.log2(GROWTH))) + 1)
    radii = r * GROWTH**k
    norms = np.union1d(np.linspace(0, LONGEST, 33), [r, *radii])
    return live.Found(  # Every bound here is what is added to the training loss, at C = 1.
        radii=radii,  # B₁, B₂, …
        steps=np.array(list(map(ball, radii, share(k)))),  # each ball's, with its share of δ
        k=int(np.searchsorted(radii, norm)) + 1,  # the number of the smallest ball that holds w
        bound=norm_bound(norm),  # the norm bound for w
        norms=norms,  # from 0 to LONGEST
        smooth=np.array([float(norm_bound(length)) for length in norms]),  # the norm bound at each
        guessed=np.array([ball(0, DELTA), ball(LONGEST, DELTA)]),  # the ramp bound, with all of δ
    )


GUESSED: dict = {"color": plots.COLOURS["muted"], "ls": "--", "lw": 1.4}


def setup(fig: plots.Figure) -> plots.Panels:
    balls, stairs = plots.plane_and_panel(fig, 1.35)
    plots.plane(balls, (-LONGEST - 1, LONGEST + 1))
    balls.set(xlabel="w₁", ylabel="w₂")
    stairs.set(xlim=(0, LONGEST), ylim=(0, 1.1), xlabel="‖w‖", ylabel="bound − training loss")
    plots.line_at_one(stairs)
    key = {"norm bound": "norm_bound", "smallest ball": "hinge", "norm guessed": GUESSED}
    plots.legend(stairs, key, columns=3)
    return balls, stairs


def draw(axes: plots.Panels, found: live.Found, norm: float) -> str:
    balls, stairs = axes
    radii, steps, i = found.radii, found.steps, found.k - 1
    balls.add_artist(Circle((0, 0), radii[i], fc=plots.COLOURS["complexity"], alpha=0.6, lw=0))
    for radius in radii[radii > 0.1]:
        balls.add_artist(Circle((0, 0), radius, fill=False, ec=plots.COLOURS["hinge"], lw=1.4))
    balls.plot([0, 0.8 * norm], [0, 0.6 * norm], "o-", markevery=[1], color=plots.COLOURS["other"])

    stairs.plot(found.norms, found.smooth, zorder=3, color=plots.COLOURS["norm_bound"])
    stairs.plot(
        np.r_[0, np.repeat(radii, 2)[:-1]], np.repeat(steps, 2), color=plots.COLOURS["hinge"]
    )
    stairs.plot([0, LONGEST], found.guessed, **GUESSED)
    plots.cursor(stairs, norm)
    return (
        f"w is in ball {found.k}, of radius {radii[i]:.3g}, whose bound adds "
        f"{bounds.rounded_up(steps[i])} to the training loss. "
        f"The norm bound adds {found.bound:.3f}."
    )


def shells() -> live.Demo:
    """A union bound over balls whose radii double covers every norm, for about a factor of 2."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Nested balls whose radii double, beside their bounds as a staircase against the "
        "norm; the norm bound is a curve that passes just above the corner of each step.",
        r=live.Slider("r  scale", live.log_steps(0.001, 10), 1),
        m=sliders.m(5000, 1000, 20_000),
        norm=live.Slider("‖w‖  norm", np.arange(0.5, LONGEST, 0.5), 5),
    )
