"""The soft SVM's objective is strongly convex, so one point moves it little (chapter 8)."""

import numpy as np

from lecturelib import bounds, live, losses, plots, sliders, svm

GRID = np.linspace(-1.6, 1.6, 321)  # the values of w that are drawn


# What to change: what happens to the sample. Every point is at x = 1, so the labels say it all.
# The first half of them are +1, and the second half −1.
def changed_labels(y: np.ndarray) -> np.ndarray:
    return y[:-1]


def settle(y: np.ndarray, lam: float) -> live.Found:
    loss = losses.hinge(np.outer(GRID, y)).mean(axis=1)
    fit = svm.soft_svm(np.ones((len(y), 1)), y, lam)
    return live.Found(
        loss=loss,  # the mean hinge loss at each w of GRID
        objective=loss + lam * GRID**2,  # the same, plus λw²
        w=fit.w[0],  # the soft SVM, where the objective is lowest
        lowest=fit.objective,  # the objective there
    )


def measure(lam: float, m: int) -> live.Found:
    y = np.repeat([1, -1], m // 2)
    before, after = settle(y, lam), settle(changed_labels(y), lam)
    return live.Found(
        before=before,
        after=after,
        distance=abs(after.w - before.w),  # how far the minimiser moves
        beta=1 / (lam * m),  # the furthest that it can, on any sample: 1/(λm)
    )


BEFORE: dict = {"color": plots.COLOURS["boundary"]}
AFTER: dict = {"color": plots.COLOURS["other"], "ls": "--"}
BALL: dict = {"marker": "o", "ms": 14, "mec": "white", "zorder": 5}


def setup(fig: plots.Figure) -> plots.Panels:
    dish, well = fig.subplots(1, 2, width_ratios=[1, 1.4], sharey=True)
    for ax in (dish, well):
        ax.set(xlim=(GRID[0], GRID[-1]), ylim=(0.4, 1.6), xticks=[-1, 0, 1], xlabel="w")
    dish.set(title="Mean hinge loss", ylabel="value", yticks=[0.5, 1, 1.5])
    well.set_title("Mean hinge loss + λw²")
    plots.legend(dish, {"all m points": BEFORE, "after the change": AFTER}, columns=2)
    key = {"the minimiser": BEFORE | BALL | {"ls": ""}, "within 1/(λm) of it": "stability"}
    plots.legend(well, key, columns=2)
    return dish, well


def draw(axes: plots.Panels, found: live.Found) -> str:
    (dish, well), start = axes, found.before.w
    reach = np.clip([start - found.beta, start + found.beta], GRID[0], GRID[-1])
    well.fill_between(reach, 0.4, 1.6, color=plots.COLOURS["stability"], alpha=0.35, lw=0)
    for state, look in ((found.before, BEFORE), (found.after, AFTER)):
        dish.plot(GRID, state.loss, **look)
        well.plot(GRID, state.objective, **look)
        well.plot(state.w, state.lowest, **look, **BALL)
        well.plot([state.w] * 2, [0.4, state.lowest], color=look["color"], lw=1, ls=":")
    beta = bounds.rounded_up(found.beta)
    return f"The minimiser moves by {found.distance:.3f}, within 1/(λm) = {beta}."


def bowl() -> live.Demo:
    """One point only tilts a strongly convex objective, so its minimiser moves little."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Changing one point tilts the flat floor of the hinge loss. With the penalty added "
        "the floor is a bowl, and its lowest point moves only a short way.",
        shows={"lam": 1},
        lam=sliders.lam(0.5, 0.01, 5),
        m=live.Slider("m  sample size", [4, 6, 8, 10, 20, 40, 100], 4),
    )
