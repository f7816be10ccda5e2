"""The static site, served under a sub-path and read in Chromium with no other network."""

import os
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest

from tools import chapters, site

# A reader's machine may lack the site's packages; CI must have them.
READY = os.environ.get("CI") or (find_spec("playwright") and find_spec("myst_nb"))
collect_ignore_glob = [] if READY else ["test_*.py"]
LAPTOP = {"width": 1366, "height": 768}
REPOSITORY = "https://github.com/someone/course"


# The browser itself refuses whatever is outside the site, and a refusal is thrown as an error.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
THROW = "addEventListener('securitypolicyviolation', e => { throw Error(e.blockedURI) })"


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        if "/_static/" not in self.path:
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def send_error(self, *arguments):
        self.server.missing.append(self.path)
        super().send_error(*arguments)


@dataclass(frozen=True, eq=False)
class Served:
    folder: Path
    base: str
    chromium: object
    whole: bool  # whether it has every frame
    missing: list
    kept: list  # a page that has loaded the site's scripts, which takes longer than any test

    @staticmethod
    def file(chapter):
        return "index.html" if chapter == "00_start_here" else f"{chapter}.html"

    @cache  # noqa: B019
    def html(self, file):
        from bs4 import BeautifulSoup

        return BeautifulSoup((self.folder / file).read_bytes(), "html.parser")

    @contextmanager
    def visit(self, file, **options):
        """Open a page. On leaving: nothing outside was asked for, nothing was missing or threw."""
        faults = []
        self.missing.clear()
        if self.kept and not options:
            page = self.kept.pop()
        else:
            page = self.chromium.new_page(**{"viewport": LAPTOP, **options})
            page.add_init_script(THROW)
        page.on("pageerror", note := lambda error: faults.append(error.stack))
        try:
            page.goto(self.base + file)
            if options.get("java_script_enabled", True):
                page.wait_for_selector("plain=html[data-settled]")
            yield page
            if not options:
                page.remove_listener("pageerror", note)
                page.unroute_all(behavior="ignoreErrors")
                page.evaluate("localStorage.clear()")
                page.goto(f"{self.base}_static/site.css")  # so that the next visit is a new load
                page.set_viewport_size(LAPTOP)
                self.kept.append(page)
        finally:
            if page not in self.kept:
                page.close()
        assert not faults
        excused = ("/favicon.ico",) if self.whole else ("/favicon.ico", ".webp")
        assert not [path for path in self.missing if not path.endswith(excused)]


@contextmanager
def serving(folder, chromium, whole):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.missing, base = [], f"http://127.0.0.1:{server.server_port}/course/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Served(folder, base, chromium, whole, server.missing, [])
        server.shutdown()


def build(out, names, **options):
    try:
        site.build(out, names, book=False, **options)
    except SystemExit as error:  # pytest cannot recover from one in a fixture.
        pytest.fail(str(error))


@pytest.fixture(scope="session")
def course(chromium, tmp_path_factory):
    """Every page of the course. A test draws the frames that it needs, as the build would."""
    out = tmp_path_factory.mktemp("served") / "course"
    build(out, chapters.names(), repository=REPOSITORY, frames=False)
    with serving(out, chromium, whole=False) as served:
        yield served


def write_chapter(folder, name, **sources):
    """A cell is Markdown, or (tags, source). It is code if it is tagged `demo` or `vote`."""
    cells = []
    for id, source in sources.items():
        tags, source = source if isinstance(source, tuple) else ("", source)
        code = tags in ("demo", "vote")
        new = nbformat.v4.new_code_cell if code else nbformat.v4.new_markdown_cell
        cells.append(new(source, id=id, metadata={"tags": tags.split()}))
    python = {"language_info": {"name": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=python), folder / f"{name}.ipynb")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Swap the course for an empty one. `write(name, id=source, ...)` adds a chapter."""
    monkeypatch.setattr(chapters, "NOTEBOOKS", tmp_path)
    return partial(write_chapter, tmp_path)


DEMO = """
from lecturelib import live

def draw(ax, found, a, step, kind, tick):
    ax.text(0, 0.5, f"{a} {step} {kind} {tick}")
    return f"a {a}, step {step}, {kind}, {tick}"

live.Demo(
    draw,
    setup=lambda fig: fig.add_subplot(),
    measure=lambda: 4,
    alt="The values of the four controls.",
    a=live.Slider("a  size", [-3, 0.000001, 0.02, 0.5, *range(1, 12), 20000], 0.5),
    step=live.step_slider(range(1, 7), 4, last=lambda found: found),
    kind=live.Choice("kind", ["plain", "<b>x & y</b>"]),
    tick=live.Toggle("tick"),
)
"""
LONG = " + ".join(f"x_{{{i}}}" for i in range(15))


@pytest.fixture(scope="session")
def small(chromium, tmp_path_factory):
    """A course of two short pages with one of everything, built whole, with no repository."""
    folder = tmp_path_factory.mktemp("small")
    write_chapter(folder, "00_start_here", title="# Start\n\n[Why](01_small.ipynb#cell-id=proof)")
    write_chapter(
        folder,
        "01_small",
        title="# Small\n\n[Away](00_start_here.ipynb)",
        four=("demo", DEMO),
        steps="- Do this.\n- Do that. <!-- notebook -->",
        keys=("notebook", "Press Shift+Enter."),
        wide=f"## Wide\n\n$$\n{LONG} \\tag{{7}}\n$$\n\n" + "Words.\n\n" * 40,
        proof="<details><summary>Proof</summary>\n\nBy cones.\n\n</details>",
        end="## End\n\n" + "Words.\n\n" * 40,
    )
    out = folder / "served" / "course"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chapters, "NOTEBOOKS", folder)
        build(out, ["01_small"])
    with serving(out, chromium, whole=True) as served:
        yield served
