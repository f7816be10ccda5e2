"""Each chapter in real JupyterLab, on a laptop's screen."""

import pytest

from tools import browser, chapters

DRAWN = """wanted => wanted.every(([id, css]) => {
    const {node} = jupyterapp.shell.currentWidget.content.widgets.find(c => c.model.id === id);
    return node.isConnected && node.querySelector(css);
})"""
# The demos move together, from a script, since scrolling to each costs more than all the rest.
# test_live.py uses the mouse on the same controls, and tests/course moves every one of them.
MOVE = """(demos, seconds) => Promise.all(demos.map(async demo => {
    const canvas = demo.querySelector('canvas');
    const sliders = [...demo.querySelectorAll('[type=range]')], [slider] = sliders;
    const look = () => ({
        height: demo.offsetHeight,
        picture: canvas.toDataURL('image/jpeg'),
        error: demo.querySelector('.live-error')?.textContent ?? '',
        cut: [...demo.querySelectorAll('.live-label, .live-readout')]
            .filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.value ?? n.innerText),
        shortest: Math.min(...sliders.map(slider => slider.clientWidth)),
        stills: [...demo.closest('.jp-Cell').querySelectorAll('.jp-RenderedImage')]
            .map(still => still.offsetHeight),
    });
    const before = look(), {serial} = canvas.dataset, deadline = Date.now() + 1000 * seconds;
    if (!slider) return [before, null];
    slider.value = slider.value < slider.max / 2 ? slider.max : 0;
    for (const event of ['input', 'change']) slider.dispatchEvent(new Event(event));
    const moved = `canvas[data-sharp=true]:not([data-serial='${serial}']), .live-error`;
    while (!demo.querySelector(moved) && Date.now() < deadline)
        await new Promise(done => setTimeout(done, 50));
    return [before, look()];
}))"""


@pytest.mark.parametrize("name", chapters.names())
def test_chapter_runs_renders_and_responds(window, name):
    ids = [cell.id for cell in chapters.tagged(name, "demo")]
    # The prose is typeset all the same, and laying it out again at each frame is slow.
    hidden = window.add_style_tag(content=".jp-MarkdownCell { display: none !important }")
    with browser.tab(window, name, fresh=False) as page:
        browser.run_all(page)
        check_prose(page, chapters.read(name).cells)
        check_demos(page, ids)
        for id, demo in chapters.run(name).demos.items():
            if {"edit", "drag"} & {getattr(c, "mode", "") for c in demo.controls.values()}:
                check_drag(browser.demo(page, id))
        assert not page.locator("plain=[data-mime-type$=stderr], [data-mime-type$=error]").count()
    hidden.evaluate("style => style.remove()")


def check_prose(page, cells):
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    rendered = page.locator("plain=.jp-MarkdownCell .jp-RenderedMarkdown")
    wanted = [
        [cell.id, f".jp-RenderedMarkdown {'mjx-container' if '$' in cell.source else '*'}"]
        for cell in prose
    ]
    page.wait_for_function(DRAWN, arg=wanted, polling=100)
    counts = rendered.evaluate_all(
        "all => all.map(n => ['details', 'pre code'].map(s => n.querySelectorAll(s).length))"
    )
    for cell, found in zip(prose, counts, strict=True):
        assert found == [cell.source.count("<details>"), cell.source.count("```") // 2], cell.id
    assert not browser.raw_tex(rendered)


def check_demos(page, ids):
    settled = ".live-demo[data-ready] :is(canvas[data-sharp=true], .live-error)"
    page.wait_for_function(DRAWN, arg=[[id, settled] for id in ids], polling=100)
    pane = page.locator("plain=.jp-WindowedPanel-outer").bounding_box()["height"]
    found = page.locator("plain=.live-demo").evaluate_all(MOVE, browser.PATIENCE)
    for id, (before, after) in zip(ids, found, strict=True):
        for seen in filter(None, (before, after)):
            assert (seen["error"], seen["cut"], seen["stills"]) == ("", [], [0]), id
            assert 300 < seen["height"] <= pane, f"{id} does not fit the screen"
            assert seen["shortest"] > 80, f"a label of {id} leaves its slider no room"
        if after:
            assert after["height"] == pytest.approx(before["height"], abs=1), f"{id} jumped"
            assert after["picture"] != before["picture"], f"the first slider of {id} does nothing"


def check_drag(demo):
    before, mouse = browser.pixels(demo), demo.page.mouse
    with browser.new_frame(demo):
        x, y = browser.find_point(demo)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x - 30, y + 20, steps=2)
        mouse.up()
    assert not demo.locator(".live-error").count(), demo.inner_text()
    assert browser.pixels(demo) != before
