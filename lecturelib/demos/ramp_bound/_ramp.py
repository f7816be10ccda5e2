"""The ramp loss of each point of a sample, and where those points lie (chapter 3)."""

import numpy as np

from lecturelib import angles, distributions, live, losses, plots

# What to change. Any class with sample(m, seed) will do. For Gaussian, raise VIEW to 4.
POINTS = distributions.Slab(2, 0.05, 0.1)
VIEW = 1.15
DIRECTION = angles.unit(12.5)  # u, the unit vector along w


def measure(norm: float) -> live.Found:
    X, y = POINTS.sample(30, 0)
    t = norm * y * (X @ DIRECTION)  # ‖w‖ times the geometric margin
    return live.Found(
        X=X,
        y=y,
        w=norm * DIRECTION,
        t=t,  # the functional margins y w·x
        ramp=losses.ramp(t),  # their ramp losses
        train_error=losses.zero_one(t).mean(),
    )


def setup(fig: plots.Figure) -> plots.Panels:
    plane, curve = plots.plane_and_panel(fig, 1.1)
    plots.plane(plane, (-VIEW, VIEW))
    curve.set(xlim=(-2.1, 2.1), ylim=(-0.08, 1.3), yticks=[0, 0.5, 1], ylabel="loss")
    curve.set_xlabel("functional margin t = y w·x")
    curve.set_xticks(range(-2, 3), ["≤ −2", "−1", "0", "1", "≥ 2"])
    curve.axvspan(0, 1, color=plots.COLOURS["faint"], alpha=0.4, lw=0)
    for x, text in ((-1, "wrong"), (0.5, "in the\nband"), (1.55, "clear")):
        curve.text(x, 1.17, text, ha="center", va="center")
    step: dict = {"color": plots.COLOURS["zero_one"], "ls": "--", "lw": 1.4}
    curve.plot([-2, 0, 0, 2], [1, 1, 0, 0], zorder=3, **step)
    curve.plot([-2, 0, 1, 2], losses.ramp([-2, 0, 1, 2]), color=plots.COLOURS["ramp"], lw=3)
    plots.legend(curve, {"ramp loss": "ramp", "0-1 loss": step}, columns=2)
    return plane, curve


def draw(axes: plots.Panels, found: live.Found) -> str:
    plane, curve = axes
    t = found.t
    plots.boundary(plane, found.w)
    foot = 0.93 * VIEW * np.array([DIRECTION[1], -DIRECTION[0]])  # on the boundary, low down
    ruler = np.array([foot, foot + DIRECTION / np.linalg.norm(found.w)])
    plane.plot(*ruler.T, color=plots.COLOURS["other"], lw=3, solid_capstyle="butt", zorder=6)
    plots.label(plane, min(ruler[1, 0] + 0.04, 0.76), ruler[0, 1] + 0.04, "1/‖w‖", "other")
    plots.points(plane, found.X, found.y)
    plots.mark(plane, found.X[t <= 0], "mistake")
    plots.points(curve, np.column_stack([t.clip(-2, 2), found.ramp]), found.y)
    return (
        f"Mistakes (crossed): {(t <= 0).sum()}. Others in the band: {((t > 0) & (t < 1)).sum()}. "
        f"The training error is {found.train_error:.2f}, and the ramp loss {found.ramp.mean():.2f}."
    )


def ramp(*, stretch: bool = True) -> live.Demo:
    """The ramp loss penalises mistakes and points within 1/‖w‖ of the boundary.

    `stretch` has no effect. Readers' copies of the chapter pass it.
    """
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Points in the plane, and the same points on the graph of the ramp loss, which is 1 "
        "for the wrong ones, less for those inside the band, and 0 for the rest.",
        norm=live.Slider("‖w‖  norm", live.log_steps(0.5, 10), 2),
    )
