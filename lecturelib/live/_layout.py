"""Place a figure's Axes once, and again only if `draw` changes what `setup` made."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, FigureBase

SIZE = (8.8, 4.5)  # inches; with its controls, that fits JupyterLab on a 1366 × 768 screen
DPI = 100
Setup = Callable[[Figure], Any]
# Where each demo's Axes go. That is slow to find, and its still and every scale need it.
_places: WeakKeyDictionary[Any, list[Any]] = WeakKeyDictionary()


class Layout:
    """A new `figure`, and the `axes` that `setup` returns for it, fixed in their places."""

    def __init__(self, setup: Setup, scale: float = 1, inches: Any = None) -> None:
        self.figure, self._scale = Figure(SIZE, DPI, layout="constrained"), scale
        FigureCanvasAgg(self.figure)
        self.axes = setup(self.figure)
        if inches:
            self.figure.set_size_inches(inches)
        self._engine = self.figure.get_layout_engine()
        # A size of one's own, a figure's title, a subfigure or a colour bar needs the engine.
        figure, demo = self.figure, getattr(setup, "__self__", setup)
        on_grid = all(ax.get_subplotspec() for ax in figure.axes)
        usual = on_grid and not (inches or figure.texts or figure.subfigs)
        self._fit(_places.get(demo) if usual else None)
        if usual:
            _places[demo] = [ax.get_position(original=True) for ax in figure.axes]
        self.remember()

    def remember(self) -> None:
        """Take the figure as it is now for the one that `draw` starts from."""
        self._frame = self._describe()
        # Adding a curve marks its Axes and the figure as stale, and nothing else.
        self._parts = self.figure.findobj(lambda part: not isinstance(part, Axes | FigureBase))
        self.settle()

    def settle(self) -> None:
        for part in self._parts:
            part.stale = False

    def refit(self) -> bool:
        """If `draw` has changed what `setup` made, make room for that, and say so."""
        changed = self._describe() != self._frame or any(part.stale for part in self._parts)
        if changed:
            self._fit()
        return changed

    def _fit(self, places: list[Any] | None = None) -> None:
        # The layout is found at one resolution, so that nothing shifts between scales.
        self.figure.set_dpi(DPI)
        for ax, place in zip(self.figure.axes, places or [], strict=False):
            ax.set(position=place, in_layout=ax.get_in_layout())
        if self._engine and not places:
            # Equal axes with a legend beside them settle on the second pass.
            for _ in range(1 + any(ax.get_aspect() != "auto" for ax in self.figure.axes)):
                self._engine.execute(self.figure)
        self.figure.set_layout_engine("none")
        self.figure.set_dpi(DPI * self._scale)

    def _describe(self) -> list[Any]:
        """What can change with no part marked as stale, and the legends that need room."""
        figure = self.figure
        words = [figure.get_suptitle(), figure.get_supxlabel(), figure.get_supylabel()]
        views = [(ax.get_xlim(), ax.get_ylim(), ax.axison, ax.get_aspect()) for ax in figure.axes]
        inner = [(ax, ax.get_legend()) for ax in figure.axes]
        outside = [key for ax, key in inner if key and key.get_bbox_to_anchor() is not ax.bbox]
        return [words, views, [len(ax.child_axes) for ax in figure.axes], *figure.legends, *outside]
