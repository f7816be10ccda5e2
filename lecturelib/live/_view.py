"""A demo in a notebook's output: one anywidget for its picture and controls, and its still."""

import io
import time
import traceback
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython
from IPython.display import display
from PIL import Image

from lecturelib.live import _export
from lecturelib.live._canvas import Canvas, drawing, encode
from lecturelib.live._controls import Choice, Control, Points, Slider, Toggle
from lecturelib.live._editing import Editor
from lecturelib.live._layout import DPI, SIZE
from lecturelib.live._model import Model
from lecturelib.live._script import outside_jupyter
from lecturelib.plots import plain

WIDGET = "application/vnd.jupyter.widget-view+json"
_STILL_SCALE = 1.5
_WEB = Path(__file__).with_name("web")
# For each cell, the request that last ran it and the views which that run showed.
_shown: dict[str, tuple[str, list["View"]]] = {}


def show(demo: Model) -> None:
    """Show the widget, and then a still that the widget hides for as long as it lives.

    They are two outputs so that the still outlasts the kernel, and can be saved alone. Where one
    output's style cannot hide the next, one output holds both and the front end chooses.
    """
    together = demo.controls and outside_jupyter(getattr(get_ipython(), "user_ns", {}))
    if demo.controls:
        view = View(demo)
        _close_earlier_views(view)
        # With no text of its own, a widget that is stripped from a notebook leaves nothing.
        widget, for_colab = view._repr_mimebundle_() or ({WIDGET: {}}, {})
        data, metadata = _still(demo) if together else ({}, {})
        display({WIDGET: widget[WIDGET], **data}, metadata=for_colab | metadata, raw=True)
        view.refresh()
    if not together:
        data, metadata = _still(demo)
        display(data, metadata=metadata, raw=True)


def _still(demo: Model) -> tuple[dict[str, Any], dict[str, Any]]:
    png = _export.file(demo.setup, [_export.Page(demo.draw)], "still", scale=_STILL_SCALE)
    about = {"width": round(Image.open(io.BytesIO(png)).width / _STILL_SCALE), "alt": demo.alt}
    return {"image/png": png, "text/plain": demo.alt}, {"image/png": about}


