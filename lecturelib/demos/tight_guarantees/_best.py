"""Guarantees on real data, over many shuffles of the rows (chapter 13)."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from lecturelib import bounds, live, plots

Table = Mapping[str, bounds.Bound | Sequence[float]]


def measure(y: np.ndarray, by_name: Table) -> live.Found:
    values = [np.array(found, dtype=float, ndmin=1) for found in by_name.values()]
    medians = {name: float(np.median(each)) for name, each in zip(by_name, values, strict=True)}
    return live.Found(
        values=values,  # for each method, its guarantee on each shuffle
        medians=medians,
        guess=min(np.mean(y > 0), np.mean(y < 0)),  # the error of naming the commoner class
    )


DOT: dict = {"ls": "", "marker": "o", "ms": 4, "color": plots.COLOURS["boundary"]}
GUESS: dict = {"ls": "--", "lw": 1.3, "color": plots.COLOURS["other"]}


def setup(title: str, names: list[str], fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(xlabel="guarantee on the true error")
    plots.bar_rows(ax, names, 1)
    ax.set_title(title, parse_math=False)
    key = {"one shuffle": DOT, "median": "confidence", "error of always\nnaming one class": GUESS}
    plots.legend(ax, key)
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    for row, (values, median) in enumerate(zip(found.values, found.medians.values(), strict=True)):
        ax.barh(row, min(median, 1), 0.6, color=plots.COLOURS["confidence"])
        heights = row + np.linspace(-0.22, 0.22, len(values))
        ax.plot(values.clip(max=1), heights, clip_on=False, **DOT)
    ax.axvline(found.guess, **GUESS)
    least, name = min((median, name) for name, median in found.medians.items())
    verdict = ", no better than naming one class" if least >= found.guess else ""
    edge = " Dots past 1 are drawn at 1." if np.max(found.values) > 1 else ""
    return f"The least median is {bounds.rounded_up(least, '.3f')} ({name}){verdict}.{edge}"


def best(data: Any, by_name: Table, picking: bounds.Bound | None = None) -> live.Demo:
    """The guarantees of several methods, and how much each depends on the shuffle.

    `by_name` has each method's guarantee, or a list with one for each shuffle. `picking` is one
    more row, for Pick-to-Learn.
    """
    by_name = {**by_name, **({} if picking is None else {"Pick-to-Learn": picking})}
    return live.Demo(
        draw,
        setup=partial(setup, data.title, list(by_name)),
        measure=partial(measure, data.y, by_name),
        alt="For each method, a bar at its median guarantee and a dot for each shuffle, with a "
        "line at the error of always naming the commoner class.",
    )
