"""Drive real JupyterLab in Chromium, for the tests, the screenshots and the benchmarks."""

import ast
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from lecturelib.plots import COLOURS

LAPTOP = (1366, 768)
PATIENCE = 180  # seconds; a limit for something that hangs, not a measure of speed
_NOTEBOOK = "jupyterapp.shell.currentWidget"
# Playwright's own CSS visits every element in search of shadow roots, which on a page of formulas
# is most of a test's cost. "plain=SELECTOR" asks the browser.
_PLAIN = """({
    query: (root, css) => root.querySelector(css),
    queryAll: (root, css) => [...root.querySelectorAll(css)],
})"""
# Collecting garbage seldom, and on one thread, saves a fifth of what loading a page costs.
_LAZY_COLLECTOR = (
    "--js-flags=--min-semi-space-size=64 --initial-old-space-size=512 --no-memory-reducer "
    "--no-flush-bytecode --single-threaded-gc"
)
_SETTLED = "canvas[data-sharp=true], .live-error"
# Playwright's own waiting looks only twice a second.
_AWAIT = """(node, [css, seconds]) => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error(`no ${css} came`)), 1000 * seconds);
    const look = () => node.querySelector(css) && done(observer.disconnect(), clearTimeout(timer));
    const observer = new MutationObserver(look);
    observer.observe(node, {subtree: true, childList: true, attributes: true});
    look();
})"""
_HAND_ON = """async ([path, code]) => {
    const first = {path: 'kept', name: '', type: 'notebook', kernel: {name: 'python3'}};
    const quiet = {kernelConnectionOptions: {handleComms: false}};
    window.kept ??= await jupyterapp.serviceManager.sessions.startNew(first, quiet);
    const {content} = await kept.kernel.requestExecute({code, silent: true}).done;
    if (content.status !== 'ok') throw new Error(content.evalue);
    await kept.setPath(path);
}"""
_FORGET = """import gc, sys, ipywidgets
ipywidgets.Widget.close_all()
for name in [name for name in sys.modules if name.startswith(("lecturelib", "coursetools"))]:
    del sys.modules[name]
gc.freeze()  # or reset would look through every library for garbage
get_ipython().reset(new_session=False)"""


def find_chromium(light: bool = False) -> str | None:
    """The program that CHROMIUM names, or else one on the PATH.

    A `light` one is the same engine with no window round it, and costs less for each page.
    """
    names = ["chromium", "chromium-browser", "google-chrome"]
    names.insert(0 if light else len(names), "chromium-headless-shell")
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *names])), None)


@contextmanager
def chromium(light: bool = False) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        playwright.selectors.register("plain", _PLAIN)
        # With no graphics card, emulating one is slower than doing without.
        flags = ["--disable-gpu", *[_LAZY_COLLECTOR] * light]
        browser = playwright.chromium.launch(executable_path=find_chromium(light), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def address(server: subprocess.Popen, log: Path) -> str:
    """Wait for the address that a server writes in its log."""
    deadline = time.monotonic() + 3 * PATIENCE  # It may have to install first.
    pattern = r"http://(?:127\.0\.0\.1|localhost):\d+/\S*(?=\s)"
    while not (found := re.search(pattern, said := log.read_text(errors="replace"))):
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"{server.args!r} gave no address:\n{said}")
        time.sleep(0.2)
    return found.group()


@contextmanager
def serving(command: Sequence[str], cwd: Path | None = None, port: int = 0) -> Iterator[str]:
    """Run a Jupyter server's command with private settings, and yield the address it prints."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        env = os.environ | {name: str(Path(scratch, name)) for name in private}
        log = Path(scratch, "log")
        with log.open("wb") as output:
            arguments = [*command, "--no-browser", f"--port={port or free_port()}"]
            server = subprocess.Popen(
                arguments, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            yield address(server, log)
        finally:
            server.terminate()
            server.wait(PATIENCE)


@contextmanager
def jupyterlab(folder: Path, python: str = sys.executable) -> Iterator[str]:
    """`lecturelib open` on a folder."""
    options = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
    with serving([python, "-m", "lecturelib", "open", str(folder), *options], folder.parent) as url:
        yield url


@contextmanager
def window(browser: Browser, url: str, path: str = "") -> Iterator[Page]:
    """JupyterLab in a laptop's window, loaded afresh on a file or on none."""
    size: Any = dict(zip(("width", "height"), LAPTOP, strict=True))
    with browser.new_context(viewport=size) as context:
        page = context.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(re.sub(r"/lab\b[^?]*\?", f"/lab{path and '/tree/'}{path}?reset&", url))
        page.wait_for_selector("plain=.jp-Launcher, .jp-Notebook", state="attached")
        page.wait_for_selector("plain=#jupyterlab-splash", state="detached")
        yield page


