"""`lecturelib present` in Chromium, with no network, and a walk through its screens."""

import re
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from tools import browser

SHOWN = "plain=.screen:not([inert])"
LEGIBLE = 18  # px at 1280 × 720; a cell that needs smaller type is too long for a screen

CUT_OFF = """screen => {
    const boxes = '.heading, .content, .live-caption, .live-label, .live-readout, button, '
        + '.break .printed';
    const clipped = [...screen.querySelectorAll(boxes)].filter(e =>
        e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1);
    const things = 'h1, h2, p, li, pre, img, canvas, mjx-math, button, select, .live-slider, '
        + '.live-caption';
    const outside = [...screen.querySelectorAll(things)].filter(e => {
        const box = e.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    });
    return [...clipped, ...outside].map(e => `${e.tagName}.${e.className}: ${e.textContent}`);
}"""


def present(*names, cwd=None):
    return browser.serving([sys.executable, "-m", "lecturelib", "present", *names], cwd)


@contextmanager
def window(chromium, url, script=""):
    """A 1280 × 720 window that can reach only the server, and must ask for nothing else."""
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(1000 * browser.PATIENCE)
    page.add_init_script(script)
    faults = []

    def block(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    page.route(re.compile(rf"^https?://(?!{re.escape(urlsplit(url).netloc)}/)"), block)
    page.on("pageerror", lambda error: faults.append(str(error)))
    try:
        page.goto(url)
        wait_until_ready(page)
        yield page
        assert not faults
    finally:
        page.context.close()


def wait_until_ready(page):
    page.wait_for_selector("plain=body[data-ready]", state="attached")


def number(page):
    return int(page.locator(f"{SHOWN} .number").inner_text().split("/")[0])


def type_size(element):
    return element.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
