"""Every leave-one-out boundary, and how far each w has moved as a fraction of β (chapter 8)."""

from functools import lru_cache

import numpy as np

from lecturelib import bounds, distributions, live, plots, sliders, svm


# What to change: the margin 0.2, or the label noise 0.1. Any points of the plane will do if
# ‖x‖ ≤ 1, which β assumes.
def noisy_sample(m: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    return distributions.Slab(2, 0.2, 0.1).sample(m, seed)


@lru_cache(maxsize=4)  # A click gives a new sample with the same points, which needs no new fits.
def leave_each_out(rows: tuple[tuple[float, ...], ...], lam: float) -> live.Found:
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    fit, others = svm.soft_svm(X, y, lam), svm.leave_one_out(X, y, lam)
    return live.Found(
        w=fit.w,  # the soft SVM on the whole sample
        others=others,  # row i is the soft SVM without point i
        distances=np.linalg.norm(others - fit.w, axis=1),  # how far each of those is from w
        beta=1 / (lam * len(y)),
    )


def measure(lam: float, sample: live.Sample) -> live.Found:
    return leave_each_out(tuple(map(tuple, np.column_stack([sample.X, sample.y]))), lam)


def setup(fig: plots.Figure) -> plots.Panels:
    plane, panel = plots.plane_and_panel(fig, 0.9)
    panel.set(xlim=(0, 1), ylim=(-0.03, 1.12), xticks=[])
    panel.set(xlabel="the point left out, from first to last", ylabel="distance that w moves / β")
    panel.axhline(1, color=plots.COLOURS["stability_bound"])
    plots.label(panel, 0.5, 1.05, "β = 1/(λm)", "stability_bound", ha="center")
    return plane, panel


def draw(axes: plots.Panels, found: live.Found, sample: live.Sample) -> str:
    (plane, panel), X, others = axes, sample.X, found.others
    i = int(found.distances.round(9).argmax()) if sample.picked is None else sample.picked

    angle = np.arctan2(others[:, 1], others[:, 0])[others.any(axis=1)]
    ends = 2 * np.column_stack([-np.sin(angle), np.cos(angle)])
    lines = np.stack([ends, -ends, np.nan * ends], axis=1).reshape(-1, 2)  # one broken line
    plane.plot(*lines.T, color=plots.COLOURS["muted"], lw=1.2)
    plots.boundary(plane, found.w, margins=False)
    if others[i].any():
        plots.boundary(plane, others[i], colour="other", margins=False, shade=False)
    plots.points(plane, X, sample.y)
    plots.mark(plane, X[[i]], "chosen")

    moves = np.column_stack([(np.arange(len(X)) + 0.5) / len(X), found.distances / found.beta])
    panel.plot(*moves.T, "o", ms=5, color=plots.COLOURS["muted"])
    plots.mark(panel, moves[[i]], "chosen")
    which = "most influential" if sample.picked is None else "chosen"
    return (
        f"Without the {which} point (square) the boundary is the purple one. "
        f"w moves by {found.distances[i]:.3f}, and β = {bounds.rounded_up(found.beta)}."
    )


def fan() -> live.Demo:
    """Leaving out any one point moves the soft SVM by at most β = 1/(λm)."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A narrow fan of boundaries, one for each point left out, beside the distances "
        "that w moves, which all lie below the line β.",
        lam=sliders.lam(0.1, 0.001, heavy=True),
        m=sliders.m(15, 5, 150, heavy=True),
        seed=live.NewSample(),
        sample=live.Points(noisy_sample, mode="pick"),
    )