@contextmanager
def notebook(browser: Browser, url: str, name: str) -> Iterator[Page]:
    """A new window with one notebook open and its kernel ready."""
    with window(browser, url, f"{name}.ipynb") as page, _kernel(page, name):
        yield page


@contextmanager
def tab(page: Page, name: str, fresh: bool = True) -> Iterator[Page]:
    """The same in a window that is already open, which is quicker. Every notebook is then shut.

    Unless it must be `fresh`, the kernel is the last such tab's, with only its libraries left.
    """
    if not fresh:
        page.evaluate(_HAND_ON, [f"{name}.ipynb", _FORGET])
    command(page, "docmanager:open", path=f"{name}.ipynb")
    with _kernel(page, name):
        yield page


@contextmanager
def _kernel(page: Page, name: str) -> Iterator[None]:
    page.wait_for_function(
        f"{_NOTEBOOK}?.context?.path === '{name}.ipynb'"
        f" && {_NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'",
        polling=50,
    )
    try:
        yield
    finally:
        page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets('main')].filter(p => p.context)) {
                    if (window.kept && panel.sessionContext.session?.id === kept.id)
                        await kept.setPath('kept');
                    else await panel.sessionContext.shutdown().catch(() => {});
                    panel.dispose();
                }
            }"""
        )


def command(page: Page, name: str, **arguments: Any) -> None:
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")


def ask(page: Page, expression: str) -> Any:
    """The value of a Python expression in the notebook's kernel. It must print as a literal."""
    reply = page.evaluate(
        f"""async value => {{
            const request = {{code: '', silent: true, user_expressions: {{value}}}};
            const future = {_NOTEBOOK}.sessionContext.session.kernel.requestExecute(request);
            return (await future.done).content.user_expressions.value;
        }}""",
        expression,
    )
    return ast.literal_eval(reply["data"]["text/plain"])


def until(page: Page, condition: str) -> None:
    """Wait for a Python expression to be true in the notebook's kernel."""
    deadline = time.monotonic() + PATIENCE
    while not ask(page, condition):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} never held")
        time.sleep(0.05)


def use_dark_theme(page: Page) -> None:
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def cell(page: Page, id: str) -> Locator:
    """Scroll to the cell with this id."""
    index = page.evaluate(
        f"""id => {{
            const cells = {_NOTEBOOK}.content.widgets, i = cells.findIndex(c => c.model.id === id);
            cells[i].node.scrollIntoView({{block: 'center'}});
            return i;
        }}""",
        id,
    )
    return page.locator(f'plain=.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')


def demo(page: Page, id: str) -> Locator:
    """Scroll to a cell's live demo, and wait for its picture."""
    found = cell(page, id).locator(".live-demo")
    # Cells get their true height only as they come near, which moves those below them.
    found.evaluate(
        """async node => {
            for (let top, still = 0; still < 5; ) {
                node.scrollIntoView({block: 'center'});
                await new Promise(done => requestAnimationFrame(done));
                const now = node.getBoundingClientRect().top;
                still = Math.abs(now - top) < 1 ? still + 1 : 0;
                top = now;
            }
        }"""
    )
    found.evaluate(_AWAIT, [f":scope[data-ready] :is({_SETTLED})", PATIENCE])
    return found


def says(demo: Locator, text: str | re.Pattern[str]) -> None:
    """Wait for some words in a demo's caption."""
    expect(demo.locator(".live-caption")).to_contain_text(text, timeout=1000 * PATIENCE)


