"""Markdown as HTML that holds only text and structure, so that it can give typst no order."""

import re
from contextlib import suppress
from html import escape
from typing import Any

import mistune
from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString

from coursetools.book import _formulas
from coursetools.book._programs import block, element
from coursetools.notebook import NEEDS_NOTEBOOK

_KEPT = (
    r"h[1-6]|p|br|hr|a|img|b|i|u|s|em|strong|del|ins|strike|sub|sup|code|pre|blockquote|[uod]l|li|d[td]|"
    r"table|caption|thead|tbody|tfoot|t[rhd]|details|summary|div|center|q|kbd|mark|tt|var"
)
_BLOCKS = "address|article|aside|fieldset|figcaption|figure|footer|form|header|legend|main|section"
_PLAIN = "abbr|big|body|button|cite|col|colgroup|font|html|input|label|samp|small|span|wbr"
_UNSEEN = "head|script|style|template|noscript"
_UNPRINTABLE = "audio|canvas|embed|iframe|math|object|progress|svg|video"
_NAMES = "|".join([_KEPT, _BLOCKS, _PLAIN, _UNSEEN, _UNPRINTABLE])
_SETTING = r"""[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)"""
_SWITCH = (
    "allowfullscreen|autoplay|border|checked|controls|disabled|hidden|loop|markdown|muted|open"
)
# The < of "x<y and y>z", "a<b and b>c" or "<your name>" opens no tag.
_LESS_THAN = re.compile(
    rf"<(?!!|/?(?:{_NAMES})(?:\s+(?:{_SWITCH}))*\s*/?>|(?:{_NAMES})\s[^<>]*?{_SETTING}"
    rf"|[a-z][\w-]*(?:\s+{_SETTING})+\s*/?>)",
    re.IGNORECASE,
)
_HIDES = r"display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])"
_ENDS = {"li": ["li", "p"], "p": ["p"], "dt": ["dt", "dd"], "dd": ["dt", "dd"]}
_ENDS |= {"td": ["td", "th"], "th": ["td", "th"], "tr": ["td", "th", "tr"]}
_ATTRIBUTES = {"href", "src", "alt", "width", "start", "colspan", "rowspan", "lang", "data-lacks"}
_TABLE = re.compile(
    r"^ *(```|~~~)(?s:.*?)^ *\1|^( *).*\|.*\n(?=.*\|)([ |:]*-[ |:-]*\n)(?:.*\|.*\n?)+", re.MULTILINE
)


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return f'<pre lang="{escape(info or "")}">{escape(code)}</pre>'


_PLUGINS = ["strikethrough", "table", "url", "task_lists"]
_PLUGINS += [f"mistune.plugins.table.table_in_{where}" for where in ("list", "quote")]
_MARKDOWN = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=True), plugins=_PLUGINS
)


def from_markdown(source: str) -> Tag:
    def render(text: str) -> str:
        return _LESS_THAN.sub("&lt;", str(_MARKDOWN(_TABLE.sub(_even_rows, text))))

    return from_html(_formulas.shielded(source.replace(" ∎", "\u00a0∎"), render))


def from_html(html: str) -> Tag:
    """Links, pictures and what is marked `data-lacks` are left for the caller to resolve."""
    page = element("div", *BeautifulSoup(html, "html.parser").contents)
    _close_tags(page)
    _drop_unseen(page)
    drawn = page.select("div[id]:empty") if "<script" in html else []  # Scripts draw in these.
    for tag in [*drawn, *page.find_all(_UNPRINTABLE.split("|"))]:
        what = "an interactive figure" if tag.name == "div" else f"an HTML <{tag.name}>"
        tag["data-lacks"], tag.name, tag.string = what, "div", ""
    for tag in page.find_all():
        _restrict(tag)
    for code in page.find_all("pre"):
        language = str(code.get("lang", ""))
        lacks = [element("p", lacks="a Mermaid diagram")] * (language == "mermaid")
        code.replace_with(block("code", code.get_text().rstrip(), language), *lacks)
    page.smooth()
    text: Any
    for text in page.find_all(string=re.compile(r"[$\\]")):
        if not text.find_parent("code"):
            text.replace_with(*_formulas.pieces(text))
    return page


def unfold(page: Tag) -> None:
    """Open what is folded. A proof is set apart from a remark."""
    for details in page.find_all("details"):
        summary = details.find("summary") or element("summary")
        proof = summary.get_text().startswith("Proof")
        opening = block("opening", body=summary.extract().contents)
        details.replace_with(block("proof" if proof else "remark", body=[opening, *details]))


def _even_rows(table: re.Match[str]) -> str:
    """JupyterLab fills a short row and cuts a long one, where mistune would give up the table."""
    fence, indent, rule = table.groups()
    if fence:
        return table[0]
    width = len(re.findall("-+", rule))
    rows = [re.split(r"(?<!\\)\|", row.strip().removeprefix("|")) for row in table[0].splitlines()]
    return "".join(f"{indent}| {' | '.join((row + [''] * width)[:width])} |\n" for row in rows)


def _close_tags(page: Tag) -> None:
    """A browser ends an open <li> or <td> at the next one. Python's parser nests them."""
    for tag in page.find_all(list(_ENDS)):
        while tag.parent and tag.parent.name in _ENDS[tag.name]:
            tag.parent.insert_after(tag, *tag.next_siblings)


def _drop_unseen(page: Tag) -> None:
    """Drop what a browser hides or only a notebook needs."""
    hidden = [*page.find_all(style=re.compile(_HIDES, re.I)), *page.find_all(hidden=True)]
    for style in page.find_all("style"):
        for selector in re.findall(rf"([^{{}}]+)\{{[^{{}}]*(?:{_HIDES})", style.string or ""):
            with suppress(Exception):  # soupsieve does not know every selector.
                hidden += page.select(selector)
    comment: Any
    for comment in page.find_all(string=lambda text: isinstance(text, PreformattedString)):
        if f"<!--{comment}-->" == NEEDS_NOTEBOOK:
            around = comment.find_parent("li") or comment.find_parent("p")
            hidden.append(around or comment.find_previous_sibling() or comment)
        hidden.append(comment)
    for tag in [*hidden, *page.find_all(_UNSEEN.split("|"))]:
        tag.extract()


def _restrict(tag: Tag) -> None:
    if tag.name == "input":
        tick = "☑ " if tag.has_attr("checked") else "☐ "
        tag.append(tick if tag.get("type") in ("checkbox", "radio") else str(tag.get("value", "")))
    side = re.search(r"text-align: *(left|right|center)", str(tag.get("style", "")))
    tag.name = "div" if re.fullmatch(_BLOCKS, tag.name) else tag.name
    tag.attrs = {key: value for key, value in tag.attrs.items() if key in _ATTRIBUTES}
    if tag.name != "pre":
        tag.attrs.pop("lang", None)
    if tag.name in ("th", "td"):
        tag["align"] = side[1] if side else "left"
    if tag.name == "center":
        tag.replace_with(block("centred", body=list(tag)))
    elif not re.fullmatch(_KEPT, tag.name):
        tag.unwrap()
