"""A demo on the screen: its controls, and a small anywidget for its picture."""

import sys
import time
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython import get_ipython
from IPython.display import display

from lecturelib.live._canvas import Painter, drawing, encode
from lecturelib.live._controls import Points, Slider
from lecturelib.live._editing import KEYS, Editor
from lecturelib.live._inputs import Inputs

if TYPE_CHECKING:
    from lecturelib.live._demo import Demo

WIDGET = "application/vnd.jupyter.widget-view+json"
_WEB = Path(__file__).with_name("web")
# For each cell, the request that last ran it and the views which that run showed.
_shown: dict[str, tuple[str, list["View"]]] = {}


def show_widget(
    widget: widgets.Widget,
    data: Mapping[str, Any] | None = None,
    metadata: Mapping[str, Any] | None = None,
) -> None:
    """Display a widget by its mime type alone, so that stripping that leaves nothing of it.

    `data` and `metadata` are for a front end to fall back on.
    """
    reference = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    # anywidget's own metadata is what lets Colab show a widget that is not built in.
    probe = anywidget.AnyWidget() if "google.colab" in sys.modules else None
    needed = (probe and probe._repr_mimebundle_() or ({}, {}))[1]
    display({WIDGET: reference, **(data or {})}, metadata={**needed, **(metadata or {})}, raw=True)


class Picture(anywidget.AnyWidget):
    _esm = "\n".join(path.read_text("utf-8") for path in sorted(_WEB.glob("*.js")))
    _css = (_WEB / "demo.css").read_text("utf-8")

    alt = traitlets.Unicode().tag(sync=True)
    shortcuts = traitlets.Unicode().tag(sync=True)  # how the keyboard reaches the points, if any
    sliders: Any = traitlets.List().tag(sync=True)
    ahead = traitlets.Bool().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)


