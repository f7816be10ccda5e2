"""The guarantees on real data against λ, from the first m training points (chapter 11)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from lecturelib import bounds, live, plots, sliders

Rows = tuple[np.ndarray, np.ndarray]  # points and their labels
Outcome = tuple[float, Mapping[str, bounds.Bound]]  # the held-out error, and the guarantees
Trial = Callable[..., Outcome]
Trials = Mapping[float, Outcome]  # for each λ


def measure(trial: Trial, lams: Sequence[float], train: Rows, held_out: Rows, m: int) -> Trials:
    X, y = train[0][:m], train[1][:m]
    return {lam: trial(lam, X, y, *held_out) for lam in lams}


TOP = 1.6
LINES = ("vc", "norm_bound", "stability_bound", "pac_bayes", "holdout_bound")
ERROR: dict = {"lw": 1.2, "marker": "D", "ms": 4, "color": plots.COLOURS["held_out"]}
GUESS: dict = {"ls": "--", "lw": 1.3, "color": plots.COLOURS["other"]}
TERMS = {"training loss": "loss"}
TERMS |= {name: name for name in ("complexity", "stability", "union", "confidence")}


def setup_bars(ax: plots.Axes, names: list[str], label: str) -> None:
    plots.bar_rows(ax, names, TOP)
    ax.set(xticks=[0, 0.5, 1, 1.5], xlabel=label)
    plots.line_at_one(ax, "x")


def draw_bars(ax: plots.Axes, by_name: Mapping[str, bounds.Bound]) -> str:
    for row, bound in enumerate(by_name.values()):
        plots.bound_bar(ax, row, bound)
    name = min(by_name, key=lambda name: float(by_name[name]))
    vacuous = sum(float(bound) >= 1 for bound in by_name.values())
    return f"The least is {by_name[name]:.3f} ({name}). Vacuous: {vacuous} of {len(by_name)}."


def setup(data: Any, lams: Sequence[float], names: list[str], fig: plots.Figure) -> plots.Panels:
    curves, bars = fig.subplots(1, 2, width_ratios=[1.25, 1])
    plots.log_axis(curves, "x", min(lams) / 1.2, max(lams) * 1.2, "λ")
    curves.set(ylim=(0, TOP), yticks=[0, 0.5, 1, 1.5], ylabel="error")
    curves.set_title(data.title, parse_math=False)
    plots.line_at_one(curves)
    plots.legend(curves, {**dict(zip(names, cycle(LINES))), "held-out error": ERROR}, columns=3)
    setup_bars(bars, names, "guarantee at this λ")
    plots.legend(bars, TERMS, columns=2)
    return curves, bars


def draw(axes: plots.Panels, found: Trials, lam: float) -> str:
    curves, bars = axes
    error, by_name = found[lam]
    for name, colour in zip(by_name, cycle(LINES)):
        curve = [min(float(each[name]), 10 * TOP) for _, each in found.values()]
        curves.plot(list(found), curve, color=plots.COLOURS[colour])
    curves.plot(list(found), [each for each, _ in found.values()], **ERROR)
    plots.cursor(curves, lam)
    return f"Held-out error {error:.3f}. {draw_bars(bars, by_name)}"


def compare(
    data: Any, trial: Trial, lams: Sequence[float], train: Rows, held_out: Rows
) -> live.Demo:
    """`trial(lam, X, y, X_held, y_held)` against λ, on the first m points of `train`."""
    lam, most = live.Slider("λ  regularisation", lams, lams[len(lams) // 2]), len(train[1])
    names = list(trial(lam.value, *train, *held_out)[1])
    return live.Demo(
        draw,
        setup=partial(setup, data, lams, names),
        measure=partial(measure, trial, lam.values, train, held_out),
        alt="The guarantees and the held-out error as curves against λ, with a line at 1, "
        "beside a stacked bar for each guarantee at the chosen λ.",
        lam=lam,
        m=sliders.m(most, min(10, most // 2), most, heavy=True),
    )


def best(data: Any, trials: Trials, guess: float) -> live.Demo:
    """Each guarantee at its own best λ. `guess` is the error of always naming one class."""
    outcomes = list(trials.values())
    least = {name: min((each[name] for _, each in outcomes), key=float) for name in outcomes[0][1]}

    def setup_best(fig: plots.Figure) -> plots.Axes:
        ax = fig.subplots()
        setup_bars(ax, list(least), "guarantee at its best λ")
        ax.set_title(data.title, parse_math=False)
        ax.axvline(guess, zorder=2.6, **GUESS)
        plots.legend(ax, {**TERMS, "always one class": GUESS})
        return ax

    return live.Demo(
        draw_bars,
        setup=setup_best,
        measure=lambda: least,
        alt="A bar for each guarantee, stacked by term, with lines at 1 and at the error of "
        "always naming one class.",
    )
