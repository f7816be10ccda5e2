"""A demo's state: what it measures, how it draws that, its controls, and their current values."""

import inspect
import sys
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from types import MappingProxyType, SimpleNamespace
from typing import Any, Self

from matplotlib.figure import Figure

from lecturelib.live._canvas import Canvas, Frame, caption_of, drawing
from lecturelib.live._controls import Control, Points
from lecturelib.live._script import file_of, with_globals_copied

_MEASUREMENTS_KEPT = 8


class Found(SimpleNamespace):
    """What `measure` found, by name. Later frames share it, so it cannot be changed."""

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"{name} cannot be set: give it to live.Found, in measure")


class Model:
    """The part of a `Demo` that knows nothing of notebooks or files."""

    def __init__(
        self,
        draw: Callable[..., Any],
        *,
        setup: Callable[[Figure], Any],
        alt: str,
        redraw: bool = False,
        measure: Callable[..., Any] | None = None,
        ahead: bool | None = None,
        shows: Mapping[str, Any] | None = None,
        **controls: Control,
    ) -> None:
        if not isinstance(alt, str) or not alt.strip():
            raise ValueError("alt must be a sentence that says what the picture shows")
        if any(isinstance(option, Control) for option in (redraw, measure, ahead, shows)):
            raise ValueError("a control cannot be named redraw, measure, ahead or shows")
        _check_controls(controls)
        self._file = file_of(draw)
        ours = self._file is not None and self._file.is_relative_to(Path(__file__).parents[1])
        self.alt, self.redraw, self.ahead = alt, redraw, ours if ahead is None else ahead
        self.controls: Mapping[str, Control] = MappingProxyType(controls)
        self._measure: Callable[..., Any] | None = None
        if measure is not None:
            self._measured = _controls_named(measure, controls, "measure", skip=0)
            self._drawn = _controls_named(draw, controls, "draw", skip=2)
            names: dict[str, Any] = {}
            measure, setup, draw = (with_globals_copied(f, names) for f in (measure, setup, draw))
            self._measure = lru_cache(_MEASUREMENTS_KEPT)(measure)
        self._draw, self._setup = draw, setup
        self._values = {name: control.value for name, control in controls.items()}
        self._values = self._with({})
        self.shows = dict(shows or {})
        self._with(self.shows)  # A value that no control has is refused now, and not in print.
        self._canvas = lru_cache(2)(partial(Canvas, self.setup, redraw))  # by scale
        self._watchers: list[Callable[[list[str]], None]] = []

    @property
    def values(self) -> dict[str, Any]:
        """The current value of each control."""
        return dict(self._values)

    def set(self, /, **values: Any) -> Self:
        """Move some controls, as a reader would, and return the demo."""
        self._values = self._with(values)
        for watcher in self._watchers:
            watcher(list(values))
        return self

    def watch(self, watcher: Callable[[list[str]], None]) -> Callable[[], None]:
        """Call `watcher(names)` after each `set`, until the function returned is called."""
        self._watchers.append(watcher)
        return partial(self._watchers.remove, watcher)

    def measure(self, /, **changes: Any) -> Any:
        """The numbers behind the picture, at the current values or with some changed.

        Like `draw` and `frame`, it moves no control.
        """
        if self._measure is None:
            raise ValueError("this demo was made without measure=, so it has only its picture")
        values = self._with(changes)
        return self._measure(**{name: values[name] for name in self._measured})

    def setup(self, fig: Figure) -> Any:
        """Make the demo's Axes in a figure, and return them."""
        axes = self._setup(fig)
        if axes is None:
            raise ValueError("setup(fig) returned None: it must return the axes for draw to use")
        if not fig.axes:
            raise ValueError(
                "setup(fig) made no axes in the figure that it was given: write fig.subplots(1, 2) "
                "or fig.add_subplot(), and not plt.subplots"
            )
        return axes

    def draw(self, axes: Any, /, **changes: Any) -> str:
        """Draw on the Axes that `setup` returned, and return the caption."""
        values = self._with(changes)
        before = _pyplot_figures()
        if self._measure is None:
            result = self._draw(axes, **values)
        else:
            named = {name: values[name] for name in self._drawn}
            result = self._draw(axes, self.measure(**values), **named)
        if _pyplot_figures() - before:
            advice = "draw on the axes that draw is given, as in ax.plot(...)"
            warnings.warn(f"plt draws in a figure that is not the demo's: {advice}", stacklevel=2)
        return caption_of(result)

    def frame(self, scale: float = 1, /, **changes: Any) -> Frame:
        """The `image` and `caption` that a reader sees, at `scale` times its usual size."""
        with drawing():
            return self._canvas(scale).paint(partial(self.draw, **changes))

    def _with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The values after some changes. Points that depend on them are drawn afresh."""
        values = dict(self._values)
        for name, value in changes.items():
            if name not in self.controls:
                raise ValueError(f"there is no control {name!r}, only {list(self.controls)}")
            if value is None or value is not values[name]:
                values[name] = self.controls[name].accept(name, value)
        for name, points in self.controls.items():
            if not isinstance(points, Points) or name in changes:
                continue
            if values[name] is None or any(values[n] != self._values[n] for n in points.needs):
                values[name] = points.fresh(values)
        return values


def _pyplot_figures() -> set[int]:
    # Another thread may be in the middle of importing it.
    return set(getattr(sys.modules.get("matplotlib.pyplot"), "get_fignums", list)())


def _controls_named(
    function: Callable[..., Any], controls: Mapping[str, Control], role: str, skip: int
) -> list[str]:
    """The controls that a function's parameters name, after the first `skip` of them."""
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < skip or any(p.name in controls for p in parameters[:skip]):
        raise ValueError(
            "with measure=, draw's first two parameters are the axes and what was found, and any "
            "controls come after them: draw(ax, found, lam)"
        )
    for parameter in parameters[skip:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            return [name for name in controls if name not in [p.name for p in parameters[:skip]]]
        if parameter.name not in controls and parameter.default is parameter.empty:
            raise ValueError(
                f"{role} has a parameter {parameter.name!r}, but the demo has no control of that "
                f"name, only {list(controls)}"
            )
    return [parameter.name for parameter in parameters[skip:] if parameter.name in controls]


def _check_controls(controls: Mapping[str, Control]) -> None:
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise ValueError(
                f"{name} must be a live.Slider, Choice, Toggle, NewSample or Points, "
                f"not {type(control).__name__}"
            )
    points = [control for control in controls.values() if isinstance(control, Points)]
    if len(points) > 1:
        raise ValueError("a demo can have only one Points control")
    if points and (missing := [name for name in points[0].needs if name not in controls]):
        raise ValueError(f"the sample needs {missing}, but the demo has no such control")
