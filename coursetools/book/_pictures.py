"""Put pictures where typst can read them. No notebook but the course's own is ever run."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image, ImageOps

from coursetools import code
from coursetools.notebook import Cell, Notebook
from lecturelib.live import Demo, NewSample
from lecturelib.live._canvas import drawing
from lecturelib.live._layout import Layout

KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/svg+xml")


def store(address: str, beside: Path, attached: Any, folder: Path) -> tuple[str, int | None]:
    """Write a picture in the folder. Return its name there, and any width in pixels."""
    name, path = unquote(address), folder / f"picture-{len(list(folder.iterdir()))}"
    if name.startswith(("http:", "https:", "//")):
        raise ValueError("printing downloads nothing")
    bundle = attached.get(name.removeprefix("attachment:"), {})
    text = next((bundle[kind] for kind in KINDS if kind in bundle), "")
    if text := name.partition(",")[2] if name.startswith("data:") else text:
        data = text.encode() if "<svg" in text else base64.b64decode(text)
    else:
        data = (beside / name).read_bytes()
    try:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    except OSError:
        if b"<svg" not in data:
            raise ValueError("it is damaged, or is not a picture") from None
        path.with_suffix(".svg").write_bytes(data)
        return f"{path.name}.svg", None
    image.save(path.with_suffix(".png"), compress_level=1)
    return f"{path.name}.png", image.width


@contextmanager
def album(folder: Path) -> Iterator[PdfPages]:
    """One file for all the drawings, since embedding its fonts takes longer than drawing one."""
    with rc_context({"pdf.fonttype": 42}), PdfPages(folder / "drawings.pdf") as pages:
        yield pages


def draw(demo: Demo, pages: PdfPages) -> tuple[int, str, str, str]:
    """Draw it as vectors, at the values that show its point: page, alt, caption and settings."""
    with drawing():
        layout = Layout(demo.set(**demo.shows).setup)
        caption = demo.draw(layout.axes)
        layout.refit()
        layout.figure.set_layout_engine(None)  # With any, `savefig` draws it twice.
        pages.savefig(layout.figure, dpi=200)
    shown = {name: c for name, c in demo.controls.items() if not isinstance(c, NewSample)}
    parts = (control.describe(demo.values[name]) for name, control in shown.items())
    # A control that is labelled "m sample size" goes by its symbol.
    settings = "; ".join(re.sub(r"^(\w|‖w‖) [^=]+=", r"\1 =", part) for part in parts if part)
    return pages.get_pagecount(), demo.alt, caption or demo.alt, settings


def demos(chapter: Notebook, wanted: list[str]) -> Iterator[tuple[str, Demo]]:
    """Most demos need only the imports. The other code waits until one needs more."""
    names: dict[str, Any] = {"__name__": "__main__"}
    waiting: list[Cell] = []
    for cell in (cell for cell in chapter.cells if cell.is_code and not cell.checks):
        if cell.id in wanted or code.only_imports(cell.source):
            needed, due = code.names(cell.source)[1], []
            if any(needed & code.names(earlier.source)[0] for earlier in waiting):
                due, waiting = waiting, []
            with redirect_stdout(io.StringIO()):
                values = [code.evaluate(each.source, names) for each in [*due, cell]]
            if isinstance(values[-1], Demo):
                yield cell.id, values[-1]
        elif not cell.only_draws:
            waiting.append(cell)
