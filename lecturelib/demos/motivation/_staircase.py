"""The training error against the angle of w: a staircase, with no slope to follow (chapter 1)."""

from lecturelib import angles, distributions, live, plots, sliders

# What to change. Any class with sample(m, seed) and risk(w, b) in the plane will do.
DISTRIBUTION = distributions.Slab(2, 0.1, 0.2)


def measure(angle: float, m: int, seed: int) -> live.Found:
    X, y = DISTRIBUTION.sample(m, seed)
    w = angles.unit(angle)
    edges, training_errors = angles.stairs(X, y)
    return live.Found(
        X=X,
        y=y,
        w=w,
        wrong=y * (X @ w) <= 0,  # which points w gets wrong
        edges=edges,  # the angles at which the line meets a point
        training_errors=training_errors,  # between each edge and the next
    )


TRUE: dict = {"color": plots.COLOURS["true"], "lw": 1.2}


def setup(fig: plots.Figure) -> plots.Panels:
    plane, curves = plots.plane_and_panel(fig, 1.1)
    plots.angle_axis(curves)
    curves.set(ylim=(-0.02, 1.02), ylabel="error")
    curves.plot(*angles.true_errors(DISTRIBUTION), **TRUE)
    plots.legend(plane, {"w": "other", "mistake": plots.MARKS["mistake"]}, columns=2)
    plots.legend(curves, {"training error": "train", "true error": TRUE}, columns=2)
    return plane, curves


def draw(axes: plots.Panels, found: live.Found, angle: float, m: int) -> str:
    plane, curves = axes
    plots.boundary(plane, found.w, margins=False)
    plots.points(plane, found.X, found.y)
    plots.mark(plane, found.X[found.wrong], "mistake")
    plane.arrow(0, 0, *(0.3 * found.w), width=0.025, lw=0, color=plots.COLOURS["other"], zorder=6)

    steps = found.edges.repeat(2)[1:-1], found.training_errors.repeat(2)
    curves.plot(*steps, color=plots.COLOURS["train"])
    dot: dict = {"ms": 8, "color": plots.COLOURS["other"], "clip_on": False, "zorder": 4}
    curves.plot(angle, found.wrong.mean(), "o", **dot)
    plots.cursor(curves, angle)
    return (
        f"This w gets {found.wrong.sum()} of the {m} points wrong, and the best angle gets "
        f"{round(m * found.training_errors.min())} wrong."
    )


def staircase() -> live.Demo:
    """The training error is a staircase, with no slope for an algorithm to follow."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A line through the origin with its mistakes crossed, and the training error against "
        "its angle: a staircase of flat steps around the smooth curve of the true error.",
        angle=live.Slider("angle of w", range(-180, 181, 2), 70),
        m=sliders.m(20, 5, 200),
        seed=live.NewSample(),
    )