def settle(demo: Locator) -> None:
    """Wait for the sharp frame that a demo gets at rest, or for its error."""
    demo.evaluate(_AWAIT, [_SETTLED, PATIENCE])


def pixels(demo: Locator) -> str:
    """The picture as the browser holds it."""
    return demo.locator("canvas").evaluate(
        """img => {
            const canvas = document.createElement('canvas');
            Object.assign(canvas, {width: 880, height: 380});
            canvas.getContext('2d').drawImage(img, 0, 0, 880, 380);
            return canvas.toDataURL();
        }"""
    )


@contextmanager
def new_frame(demo: Locator) -> Iterator[None]:
    """On leaving, wait until the demo has answered what was done inside, and come to rest."""
    before = demo.locator("canvas").get_attribute("data-serial")
    yield
    answered = f"canvas[data-sharp=true]:not([data-serial='{before}']), .live-error"
    demo.evaluate(_AWAIT, [answered, PATIENCE])


def sliders(demo: Locator) -> Locator:
    return demo.locator("input[type=range]")


def position(demo: Locator, index: int) -> tuple[int, int]:
    """The step that a demo's slider is on, counting from 0, and its last step."""
    now, most = sliders(demo).nth(index).evaluate("input => [input.value, input.max]")
    return int(now), int(most)


def place(demo: Locator, index: int, step: float) -> tuple[float, float]:
    """Where on the screen a slider's handle is, or would be, at a step."""
    slider = sliders(demo).nth(index)
    box = slider.bounding_box()
    assert box
    handle, most = slider.evaluate("e => [1.25 * parseFloat(getComputedStyle(e).fontSize), +e.max]")
    x = box["x"] + handle / 2 + (box["width"] - handle) * step / most
    return x, box["y"] + box["height"] / 2


def slide(demo: Locator, index: int, share: float, *, leave: bool = False) -> bool:
    """Drag a demo's slider to a share of its range, with the mouse. False if it was there.

    `leave` goes in one move and takes the pointer and the focus off, so nothing is drawn ahead.
    """
    slider, mouse = sliders(demo).nth(index), demo.page.mouse
    now, most = position(demo, index)
    if now == round(share * most):
        return False
    slider.scroll_into_view_if_needed()
    start, end = (place(demo, index, step) for step in (now, round(share * most)))
    with new_frame(demo):
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=1 if leave else 3)
        mouse.up()
        if leave:
            mouse.move(0, 0)
            slider.blur()
    return True


def find_point(demo: Locator) -> tuple[float, float]:
    """Where on the screen the leftmost point of the positive class is drawn."""
    return demo.locator("canvas").evaluate(
        """(img, colour) => {
            const box = img.getBoundingClientRect();
            const context = new OffscreenCanvas(box.width, box.height).getContext('2d');
            context.drawImage(img, 0, 0, box.width, box.height);
            const {data, width, height} = context.getImageData(0, 0, box.width, box.height);
            for (let x = 0; x < width; x++) for (let y = 0; y < height; y++)
                if (colour.every((c, k) => Math.abs(data[4 * (y * width + x) + k] - c) < 12))
                    return [box.x + x + 2, box.y + y];
        }""",
        list(bytes.fromhex(COLOURS["positive"][1:])),
    )


def raw_tex(area: Locator) -> list[str]:
    """Any TeX in the prose of an area that failed to render, folded blocks included."""
    area.first.wait_for(state="attached")
    return area.evaluate_all(
        r"""nodes => nodes.flatMap(node => {
            const copy = node.cloneNode(true);
            const failed = 'mjx-merror, [data-mjx-error], mjx-mtext[style*=red], [mathcolor=red]';
            const found = [...copy.querySelectorAll(failed)].map(e => e.outerHTML.slice(0, 200));
            for (const e of copy.querySelectorAll('mjx-container, pre, code, script, style'))
                e.remove();
            return found.concat(copy.textContent.match(/.{0,30}(\$|\\[a-zA-Z(\[]).{0,30}/g) ?? []);
        })"""
    )
