"""The gallery: every live demo as a thumbnail with its point, linked to its place."""

import ast
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from lecturelib.live import Demo
from tools import chapters
from tools.site import _frames, _text

NAME = "gallery"


def page(names: Sequence[str], site: Path) -> str:
    """Its Markdown. The thumbnails are written in the site's folder."""
    parts = [
        "---\nno-search: true\n---\n# Gallery",
        "Every demo that moves. A picture leads to its place in the course, and the line of code "
        "there shows it in any notebook that has the chapter's imports.",
    ]
    for name in names:
        if cards := "".join(_cards(name, site)):
            title = ". ".join(filter(None, chapters.read(name).title))
            parts += [f"## {title}", f'<div class="gallery">{cards}</div>']
    return "\n\n".join(parts) + "\n"


def _cards(name: str, site: Path) -> Iterator[str]:
    for cell in chapters.tagged(name, "demo"):
        demo = chapters.run(name).demos[cell.id]
        address = f"{_frames.folder(name, cell.id)}/thumbnail.webp"
        image = demo.frame(_frames.SCALE, **demo.shows).image.reduce(2)
        image.save(site / address, quality=80)
        yield (
            f'<a href="{_text.stem(name)}.html#{_text.anchor(cell.id)}"><img src="{address}"'
            f' alt="{escape(demo.alt)}" width="{image.width}" height="{image.height}"'
            f' loading="lazy"><span>{escape(_point(demo))}</span></a>'
        )


def _point(demo: Demo) -> str:
    """The first line of the docstring of its script's last function, which makes the demo."""
    try:
        maker = ast.parse(demo.source()).body[-1]
    except ValueError:  # It was made in a cell.
        return demo.alt
    docstring = isinstance(maker, ast.FunctionDef) and ast.get_docstring(maker)
    return (docstring or demo.alt).partition("\n")[0]
