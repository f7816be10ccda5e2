"""What only a browser shows of `lecturelib.live`."""

import pytest
from playwright.sync_api import expect

from tools import browser
from tools.browser import says

SOURCE = """
import time
from lecturelib import live, plots

def setup(fig):
    ax = fig.add_subplot()
    plots.plane(ax)
    return ax

def draw(ax, step, size, fail, points):
    if fail:
        raise RuntimeError("planted")
    time.sleep(0.03)
    plots.points(ax, points.X, points.y)
    labels = points.y.astype(int).tolist()
    return f"step {step}, size {size:g}, labels {labels}, x {points.X[0, 0]:.0f}"

live.Demo(
    draw, setup=setup, alt="Points.",
    step=live.Slider("step", range(101), play=True),
    size=live.Slider("m  size", [1e-6, 0.02, 0.5, 1, 500, 1000], 0.02, heavy=True),
    fail=live.Toggle("fail"),
    points=live.Points(lambda: ([[0, 0]], [1])),
)
"""


@pytest.fixture
def page(open_cells):
    return open_cells(demo=SOURCE, after="1")


def test_points_are_dragged_relabelled_added_and_removed(page):
    demo = browser.demo(page, "demo")
    x, y = browser.find_point(demo)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 130, y, steps=15)
    page.mouse.up()
    says(demo, "labels [1], x 1")
    page.mouse.click(x + 130, y)
    says(demo, "labels [−1]")
    page.mouse.click(x, y - 60)
    says(demo, "labels [−1, 1]")
    demo.locator("select").select_option(index=1)
    page.mouse.click(x, y + 60)
    says(demo, "labels [−1, 1, −1]")
    page.keyboard.down("Shift")
    page.mouse.click(x, y - 60)
    page.keyboard.up("Shift")
    says(demo, "labels [−1, −1]")
    demo.get_by_text("reset points").click()
    says(demo, "labels [1], x 0")


def test_points_answer_after_the_connection_drops_in_a_drag(page):
    demo = browser.demo(page, "demo")
    x, y = browser.find_point(demo)
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(f"() => {{ {kernel}._ws.send = () => {{}} }}")  # What is sent now is lost.
    page.mouse.move(x + 130, y, steps=4)
    page.mouse.up()
    page.evaluate(f"{kernel}.reconnect()")
    says(demo, "labels [1], x 1")
    page.mouse.click(x, y - 60)
    says(demo, "labels [1, 1]")
    assert not demo.locator(".live-notice").is_visible()


def test_play_stops_where_the_run_ends_and_stop_goes_back(open_cells):
    run = """live.Demo(
        lambda ax, found, step: f"step {step}.", setup=setup, measure=lambda: 3, alt="Steps.",
        step=live.step_slider(range(1, 50), 1, last=lambda found: found),
    )"""
    demo = browser.demo(open_cells(first=SOURCE, run=run), "run")
    demo.get_by_role("button", name="play: step").click()
    says(demo, "step 3.")
    expect(demo.get_by_role("button", name="play: step")).to_be_visible(timeout=60_000)
    assert browser.position(demo, 0)[0] == 2
    demo.get_by_role("button", name="stop: step").click()
    says(demo, "step 1.")


def test_a_readers_own_widget_drives_a_demo(open_cells):
    mine = """import ipywidgets
mine = ipywidgets.IntText()
mine.observe(lambda change: demo.set(step=change.new), "value")
mine"""
    page = open_cells(demo=SOURCE.replace("live.Demo(", "demo = live.Demo(") + "demo", mine=mine)
    box = browser.cell(page, "mine").locator("input[type=number]")
    box.fill("7")
    box.press("Enter")
    demo = browser.demo(page, "demo")
    says(demo, "step 7,")
    assert browser.position(demo, 0)[0] == 7


def test_a_drag_ends_sharp_on_its_last_value_and_play_steps(page):
    demo, screen = browser.demo(page, "demo"), page.context.new_cdp_session(page)
    dense = page.viewport_size | {"deviceScaleFactor": 2, "mobile": False}
    screen.send("Emulation.setDeviceMetricsOverride", dense)
    browser.slide(demo, 0, 0.95)
    screen.send("Emulation.setDeviceMetricsOverride", dense | {"deviceScaleFactor": 1})
    says(demo, "step 95,")
    assert demo.locator("canvas").evaluate("c => c.width / c.clientWidth") >= 2
    demo.get_by_role("button", name="play: step").click()
    says(demo, "step 100,")


