"""Run pandoc, which turns our HTML into typst's language, and typst, which sets the pages.

An element of that HTML may stand for a call of one of book.typ's functions: see filter.lua.
"""

import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from coursetools.errors import CommandError

_FACTORY = BeautifulSoup("", "html.parser")
_HERE = Path(__file__).parent
_FORMULA = re.compile(r"/\*([0-9a-f]+)\*/(.*?)/\*end\*/", re.DOTALL)  # as filter.lua writes it
_ERROR = re.compile(r"^(main\.typ|picture-\S+?):(\d+):(\d+): error: (.*)", re.MULTILINE)
_LEAST = {"pandoc": (3, 8), "typst": (0, 14)}
_HOW = (
    "`conda install -c conda-forge pandoc typst` installs both programs that printing needs, and "
    "so does `brew install pandoc typst`; or see pandoc.org and typst.app."
)


def element(name: str, *children: Any, **data: str) -> Tag:
    tag = _FACTORY.new_tag(name, attrs={f"data-{key}": value for key, value in data.items()})
    tag.extend(list(children))
    return tag


def block(function: str, *arguments: str | float | None, body: Any = ()) -> Tag:
    """`function(arguments)[body]`, on its own. A string stays a string, whatever it holds."""
    return element("div", *body, call=f"{function}({', '.join(map(_literal, arguments))})")


def inline(function: str, *arguments: str | float | None, body: Any = ()) -> Tag:
    """The same, within a line."""
    tag = block(function, *arguments, body=body)
    tag.name = "span"
    return tag


def _literal(value: str | float | None) -> str:
    """As typst writes it. Text cannot end the string, or pass for one of the filter's comments."""
    if not isinstance(value, str):
        return str(value).lower()
    return '"' + re.sub(r'["*\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", value) + '"'


def require() -> None:
    """Stop unless both programs are on the PATH, and new enough."""
    for name, least in _LEAST.items():
        wanted = f"printing needs {name} {least[0]}.{least[1]} or newer"
        if not shutil.which(name):
            raise CommandError(f"{wanted}, and there is none on the PATH. {_HOW}")
        found = re.search(r"(\d+)\.(\d+)", _run([name, "--version"], None).stdout)
        if not found or (int(found[1]), int(found[2])) < least:
            version = f"is {found[0]}" if found else "does not run"
            raise CommandError(f"{wanted}, and {shutil.which(name)} {version}. {_HOW}")


def typeset(html: str, folder: Path, warnings: list[str]) -> Path:
    """The PDF for this HTML, made in the folder that holds its pictures."""
    import matplotlib

    options = ["--wrap=none", "--quiet", f"--lua-filter={_HERE / 'filter.lua'}"]
    done = _run(["pandoc", "--from=html", "--to=typst", *options], folder, html)
    if done.returncode:
        raise CommandError(done.stderr.strip())
    source = '#import "book.typ": *\n' + done.stdout
    source = _FORMULA.sub(lambda found: found[0] if found[2] else _unset(found, warnings), source)
    shutil.copyfile(_HERE / "book.typ", folder / "book.typ")
    # The course's symbols are in typst's own fonts and matplotlib's. The system's come last.
    fonts = f"--font-path={Path(matplotlib.get_data_path(), 'fonts', 'ttf')}"
    while True:
        (folder / "main.typ").write_text(source, "utf-8", newline="\n")
        done = _run(["typst", "compile", "--diagnostic-format=short", fonts, "main.typ"], folder)
        if not done.returncode:
            return folder / "main.pdf"
        source = _mended(source, done.stderr, warnings)


def _mended(source: str, complaint: str, warnings: list[str]) -> str:
    """The source less the formula that typst refused. Any other error stops the run."""
    if not (error := _ERROR.search(complaint)):
        raise CommandError(f"typst failed: {complaint.strip()}")
    file, line, column, reason = error.groups()
    at = sum(len(text) + 1 for text in source.split("\n")[: int(line) - 1]) + int(column)
    at = at if file == "main.typ" else source.find(f'"{file}"')
    if found := next((f for f in _FORMULA.finditer(source) if f.start() <= at < f.end()), None):
        return source[: found.start()] + _unset(found, warnings) + source[found.end() :]
    raise CommandError(f"{_cell(source, at)}: typst cannot set it ({reason}).")


def _unset(formula: re.Match[str], warnings: list[str]) -> str:
    tex = " ".join(bytes.fromhex(formula[1]).decode().split())
    where = _cell(formula.string, formula.start())
    warnings.append(f"{where}: the formula ${tex}$ cannot be set, so it is printed as written.")
    return f"#unset(raw({_literal(tex)}));"


def _cell(source: str, at: int) -> str:
    """The cell that the filter's last comment above this place names."""
    return source[:at].rpartition("\n// ")[2].partition("\n")[0]


def _run(words: list[str], folder: Path | None, text: str = "") -> subprocess.CompletedProcess[str]:
    program = Path(shutil.which(words[0]) or words[0]).absolute()
    piped: Any = {"input": text, "capture_output": True, "encoding": "utf-8", "errors": "replace"}
    try:
        return subprocess.run([program, *words[1:]], cwd=folder, **piped)
    except OSError as error:
        raise CommandError(f"cannot run {program} ({error.strerror}). {_HOW}") from error
