"""Time a demo's answer to the reader, in milliseconds."""

import numpy as np
from playwright.sync_api import Locator

from tools import browser

# The clock runs from the key, the mouse's move or its release, until the new picture is decoded:
# a demo's is then on its canvas, and that of `interact` is an <img>.
_STOPWATCH = """(area, trigger) => {
    window.lap = new Promise((done, fail) => {
        let start;
        setTimeout(() => fail(new Error('no picture followed the move')), 15000);
        const once = {capture: true, once: true};
        window.addEventListener(trigger, event => start = event.timeStamp, once);
        const stop = () => {
            done(performance.now() - start);
            painted.disconnect();
            area.removeEventListener('load', loaded, true);
        };
        const painted = new MutationObserver(() => start && stop());
        painted.observe(area.querySelector('canvas') ?? area, {attributeFilter: ['data-serial']});
        // Decoding is given up if a newer picture comes, and then that one stops the clock.
        const loaded = event => start && event.target.decode().then(stop, () => {});
        area.addEventListener('load', loaded, true);
    });
}"""


def _lap(area: Locator, x: float, y: float, release: bool = False) -> float:
    page = area.page
    area.evaluate(_STOPWATCH, "pointerup" if release else "pointermove")
    page.wait_for_timeout(100)  # Setting the clock is work for the browser too.
    page.mouse.move(x, y)
    if release:
        page.wait_for_timeout(100)
        page.mouse.up()
    return page.evaluate("window.lap")


def _place(area: Locator, index: int, step: float) -> tuple[float, float]:
    track = area.locator(".noUi-base").nth(index).bounding_box()
    assert track
    share = step / browser.position(area, index)[1]
    return track["x"] + track["width"] * share, track["y"] + track["height"] / 2


def jumps(area: Locator, index: int, heavy: bool = False, moves: int = 6) -> list[float]:
    """Moves of the handle along its range, each to a far value, with no rest."""
    opening, most = browser.position(area, index)
    stops = sorted(set(np.linspace(0, most, moves).round()) - {opening})
    times: list[float] = []
    for place in [_place(area, index, stop) for stop in stops]:
        if heavy or not times:
            area.locator(".noUi-handle").nth(index).hover()
            area.page.mouse.down()
        times.append(_lap(area, *place, release=heavy))
        if heavy:
            area.page.mouse.move(0, 0)
            browser.settle(area)  # so that a sharp frame is never taken for the next answer
    area.page.mouse.up()
    return times


def steps(area: Locator, index: int) -> list[float]:
    """The pointer rests on the handle for a second, and then an arrow key takes four steps inwards.

    Keys, because on a long slider a step is narrower than a pixel.
    """
    page, handle = area.page, area.locator(".noUi-handle").nth(index)
    opening, most = browser.position(area, index)
    key, room = ("ArrowRight", most - opening) if opening <= most / 2 else ("ArrowLeft", opening)
    handle.hover()
    page.wait_for_timeout(1000)
    page.mouse.down()  # as in a drag, so that a sharp frame is never taken for the next answer
    handle.focus()
    times = []
    for _ in range(min(4, int(room))):
        area.evaluate(_STOPWATCH, "keydown")
        page.wait_for_timeout(100)
        page.keyboard.press(key)
        times.append(page.evaluate("window.lap"))
    page.mouse.up()
    return times


def point_drag(demo: Locator) -> list[float]:
    """A point is dragged in eight steps."""
    x, y = browser.find_point(demo)
    demo.page.mouse.move(x, y)
    demo.page.mouse.down()
    times = [_lap(demo, x - 6 * k, y + 3 * k) for k in range(1, 9)]
    demo.page.mouse.up()
    return times