def test_jupyterlab_shows_the_kernel_as_busy_for_a_cell_but_not_for_a_frame(page):
    demo = browser.demo(page, "demo")
    page.evaluate(
        """() => {
            window.statuses = [];
            const {sessionContext} = jupyterapp.shell.currentWidget;
            sessionContext.statusChanged.connect((_, status) => statuses.push(status));
        }"""
    )
    browser.slide(demo, 0, 0.5)
    assert page.evaluate("statuses") == []
    browser.run_all(page)
    assert "busy" in page.evaluate("statuses")


def test_a_screen_reader_is_told_what_the_picture_shows(open_cells):
    plain = "live.Demo(lambda ax, n: '', setup=setup, alt='A <b>line</b>.', n=live.Toggle('n'))"
    page = open_cells(demo=SOURCE, plain=plain)
    expect(browser.demo(page, "demo").get_by_role("application", name="Points.")).to_be_visible()
    expect(browser.demo(page, "plain").get_by_role("img", name="A <b>line</b>.")).to_be_visible()


def test_an_error_shows_and_clears(page):
    demo = browser.demo(page, "demo")
    demo.locator("input[type=checkbox]").check()
    expect(demo.locator(".live-error")).to_contain_text("RuntimeError: planted", timeout=60_000)
    demo.locator("input[type=checkbox]").uncheck()
    demo.locator(".live-error").wait_for(state="detached")


def test_a_typed_value_is_taken_and_shown(page):
    demo = browser.demo(page, "demo")
    step, size = demo.locator(".live-readout").all()
    for readout, typed, shown, said in [
        (step, "41.8", "42", "step 42,"),
        (size, "1,000", "1,000", "size 1000,"),
        (size, "0,5", "0.5", "size 0.5,"),
        (size, "lots", "0.5", "size 0.5,"),
        (size, "10⁻⁶", "10⁻⁶", "size 1e-06,"),
        (step, "1e300", "100", "step 100,"),
    ]:
        readout.click()
        page.keyboard.type(typed + "\n")
        expect(readout).to_have_value(shown)
        says(demo, said)
    handle = demo.get_by_role("slider", name="m size")
    assert handle.get_attribute("aria-valuetext") == "10⁻⁶"


def test_the_keyboard_reaches_the_points_and_the_menu(page):
    demo = browser.demo(page, "demo")
    browser.sliders(demo).first.focus()
    page.keyboard.press("Shift+Tab")
    expect(demo.locator(".live-keys")).to_be_visible()
    keys, picture = (demo.locator(part).bounding_box() for part in (".live-keys", "canvas"))
    assert keys["y"] >= picture["y"] + picture["height"], "the keys cover the picture"
    for key in ["n", *["Shift+ArrowRight"] * 25, "Enter"]:
        page.keyboard.press(key)
    says(demo, "labels [−1], x 1")
    expect(demo.locator(".live-said")).to_contain_text("Point 1, label -1")
    demo.locator("select").focus()
    page.keyboard.press("ArrowDown")
    expect(demo.locator("select")).to_be_focused()
    demo.locator("canvas").focus()
    for key in [*["ArrowUp"] * 8, "Enter"]:
        page.keyboard.press(key)
    says(demo, "labels [−1, −1]")
    page.keyboard.press("Delete")
    says(demo, "labels [−1],")
    assert page.locator(".jp-Cell").count() == 2


def test_a_script_is_pasted_once_and_edited_and_its_sliders_move(open_cells):
    page = open_cells(edit="from lecturelib.demos import soft_svm as demos\ndemos.slacks().edit()")
    second = "jupyterapp.shell.currentWidget.content.widgets[1]"
    page.wait_for_function(f"{second}?.model.sharedModel.getSource().includes('def slacks')")
    id = page.evaluate(
        f"""() => {{
            const text = {second}.model.sharedModel;
            text.setSource(text.getSource().replace('.Slab(', '.Gaussian('));
            jupyterapp.shell.currentWidget.content.activeCellIndex = 1;
            return text.getSource().includes('.Gaussian(') && {second}.model.id;
        }}"""
    )
    browser.run_all(page)
    assert page.locator(".jp-CodeCell").count() == 2, "the script was pasted again"
    demo = browser.demo(page, id)
    seen = {browser.pixels(demo)}
    for index in range(4):
        browser.slide(demo, index, 0.7)
        seen.add(browser.pixels(demo))
    assert len(seen) == 5 and not demo.locator(".live-error").count()