def _close_earlier_views(view: "View") -> None:
    """Close what an earlier run of this cell showed. ipywidgets would keep it for ever."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    metadata = request.get("metadata") or {}
    if cell := metadata.get("cellId") or metadata.get("colab", {}).get("cell_id"):
        run, views = _shown.get(cell, ("", []))
        while views and run != request["header"]["msg_id"]:
            views.pop().close()
        _shown[cell] = (request["header"]["msg_id"], [*views, view])


def _described(name: str, control: Control) -> dict[str, Any]:
    """What web/controls.js needs to draw a control."""
    kind = next((k for k in (Slider, Choice, Toggle, Points) if isinstance(control, k)), Control)
    about = {key: getattr(control, key, None) for key in ("label", "heavy", "play", "mode")}
    if isinstance(control, Slider):
        about |= {"values": control.values, "texts": list(map(plain, control.values))}
    elif isinstance(control, Choice | Toggle):
        about |= {"texts": list(map(str, control.values))}
    return {"name": name, "kind": kind.__name__, **about}


class View(anywidget.AnyWidget):
    """One display of a demo. It answers each of the browser's messages with one `frame`.

    A frame has `at`, the index of each control that has a list of values, and `epoch`, which
    counts the other changes. Two pictures with the same of both are the same.
    """

    _esm = "\n".join(path.read_text("utf-8") for path in sorted(_WEB.glob("*.js")))
    _css = (_WEB / "demo.css").read_text("utf-8")
    about = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, demo: Model) -> None:
        controls: Any = demo.controls.items()
        about = {"alt": demo.alt, "ahead": demo.ahead, "size": [round(DPI * side) for side in SIZE]}
        super().__init__(about=about | {"controls": [_described(*item) for item in controls]})
        self.demo = demo
        self._canvas = lru_cache(2)(partial(Canvas, demo.setup, demo.redraw))  # quick, and sharp
        self.axes: Any = None  # the first Axes as last shown: `draw` may have moved the limits
        self._lists = {name: c.values for name, c in controls if hasattr(c, "values")}
        self._points = next((name for name, c in controls if isinstance(c, Points)), "")
        self._editor = Editor(getattr(demo.controls.get(self._points), "mode", ""))
        self._scale, self._serial, self._epoch = 1.0, 0, 0
        self._touched, self._answering = self._points_touched(), False
        self._unwatch = demo.watch(self._follow)
        self.on_msg(lambda _, message, __: self.receive(message))

    def close(self) -> None:
        if self.comm is not None:
            self._unwatch()
            self.layout.close()
        super().close()

    def refresh(self) -> None:
        """Send a quick frame for the current values."""
        self.receive({"kind": "refresh"})

    def receive(self, message: dict[str, Any]) -> None:
        """Do what the browser asks, and answer it."""
        with drawing():
            start, self._answering = time.perf_counter(), True
            try:
                frame = self._answer(message)
            except Exception:  # ipywidgets would swallow it, and the picture silently stop.
                frame = {"error": traceback.format_exc()}
            finally:
                self._answering = False
            self._serial += 1
            at = [listed.index(self.demo.values[name]) for name, listed in self._lists.items()]
            frame |= {"at": message.get("ahead", at), "epoch": self._epoch, "serial": self._serial}
            if message["kind"] == "ahead":
                images = [frame.pop("image")] if "image" in frame else []
                self.send(frame | {"ms": 1000 * (time.perf_counter() - start)}, images)
            else:
                self.frame = frame | {"answers": message.get("id")}
            if message["kind"] == "rest" and "error" not in frame:
                self._canvas(self._scale).prepare()  # for the next move

    def _answer(self, message: dict[str, Any]) -> dict[str, Any]:
        kind, name, values, said = message["kind"], message.get("name", ""), self.demo.values, {}
        if kind == "ahead":
            chosen = zip(self._lists.items(), message["ahead"], strict=True)
            return self._paint({name: listed[i] for (name, listed), i in chosen})
        if kind == "rest":
            self._scale = message["quick"]
        elif kind == "move":
            self.demo.set(**{name: self._lists[name][message["index"]]})
            if message.get("held") == self._epoch:  # The browser has that picture.
                return {}
        elif kind == "press":
            control = self.demo.controls[name]
            value = control.fresh(values) if isinstance(control, Points) else values[name] + 1
            self.demo.set(**{name: value})
        elif kind in ("click", "drag", "key"):
            sample = self._editor.apply(values[self._points], message, self.axes)
            said = self._editor.report(sample, self.axes) if kind == "key" else {}
            if sample is values[self._points]:
                return said
            self.demo.set(**{self._points: sample})
        frame = self._paint({}, message.get("sharp"))
        self.axes = self._canvas(message.get("sharp") or self._scale).figure.axes[0]
        return frame | said

    def _follow(self, names: list[str]) -> None:
        """Note a change of values, and show it if it came from elsewhere."""
        with drawing():
            # A slider that discards the reader's edits does not restore them by going back.
            discarded, self._touched = self._touched, self._points_touched()
            if not self._lists.keys() >= set(names) or (discarded and not self._touched):
                self._epoch += 1
            if not self._answering:
                self.refresh()

    def _points_touched(self) -> bool:
        sample = self.demo.values.get(self._points)
        return sample is not None and (sample.edited or sample.picked is not None)

    def _paint(self, changes: dict[str, Any], sharp: float | None = None) -> dict[str, Any]:
        """A quick picture, or a sharp one at that scale. `ended` names where play should stop."""
        demo, scale = self.demo, sharp or self._scale
        image, caption = self._canvas(scale).paint(partial(demo.draw, **changes))
        if sharp:
            data = encode(image, "PNG", compress_level=1)
        else:
            data = encode(image, "JPEG", quality=90, subsampling=0)
        lasts = {n: c.last for n, c in demo.controls.items() if isinstance(c, Slider) and c.last}
        values = demo.values | changes
        ended = [name for name in lasts if values[name] >= lasts[name](demo.measure(**changes))]
        size = [round(side / scale) for side in self._canvas(scale).figure.bbox.size]
        about = {"caption": caption, "size": size}
        return {"image": data, "sharp": bool(sharp), "ended": ended, **about}
