"""Each chapter in real JupyterLab, on a laptop's screen."""

import pytest

from tools import browser, chapters


@pytest.mark.parametrize("name", chapters.names())
def test_chapter_runs_renders_and_responds(window, name):
    with browser.tab(window, name) as page:
        browser.run_all(page)
        for cell in chapters.read(name).cells:
            if cell.cell_type == "markdown":
                check_prose(page, cell)
            elif "demo" in cell.metadata.get("tags", []):
                check_demo(page, cell.id, chapters.run(name).demos[cell.id])
        assert not page.locator("plain=[data-mime-type$=stderr], [data-mime-type$=error]").count()


def check_prose(page, cell):
    prose = browser.cell(page, cell.id, scroll=False).locator(".jp-RenderedMarkdown")
    if "$" in cell.source:
        prose.locator("mjx-container").first.wait_for(state="attached")
    assert not browser.raw_tex(prose), cell.id
    counts = prose.evaluate("n => ['details', 'pre code'].map(s => n.querySelectorAll(s).length)")
    assert counts == [cell.source.count("<details>"), cell.source.count("```") // 2], cell.id


def check_demo(page, id, model):
    still = browser.cell(page, id).locator(".jp-RenderedImage")
    demo = browser.demo(page, id)
    assert still.count() == 1 and not still.is_visible(), "the still shows"
    box, pane = demo.bounding_box(), page.locator("plain=.jp-WindowedPanel-outer").bounding_box()
    assert box["height"] <= pane["height"], f"{id} does not fit the screen"
    assert not demo.locator(".widget-label:visible, .widget-readout:visible").evaluate_all(
        "all => all.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText)"
    )

    sliders = demo.locator(".widget-slider").count()
    drags = any(getattr(control, "mode", "pick") != "pick" for control in model.controls.values())
    for index in range(sliders):
        seen, (opening, most) = {browser.pixels(demo)}, browser.position(demo, index)
        for share in (0.5, 1, 0):  # A short move may change nothing: a little noise flips no label.
            browser.slide(demo, index, share, leave=True)
            assert not demo.locator(".live-error").count(), demo.inner_text()
            assert demo.bounding_box() == pytest.approx(box, abs=1), "the page jumped"
            seen.add(browser.pixels(demo))
            if len(seen) > 1:
                break
        else:
            pytest.fail(f"slider {index} of {id} does nothing")
        if drags or index < sliders - 1:  # What is tried next starts from the opening state.
            browser.slide(demo, index, opening / most, leave=True)

    if drags:
        before = browser.pixels(demo)
        with browser.new_frame(demo):
            x, y = browser.find_point(demo)
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x - 30, y + 20, steps=5)
            page.mouse.up()
        assert not demo.locator(".live-error").count(), demo.inner_text()
        assert browser.pixels(demo) != before
