"""One cell as HTML: its text or code, its pictures and its other outputs."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from bs4 import Tag

from coursetools import code
from coursetools.book import _formulas, _html, _pictures
from coursetools.book._programs import block, element, inline
from coursetools.notebook import Cell, Notebook

_BLANKS = re.compile(r"([\w, ]+ = [., ]+(#.*)?\s*)*")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass
class CellWriter:
    """Sets the cells of one notebook."""

    notebook: Notebook
    scratch: Path
    warnings: list[str]
    number: Callable[[str], str]  # gives the next of a kind, such as "Figure 5.2"
    drawings: dict[str, tuple[int, str, str, str]] = field(default_factory=dict)  # by cell id

    def __post_init__(self) -> None:
        self._references = _formulas.references(cell.prose for cell in self.notebook.cells)
        self._macros = ["".join(cell.macros) for cell in self.notebook.cells]

    def name(self, cell: Cell) -> str:
        return " ".join(f"{self.notebook.path.name}, cell {cell.id}".split())

    def warn(self, cell: Cell, text: str) -> None:
        self.warnings.append(f"{self.name(cell)}: {text}")

    def part(self, page: Tag, cell: Cell) -> Tag:
        """Note its cell. A TeX command has its last definition above that, or its first below."""
        at = next((n for n, other in enumerate(self.notebook.cells) if other.id == cell.id), 0)
        macros = "".join([*reversed(self._macros[at:]), *self._macros[:at]])
        return element("div", page, cell=self.name(cell), macros=macros)

    def page(self, cell: Cell, with_code: bool) -> Tag:
        if cell.is_code:
            return element("div", *(self._listing(cell) if with_code else []), *self._outputs(cell))
        if cell.cell_type == "raw":
            return element("div", block("output", cell.source))
        source = cell.source
        for old, new in self._references.items():
            source = source.replace(old, new)
        return self._resolved(cell, _html.from_markdown(source))

    def _resolved(self, cell: Cell, page: Tag) -> Tag:
        """With its pictures and its links. book.typ leaves a link to nowhere as plain text."""
        for mark in page.select("[data-lacks]"):
            mark.replace_with(element("div", self._lacks(cell, str(mark["data-lacks"]))))
        for image in page.find_all("img"):
            image.replace_with(self._picture(cell, image.attrs, cell.attachments))
        for link in page.find_all("a"):
            address = str(link.get("href", ""))
            file, _, anchor = unquote(address).partition("#")
            file = PurePosixPath(file).name or self.notebook.path.name
            id = anchor.partition("cell-id=")[2]
            if address.startswith(("http://", "https://", "mailto:")):
                link.replace_with(inline("web", address, body=link.contents))
            else:
                link.replace_with(inline("cross", f"{file}#{id}", bool(id), body=link.contents))
        return page

    def _listing(self, cell: Cell) -> Iterator[Tag]:
        """A cell's code, unless it only asks for a picture or checks an answer."""
        source = cell.source.strip("\n")
        if cell.role in ("answer", "vote"):
            # What is left shows the form that an answer takes, or is the reader's own answer.
            source = cell.source[: cell.checks[0].start if cell.checks else None].strip("\n")
            source = "" if _BLANKS.fullmatch(source) else source
        pictures = any(map(_is_picture, cell.outputs))
        if source.strip() and not (_only_shows(source) and (pictures or not cell.outputs)):
            continued = cell.role == "answer" or bool(cell.outputs and not pictures)
            yield block("code", source, "python", continued)

    def _outputs(self, cell: Cell) -> Iterator[Tag]:
        outputs = cell.outputs
        if cell.role in ("answer", "vote"):
            outputs = [output for output in outputs if output["output_type"] != "execute_result"]
        if any(map(_is_picture, outputs)):  # A demo's controls come with a still.
            outputs = [o for o in outputs if _is_picture(o) or _WIDGET not in o.get("data", {})]
        for output in outputs:
            yield self._figure(cell, output) if _is_picture(output) else self._output(cell, output)
        if not outputs and cell.role in ("demo", "figure"):
            yield self._lacks(cell, "a picture", "the cell has no output: run it, and save")

    def _figure(self, cell: Cell, output: Any) -> Tag:
        """A saved still has its caption in its pixels."""
        if cell.id in self.drawings:
            return block("drawing", self.number("Figure"), *self.drawings[cell.id])
        details = {**output.get("metadata", {}).get("image/png", {}), "src": "in its output"}
        picture = self._picture(cell, details, {details["src"]: output["data"]})
        return block("plate", self.number("Figure"), body=[picture])

    def _picture(self, cell: Cell, image: Any, attached: Any) -> Tag:
        address, width = image.get("src", ""), str(image.get("width"))
        folder = self.notebook.path.parent
        try:
            file, pixels = _pictures.store(address, folder, attached, self.scratch)
        except (OSError, ValueError) as error:
            return self._lacks(cell, f"the picture {address[:80]}", error)
        pixels = int(width) if width.isdecimal() else pixels
        return inline("picture", file, pixels, image.get("alt"))

    def _output(self, cell: Cell, output: Any) -> Tag:
        """The form that JupyterLab would choose."""
        data = output.get("data", {})
        html, text = data.get("text/html", ""), output.get("text", data.get("text/plain", ""))
        programs = [kind for kind in data if kind.startswith("application/")]
        if "sk-top-container" in html:  # scikit-learn's diagram folds away pages of parameters.
            return block("output", text)
        if _WIDGET in data or (programs and not html):
            what = "a control" if _WIDGET in data else f"output of type {programs[0]}"
            return self._lacks(cell, what)
        if "text/markdown" in data and not html:
            return self._resolved(cell, _html.from_markdown(data["text/markdown"]))
        if html := html or escape(data.get("text/latex", "")):
            return self._resolved(cell, _html.from_html(html))
        if output["output_type"] == "error":
            text = f"{output['ename']}: {output['evalue']}"
        # A progress bar writes over its line.
        text = re.sub(r".*\r(?=.)", "", _COLOUR.sub("", text).replace("\r\n", "\n"))
        return block("output", text.rstrip())

    def _lacks(self, cell: Cell, what: str, why: object = "paper cannot show it") -> Tag:
        self.warn(cell, f"{what} is left out ({getattr(why, 'strerror', None) or why}).")
        return inline("marked", f"[Not printed: {what}]")


def _only_shows(source: str) -> bool:
    """Whether the code just asks for one of the course's pictures, perhaps with tables to draw."""
    lines = [ast.unparse(line) for line in code.statements(source)]
    shows = r"from lecturelib\.demos|demos\.|\w+ = \{.*\]\}$"
    return bool(lines) and "demos" in lines[-1] and all(re.match(shows, line) for line in lines)


def _is_picture(output: Any) -> bool:
    return any(kind in output.get("data", {}) for kind in _pictures.KINDS)
