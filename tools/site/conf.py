"""Sphinx's settings for the site."""

import re
import sys
from typing import Any

from docutils import nodes

sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]  # as in coursetools/cli.py

project = html_title = "Margins and SVMs"
language = "en"
extensions = ["myst_nb"]
smartquotes = False

nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, Any] = {}  # The default loads two scripts from the network.
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

mathjax_path = "tex-svg-full.js"
# The menu offers speech and other renderers, which MathJax would have to fetch.
mathjax3_config = {"options": {"enableMenu": False}, "svg": {"fontCache": "global"}}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "home_page_in_toc": True,
    "use_download_button": False,  # It would offer the page's source, not the chapter.
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # On a phone it covers the text.
    "footer_content_items": [],
    "search_bar_text": "Search the course",
}
html_context = {"default_mode": "auto"}
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["site.css", "demos.css"]
html_js_files = [
    (f"{script}.js", {"defer": "defer"}) for script in ("site", "demos", "questions", "finding")
]
html_copy_source = False
html_use_index = False


def _set_formulas(app: Any, doctree: Any) -> None:
    r"""Keep each formula as written, and put its number outside the part that may scroll.

    Sphinx would put a formula that has `\\` inside `split`, where `\tag` is an error.
    """
    for formula in list(doctree.findall(nodes.math_block)):
        tex, box = formula.astext(), nodes.container(classes=["formula"])
        formula.parent.replace(formula, box)
        box += formula
        if len(tags := list(re.finditer(r"\\tag\{([^{}$\\]*)\}", tex))) == 1:
            tex = tex.replace(tags[0][0], "")
            box += nodes.paragraph(text=f"({tags[0][1]})", classes=["formula-number"])
        formula["nowrap"] = formula["no-wrap"] = True
        formula[:] = [nodes.Text(rf"\[{tex}\]")]


def setup(app: Any) -> None:
    app.setup_extension("sphinx.ext.mathjax")
    app.connect("doctree-read", _set_formulas)
