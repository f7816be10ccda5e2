"""A demo, and the ways to get it out: into a notebook, as its script, or as a file."""

import tokenize
from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from lecturelib._checks import briefly
from lecturelib.live import _export, _script
from lecturelib.live._controls import Slider
from lecturelib.live._model import Model
from lecturelib.live._progress import progress

_FORMATS = {"save": (".png", ".svg", ".pdf"), "sweep": (".gif", ".pdf")}
_MOST_FRAMES = 25


def _unwritten(cause: str) -> Exception:
    return briefly(ValueError(cause), f"Nothing was written: {cause}.")


class Demo(Model):
    """A picture that follows its controls. Make it the last line of a cell to show it.

    setup(fig)              makes the Axes, with their limits and labels, and returns them.
    measure(...)            samples, fits and computes. Its parameters name the controls that it
                            needs, and it is not called again until one of those moves.
    draw(axes, found, ...)  adds to the Axes what `measure` found, and may return a caption of a
                            sentence or two. Any further parameters name controls too.
    alt                     says in a sentence what the picture shows.
    redraw                  draws the whole figure for each frame, which is slow. That happens
                            anyway when `draw` changes limits, ticks, labels or titles; ask for
                            it if `draw` changes anything else that `setup` made.
    ahead                   draws a slider's neighbouring values while the pointer rests on it.
                            The course's demos do. Yours do only if you ask, since your `draw`
                            may print or keep state.
    shows                   the controls' values at which a picture that cannot move, as in the
                            book, makes the demo's point. By default, the opening ones.

    Without `measure`, it is `draw(axes, **values)`, with one value for each control.
    With no controls, a demo is a plain figure.
    """

    def source(self) -> str:
        """The text of the demo's script, which runs on its own. `edit` puts it in a cell."""
        if self._file is None:
            raise ValueError(
                "this demo has no script: it was made in a notebook's cell or at a prompt, not in "
                "a file, so its source is the cell that calls live.Demo. Change that cell"
            )
        with tokenize.open(self._file) as file:
            return file.read()

    def edit(self) -> None:
        """Put the demo's script in a new cell below this one, unless the notebook has it."""
        _script.paste(self.source(), self.alt)

    def save(
        self,
        path: str | PathLike[str],
        *,
        size: tuple[float, float] | None = None,
        caption: bool = True,
        settings: bool | None = None,
    ) -> None:
        """Write the current picture as PNG, SVG or PDF, according to the file's suffix.

        `size` is its width and height in inches. The caption and the controls' settings go
        underneath: `caption=False` leaves out both, unless `settings=True`.
        """
        self._write(_destination(path, "save"), [self._page({}, caption, settings)], size)

    def sweep(
        self,
        path: str | PathLike[str],
        control: str,
        *,
        values: Iterable[Any] | None = None,
        size: tuple[float, float] | None = None,
        caption: bool = True,
        settings: bool | None = None,
    ) -> None:
        """Write a GIF, or a PDF with a page to a value, as one control moves and the rest stay put.

        It takes the `values` in their order, or else at most 25 from a slider's whole range.
        The axes are in the same place throughout. The other arguments are those of `save`.
        """
        path, steps = _destination(path, "sweep"), self._steps(control, values)
        pages = [self._page({control: step}, caption, settings) for step in steps]
        self._write(path, progress(pages, "drawing frames"), size)

    def _steps(self, name: str, values: Any) -> list[Any]:
        """The values, or else a slider's own, thinned evenly if there are many. Both ends stay."""
        if values is not None:
            if isinstance(values, Iterable) and not isinstance(values, str):
                values = list(values)
            if not isinstance(values, list) or not values:
                raise ValueError(f"values must list one or more of {name}'s, not {values!r}")
            return values
        sliders = {n: c.values for n, c in self.controls.items() if isinstance(c, Slider)}
        if name not in sliders:
            raise ValueError(f"control must name one of the sliders {list(sliders)}, not {name!r}")
        stride = (len(sliders[name]) - 1) / (_MOST_FRAMES - 1)
        return sorted({sliders[name][round(i * stride)] for i in range(_MOST_FRAMES)})

    def _page(self, changes: dict[str, Any], caption: bool, settings: bool | None) -> _export.Page:
        values = self._with(changes)
        parts = [control.describe(values[name]) for name, control in self.controls.items()]
        # No-break spaces keep each setting on one line.
        line = " ·\u00a0".join(part.replace(" ", "\u00a0") for part in parts if part)
        wanted = caption if settings is None else settings
        return _export.Page(partial(self.draw, **values), line if wanted else "", caption)

    def _write(self, path: Path, pages: Iterable[_export.Page], size: Any) -> None:
        content = _export.file(self.setup, pages, path.suffix[1:].lower(), size)
        try:
            path.write_bytes(content)
        except OSError as error:
            raise _unwritten(f"{str(path)!r} cannot be written ({error.strerror})") from error

    def _ipython_display_(self) -> None:
        from lecturelib.live._view import show  # The widgets are slow to import.

        show(self)

    def __repr__(self) -> str:
        return f"<Demo: {self.alt}>"


def _destination(path: str | PathLike[str], method: str) -> Path:
    path = Path(path).expanduser()
    if (suffix := path.suffix.lower()) not in _FORMATS[method]:
        cause = f"path must end in {' or '.join(_FORMATS[method])}, not {path.name!r}"
        other = [f"; demo.{name} writes {suffix}" for name in _FORMATS if suffix in _FORMATS[name]]
        raise _unwritten("".join([cause, *other]))
    if not path.parent.is_dir():
        raise _unwritten(f"there is no folder {str(path.parent)!r} to write in, so make it first")
    return path
