"""Run a reader's algorithm for a limited number of steps, and step through what it yields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib._checks import Array, briefly
from lecturelib.live._controls import Slider
from lecturelib.plots import COLOURS


def _faulty(cause: str) -> Exception:
    return briefly(ValueError(cause), f"This demo cannot draw your algorithm: {cause}.")


def record(run: Iterable[Any], steps: Sequence[int], **shapes: tuple[int, ...]) -> list[Array]:
    """What a generator yields at some steps, counted from 1: an array for each named part.

    Each array has a row for each step. If the run ends sooner, the last row is its last state.
    The parts are copied, so an algorithm may update its arrays in place.

    >>> record(([k, -k] for k in range(1, 8)), [1, 5, 10, 20], w=(2,))[0].tolist()
    [[1.0, -1.0], [5.0, -5.0], [7.0, -7.0]]
    """
    if not shapes or not len(steps) or (np.diff(steps, prepend=0) < 1).any():
        raise ValueError("record needs steps that rise from 1, and a shape such as w=(2,)")
    wanted = ", ".join(shapes)
    if not isinstance(run, Iterator):
        raise _faulty(f"it must yield {wanted} at each step, not return a result")
    rows, done = [], 0
    with np.errstate(all="ignore"):  # An overflow is reported by _parts, with its step.
        for step in steps:
            if not (stretch := list(islice(run, step - done))):
                break
            done += len(stretch)
            rows.append(_parts(stretch[-1], done, shapes))
    if not rows:
        raise _faulty(f"it stopped before it yielded any {wanted}")
    return [np.array(column) for column in zip(*rows, strict=True)]


def _parts(state: Any, step: int, shapes: dict[str, tuple[int, ...]]) -> list[Array]:
    parts = state if len(shapes) > 1 else (state,)
    advice = f"it must yield {', '.join(shapes)} at each step"
    if not isinstance(parts, tuple) or len(parts) != len(shapes) or any(p is None for p in parts):
        raise _faulty(advice)
    try:
        arrays = [np.array(part, dtype=float) for part in parts]
    except (TypeError, ValueError):
        raise _faulty(f"{advice}, as numbers, and nothing more") from None
    for array, (name, shape) in zip(arrays, shapes.items(), strict=True):
        if array.shape != shape:
            raise _faulty(f"{advice}, and {name} must have shape {shape}, not {array.shape}")
        if not (np.abs(array) < 1e100).all():
            raise _faulty(f"{name} has diverged by step {step}, so try shorter steps")
    return arrays


def step_slider(
    steps: Iterable[int], value: int, last: Callable[[Any], int] | None = None
) -> Slider:
    """A slider over an algorithm's steps, with a play button.

    `last(found)` is the step at which the measured run ends. Play stops there.
    """
    slider = Slider("step", steps, value, play=True)
    slider.last = last
    return slider


def trace(ax: Axes, steps: Sequence[int], values: Array, row: int, colour: str) -> None:
    """A curve, bold as far as a dot at one row. What is too low for the axis lies on its foot."""
    low, high = ax.get_ylim()
    y, row = np.clip(values, low, None), min(row, len(values) - 1)
    ax.plot(steps[: len(y)], y, color=COLOURS[colour], lw=1.4, alpha=0.35)
    ax.plot(steps[: row + 1], y[: row + 1], color=COLOURS[colour])
    ax.plot(steps[row], y[row], "o", color=COLOURS[colour], clip_on=y[row] > high)
