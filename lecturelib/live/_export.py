"""Pictures to keep: each can have its caption and its settings written underneath."""

import io
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from lecturelib import _checks
from lecturelib.live._canvas import drawing, encode
from lecturelib.live._layout import DPI, Layout
from lecturelib.plots._style import COLOURS

Setup = Callable[[Figure], Any]
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Page(NamedTuple):
    """One picture: how to draw it, and what to write underneath."""

    draw: Callable[[Any], str]  # returns the caption
    settings: str
    caption: bool = True


def picture(setup: Setup, page: Page, format: str, scale: float) -> bytes:
    """The whole figure as a file in one of matplotlib's formats."""
    with _figures(setup, [page], scale) as ((figure,), options):
        return _saved(figure, format, options)


def document(setup: Setup, pages: Iterable[Page]) -> bytes:
    """A PDF with a page to a picture."""
    from matplotlib.backends.backend_pdf import PdfPages  # slow to import, and seldom needed

    buffer = io.BytesIO()
    with (
        _figures(setup, pages, 2) as (figures, options),
        PdfPages(buffer, metadata=_NO_DATE["pdf"]) as pdf,
    ):
        for figure in figures:
            pdf.savefig(figure, **options)
    return buffer.getvalue()


def animation(setup: Setup, pages: Iterable[Page]) -> bytes:
    """A looping GIF that pauses at each end."""
    with _figures(setup, pages, 1) as (figures, options):
        pngs = [_saved(figure, "png", options) for figure in figures]
    frames = [_palette(Image.open(io.BytesIO(png)).convert("RGB")) for png in pngs]
    times = [1000, *[180] * (len(frames) - 2), 1000][: len(frames)]
    return encode(frames[0], "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)


def sized(setup: Setup, size: Any) -> Setup:
    """The same `setup`, for a figure of this width and height in inches, if any are given."""
    if size is None:
        return setup
    if np.shape(size) != (2,):
        raise ValueError(f"size must be (width, height) in inches, such as (6, 3), not {size!r}")
    width, height = (_checks.between("size, in inches,", side, 1, 40) for side in size)

    def resized(figure: Figure) -> Any:
        axes = setup(figure)
        figure.set_size_inches(width, height)
        return axes

    return resized


def shrunk(file: bytes) -> tuple[bytes, int]:
    """A picture as a PNG in 256 colours, which is a third of the usual size, and its width."""
    image = _palette(Image.open(io.BytesIO(file)).convert("RGB"))
    return encode(image, "PNG"), image.width


@contextmanager
def _figures(
    setup: Setup, pages: Iterable[Page], scale: float
) -> Iterator[tuple[list[Figure], dict[str, Any]]]:
    """The figures, with their axes in one place, and `savefig`'s options for pages of one size."""
    # Publishers refuse the Type 3 fonts that matplotlib otherwise writes.
    rc = {"pdf.fonttype": 42, "figure.autolayout": False, "figure.constrained_layout.use": False}
    with drawing(), rc_context(cast(Any, rc)):
        figures, captions, settings = [], [], []
        for page in pages:
            layout = Layout(setup)
            caption = page.draw(layout.axes)
            layout.refit()
            layout.figure.set_layout_engine(None)  # With any, `savefig` draws it twice.
            figures.append(layout.figure)
            captions.append(caption if page.caption else "")
            settings.append(page.settings)
        if len(figures) > 1:
            _align(figures)
        depth = _write(figures, captions, 0, 10.5, "boundary")
        depth = _write(figures, settings, depth, 9, "muted")
        box = Bbox.from_extents(0, -depth - 0.1 if depth else 0, *figures[0].get_size_inches())
        look = {"facecolor": "white", "transparent": False}
        yield figures, {"dpi": DPI * scale, "bbox_inches": box, **look}


def _align(figures: list[Figure]) -> None:
    """Shrink each Axes to the part of its place that every figure has, so that all labels fit."""
    for same in zip(*(figure.axes for figure in figures), strict=False):
        corners = np.array([ax.get_position(original=True).get_points() for ax in same])
        low, high = corners[:, 0].max(axis=0), corners[:, 1].min(axis=0)
        if (low < high).all():
            for ax in same:
                ax.set_position(Bbox([low, high]))


def _write(
    figures: list[Figure], texts: list[str], depth: float, size: float, colour: str
) -> float:
    """Write each text from `depth` inches below its figure, and return the greatest new depth."""
    width, height = figures[0].get_size_inches()
    look: dict[str, Any] = {"size": size, "color": COLOURS[colour], "parse_math": False}
    deepest = depth
    for figure, text in zip(figures, texts, strict=True):
        below = depth
        for line in textwrap.wrap(text, int((width - 0.3) * 72 / (0.54 * size))):
            below += 1.45 * size / 72
            figure.text(0.15 / width, -below / height, line, **look)
        deepest = max(deepest, below)
    return deepest


def _saved(figure: Figure, format: str, options: dict[str, Any]) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, metadata=_NO_DATE.get(format), **options)
    return buffer.getvalue()


def _palette(image: Image.Image) -> Image.Image:
    # Median cut would spend its colours on large pale areas, and dull the small markers.
    result = image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    # Each entry takes a colour that is really there, its commonest, so that white stays white.
    packed = np.asarray(image.convert("RGBX")).view(np.uint32).ravel()
    colours, first, counts = np.unique(packed, return_index=True, return_counts=True)
    order = counts.argsort(kind="stable")
    palette = np.zeros(256, dtype=np.uint32)
    palette[np.asarray(result).ravel()[first[order]]] = colours[order]
    result.putpalette(palette.tobytes(), "RGBX")
    return result
