"""A vote of stumps on the square [−1, 1]², step by step, and its margin bound (chapter 7)."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage

from lecturelib import bounds, live, losses, plots, sliders

Rule = Callable[..., np.ndarray]  # one of the chapter's three functions
DELTA, STEPS = 0.05, 60
WIDTHS = [i / 100 for i in range(4, 101)]  # the values of ρ, up to r = 1


# What to change: the labels, ±1, of the points in the rows of X. `label` is the chapter's rule.
def truth(X: np.ndarray, label: Rule) -> np.ndarray:
    return label(X)


def margin_losses(t: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each ρ, the mean ρ-margin loss of counts[i] points at each margin t[i], from one sort."""
    order = np.argsort(t)
    t, share = t[order].clip(0), counts[order] / counts.sum()
    below = np.searchsorted(t, WIDTHS)  # Their loss is 1 − t/ρ, and the others have none.
    loss = np.r_[0, share.cumsum()][below] - np.r_[0, (share * t).cumsum()][below] / WIDTHS
    return loss.clip(0, 1)


def measure(label: Rule, stumps: Rule, boost: Rule, m: int, N: int, seed: int) -> live.Found:
    X = np.random.default_rng(seed).uniform(-1, 1, (m, 2))
    y, n = truth(X, label), N // 4  # The thresholds cut the square into n × n cells.
    # No stump tells apart the points of one cell, so keep one of each label.
    kind = y * (1 + np.floor((X + 1) * n / 2) @ [1, n])
    _, rows, counts = np.unique(kind, return_index=True, return_counts=True)
    G = stumps(X[rows], N)
    a = boost(G, y[rows], STEPS, counts)
    t = y[rows] * (a @ G.T)

    shared: dict = {"rademacher": np.sqrt(2 * np.log(N) / m), "m": m, "delta": DELTA}
    rest = [bounds.any_margin(train_loss=0, rho=rho, r=1, **shared) for rho in WIDTHS]
    loss = np.array([margin_losses(margins, counts) for margins in t])
    side = (np.arange(n) + 0.5) * 2 / n - 1
    centres = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    h = a @ stumps(centres, N).T
    return live.Found(
        X=X[:200].copy(),  # the first 200 points
        y=y[:200].copy(),  # and their labels
        rest=rest,  # for each ρ, the uniform margin bound without its training loss
        # The rest have a row for each step.
        h=h.reshape(-1, n, n),  # the vote on each cell of the grid
        loss=loss,  # the training loss, for each ρ
        bound=loss + [float(bound) for bound in rest],  # the whole bound, for each ρ
        least_margin=t.min(axis=1),
        train_error=losses.zero_one(t) @ counts / m,
        true_error=losses.zero_one(h * truth(centres, label)).mean(axis=1),
    )


SHADES = LinearSegmentedColormap.from_list(
    "vote", [plots.COLOURS["negative"], "white", plots.COLOURS["positive"]]
)


def setup(fig: plots.Figure) -> plots.Panels:
    plane, stack = plots.plane_and_panel(fig, 1.1)
    plots.plane(plane, (-1, 1))
    plane.set_title("The vote, and 200 of the points")
    plots.log_axis(stack, "x", WIDTHS[0], 1, "width ρ")
    stack.set(ylim=(-0.015, 1.3), ylabel="error", title="The margin bound, uniform in ρ")
    plots.line_at_one(stack)
    terms = {term: term for term in ("confidence", "union", "complexity")}
    plots.legend(stack, {**terms, "training loss": "loss", "true error": "true"}, columns=3)
    return plane, stack


def draw(axes: plots.Panels, found: live.Found, step: int) -> str:
    (plane, stack), i = axes, step - 1
    image = AxesImage(plane, interpolation="nearest", origin="lower", extent=(-1, 1, -1, 1))
    image.set_data(SHADES(0.5 + 0.5 * np.tanh(2 * found.h[i]) * 0.5, bytes=True))
    plane.add_artist(image)
    plots.points(plane, found.X, found.y)

    pairs = zip(found.rest, found.loss[i], strict=True)
    curve = [bounds.Bound(rest.terms | {"loss": loss}) for rest, loss in pairs]
    best = found.bound[i].argmin()
    plots.bound_stack(stack, WIDTHS, curve)
    stack.axhline(found.true_error[i], color=plots.COLOURS["true"])
    plots.cursor(stack, WIDTHS[best])
    return (
        f"Training error {found.train_error[i]:.3f}, true error {found.true_error[i]:.3f}, least "
        f"margin {found.least_margin[i]:z.3f}. The best bound is "
        f"{curve[best]:.2f}{plots.verdict(curve[best])}."
    )


def voting(label: Rule, stumps: Rule, boost: Rule, *, grouped: bool = True) -> live.Demo:
    """The margin bound certifies a boosted vote of stumps, however many steps built it.

    `label(X)` gives the labels, `stumps(X, N)` the m × N votes, and `boost(G, y, steps, counts)`
    a row of weights for each step, where row i of G stands for counts[i] points. The stumps must
    be constant on each cell of an N/4 × N/4 grid, and the true error is exact if the labels are.
    `grouped` must be true. Readers' copies of the chapter pass it.
    """
    if not grouped:
        raise ValueError("voting always groups points: leave out grouped, and give boost counts")
    return live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, label, stumps, boost),
        alt="A weighted vote of stumps picks out a rectangle that no line could, and "
        "the margin bound, drawn against ρ, certifies it.",
        step=live.Slider("step", range(1, STEPS + 1), STEPS, play=True),
        m=sliders.m(20_000, 200, 20_000),
        N=live.Slider("N  stumps", [32, 64, 96, 128], 32),
        seed=live.NewSample(),
    )
