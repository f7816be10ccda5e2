"""Draw frames quickly: the axes once, and after that only what `draw` adds to them."""

import io
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, cast

import matplotlib as mpl
from matplotlib.artist import Artist
from PIL import Image
from threadpoolctl import ThreadpoolController

from lecturelib.live._layout import Layout, Setup
from lecturelib.plots._style import RC

# JupyterLab may deliver a slider's message on a second thread while a cell is running, and
# matplotlib is not thread-safe.
_lock = threading.RLock()
_thread_pools = cache(ThreadpoolController)


@contextmanager
def drawing() -> Iterator[None]:
    """Take the lock, and use the course's style. Unlike `rc_context`, it sets only those keys."""
    # A frame's matrices are small, and more threads would only compete with the browser.
    with _lock, _thread_pools().limit(limits=1):
        before = {key: mpl.rcParams[key] for key in RC if mpl.rcParams[key] != RC[key]}
        try:
            mpl.rcParams.update({key: RC[key] for key in before})
            yield
        finally:
            mpl.rcParams.update(before)


def caption_of(result: Any) -> str:
    """What `draw` returned, if that is a caption and not, say, the value of `ax.plot`."""
    if not isinstance(result, str):
        return ""
    # Python writes a hyphen for a minus, and keeps the sign of a number that rounds to zero.
    result = re.sub(r"(?<=[\s(\[])[-−](?=0\.0+(?![\d.]\d|\d))", "", result)
    return re.sub(r"(?<=[\s(\[])-(?=\d)", "−", result)


class Frame(NamedTuple):
    image: Image.Image
    caption: str


class Canvas:
    """A figure at one scale, with a copy of its empty axes. Use it inside `drawing()`."""

    def __init__(self, setup: Setup, redraw: bool, scale: float) -> None:
        self._setup, self._redraw, self._scale = setup, redraw, scale
        self._spent = True  # There is no background that matches the figure.

    def prepare(self) -> None:
        if not self._spent:
            return
        self._layout = Layout(self._setup, self._scale)
        self.figure = self._layout.figure
        self._agg = cast(Any, self.figure.canvas)
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._fixed = {artist for owner in self._owners() for artist in owner.get_children()}
        self._layout.remember()
        self._spent = False

    def paint(self, draw: Callable[[Any], str]) -> Frame:
        self.prepare()
        self._spent = True
        caption = draw(self._layout.axes)
        if self._layout.refit() or self._redraw:
            self._agg.draw()
        else:
            self._draw_and_remove_additions()
            self._layout.settle()
            self._spent = False
        size = self._agg.get_width_height(physical=True)
        return Frame(Image.frombytes("RGB", size, self._agg.buffer_rgba(), "raw", "RGBX"), caption)

    def _draw_and_remove_additions(self) -> None:
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for owner in self._owners():
            added = [artist for artist in owner.get_children() if artist not in self._fixed]
            # A guide from `setup`, such as the line at 1, must not vanish under a new band.
            # A translucent one would darken if drawn twice, and is left in the background.
            lowest = min((artist.zorder for artist in added), default=float("inf"))
            lines = getattr(owner, "lines", ())
            guides = [a for a in lines if a in self._fixed and a.get_alpha() in (None, 1)]
            above = [guide for guide in guides if guide.zorder > lowest]
            for artist in sorted(above + added, key=Artist.get_zorder):
                artist.draw(renderer)
            for artist in added:
                artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
            if ax.get_autoscalex_on() or ax.get_autoscaley_on():
                ax.relim()

    def _owners(self) -> list[Artist]:
        return [*(a for ax in self.figure.axes for a in (ax, *ax.child_axes)), self.figure]


def encode(image: Image.Image, format: str, **options: Any) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()