class View:
    """One display of a demo.

    It sends a quick frame for each move, unless the browser has asked for that frame ahead,
    and a sharp one at rest.
    """

    def __init__(self, demo: "Demo") -> None:
        self.demo, self._scale, self._serial, self._epoch = demo, 1.0, 0, 0
        controls = demo.controls.items()
        self._sliders = {name: c for name, c in controls if isinstance(c, Slider)}
        self._points, mode = next(
            ((n, c.mode) for n, c in controls if isinstance(c, Points)), ("", "")
        )
        self._editor = Editor(mode) if mode else None
        self._painter = Painter(demo.setup, demo.redraw)
        self.axes: Any = None  # the first Axes as last shown: `draw` may have moved the limits
        # The sliders' positions for which the browser holds a frame, since it last forgot them.
        self._held: set[tuple[int, ...]] = set()
        self._token: float | None = None
        self._touched = self._points_touched()

        self._inputs = Inputs(demo, self._move, self._editor)
        self.inputs = self._inputs.named
        sliders = [
            {"id": self.inputs[name].model_id, "label": slider.label, "values": slider.values}
            for name, slider in self._sliders.items()
        ]
        self.picture = Picture(
            alt=demo.alt, shortcuts=KEYS.get(mode, ""), sliders=sliders, ahead=demo.ahead
        )
        self.picture.on_msg(lambda _, event, __: self._guarded(partial(self.receive, event)))
        self.root = widgets.Box([self.picture, *self._inputs.rows]).add_class("live-demo")
        self._unwatch = demo.watch(self._follow)

    def open(self, show: Callable[[widgets.Widget], None] = show_widget) -> None:
        """Take the place of what this cell showed before, and send the first frame."""
        self._replace_earlier_views()
        self.picture.frame = {"busy": True}
        show(self.root)
        self._guarded(partial(self._send_frame, self._scale, sharp=False))

    def close(self) -> None:
        for widget in (self.picture, *self._inputs.owned, self.root):
            for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()
        self.picture.frame, self.axes = {}, None
        self._unwatch()

    def receive(self, event: dict[str, Any]) -> None:
        """Answer a message from the picture."""
        if event["kind"] == "rest":
            self._scale = event["quick"]
            self._send_frame(event["sharp"], sharp=True, token=event["token"])
            self._painter.ready(self._scale)  # for the next move
        elif event["kind"] == "forget":
            self._held.clear()
        elif event["kind"] == "ahead":
            self._send_ahead(event["at"], event["token"])
        else:
            self._edit(event)

    def _replace_earlier_views(self) -> None:
        """Close what an earlier run of this cell showed. ipywidgets would keep it for ever."""
        request = getattr(get_ipython(), "parent_header", None) or {}
        if not (cell := request.get("metadata", {}).get("cellId")):
            return
        run, views = _shown.get(cell, ("", []))
        if run != request["header"]["msg_id"]:
            for view in views:
                view.close()
            views = []
        _shown[cell] = (request["header"]["msg_id"], [*views, self])

    def _move(self, name: str, value: Any) -> None:
        if value != self.demo.values[name]:
            self._guarded(partial(self.demo.set, **{name: value}))

    def _follow(self, names: list[str]) -> None:
        """Bring the controls and the picture into line with values that have been set."""
        self._inputs.show_values(names)
        # A slider that discards the reader's edits does not restore them by going back.
        discarded, self._touched = self._touched, self._points_touched()
        if not self._sliders.keys() >= set(names) or (discarded and not self._touched):
            self._epoch += 1
            self._held.clear()
        if self._at() not in self._held:
            if any(self.demo.controls[name].heavy for name in names):
                self.picture.send({"kind": "busy"})
            self._guarded(partial(self._send_frame, self._scale, sharp=False))

    def _points_touched(self) -> bool:
        sample = self.demo.values.get(self._points)
        return sample is not None and (sample.edited or sample.picked is not None)

    def _edit(self, event: dict[str, Any]) -> None:
        assert self._editor
        sample, reply = self.demo.values[self._points], {"kind": "ready"}
        try:
            edited = self._editor.apply(sample, event, self.axes)
            if event["kind"] == "key":
                reply |= self._editor.report(edited, self.axes)
            if edited is not sample:
                self.demo.set(**{self._points: edited})
        finally:
            self.picture.send(reply)

    def _send_ahead(self, at: list[int], token: float) -> None:
        if token != self._token:
            self._token, self._held = token, set()
        values = {n: s.values[i] for (n, s), i in zip(self._sliders.items(), at, strict=True)}
        start = time.perf_counter()
        try:
            frame = self._paint(values, self._scale, sharp=False) | self._stamp(at)
            self._held.add(tuple(at))
        except Exception:  # The reader sees the error if they go there.
            frame = None
        images = [frame.pop("image")] if frame else []
        ms = 1000 * (time.perf_counter() - start)
        answer = {"kind": "ahead", "token": token, "at": at, "frame": frame, "ms": ms}
        self.picture.send(answer, images)

    def _send_frame(self, scale: float, sharp: bool, **notes: Any) -> None:
        frame = self._paint({}, scale, sharp) | notes
        self.axes = self._painter.figure.axes[0]
        self.picture.frame = frame | self._stamp(list(self._at()))

    def _paint(self, changes: Mapping[str, Any], scale: float, sharp: bool) -> dict[str, Any]:
        image, caption = self._painter.paint(partial(self.demo.draw, **changes), scale)
        if sharp:
            data = encode(image, "PNG", compress_level=1)
        else:
            data = encode(image, "JPEG", quality=90, subsampling=0)
        size = [round(side / scale) for side in image.size]
        return {"image": data, "sharp": sharp, "caption": caption, "size": size}

    def _at(self) -> tuple[int, ...]:
        values = self.demo.values
        return tuple(slider.values.index(values[name]) for name, slider in self._sliders.items())

    def _stamp(self, at: list[int]) -> dict[str, Any]:
        self._serial += 1
        return {"at": at, "epoch": self._epoch, "serial": self._serial}

    def _guarded(self, action: Callable[[], Any]) -> None:
        """ipywidgets would swallow an exception, and leave a picture that silently stops."""
        try:
            with drawing():
                action()
        except Exception:
            self.picture.frame = {"error": traceback.format_exc()} | self._stamp(list(self._at()))
