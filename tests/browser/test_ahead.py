"""Frames drawn ahead of the hand never put a wrong picture on the screen."""

import random
import re

from playwright.sync_api import expect

from tools import browser
from tools.browser import ask

SOURCE = """
import time
from lecturelib import live, plots

drawn, held_up = [], lambda: False

def setup(fig):
    ax = fig.add_subplot()
    plots.plane(ax)
    return ax

def draw(ax, a, b, menu, seed, points):
    drawn.append(a)
    while held_up():
        time.sleep(0.01)
    time.sleep(0.01 * (a % 5))  # so that answers and moves cross
    plots.points(ax, points.X, points.y)
    return f"a={a} b={b} menu={menu} seed={seed} points={len(points.y)}."

demo = live.Demo(
    draw, setup=setup, alt="Points.", ahead=True,
    a=live.Slider("a", range(12)), b=live.Slider("b", range(12), heavy=True),
    menu=live.Choice("menu", "xyz"), seed=live.NewSample(),
    points=live.Points(lambda: ([[-1, -1]], [1])),
)
demo
"""
WATCH = """demo => {
    const caption = demo.querySelector('.live-caption');
    window.captions = [];
    const note = () => captions.push(caption.textContent);
    new MutationObserver(note).observe(caption, {childList: true});
}"""
# Move the first slider, and wait until the browser has asked for a sharp frame.
MOVE_AND_REST = """(demo, index) => new Promise(done => {
    const {anyMessage} = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const look = (_, {msg}) =>
        msg.content.data?.content?.kind === 'rest' && done(anyMessage.disconnect(look));
    anyMessage.connect(look);
    demo.querySelector('.noUi-target').noUiSlider.set(index);
})"""


def test_a_slider_that_is_pointed_at_is_drawn_ahead_and_then_the_kernel_rests(open_cells):
    page = open_cells(demo=SOURCE)
    demo = browser.demo(page, "demo")
    assert ask(page, "set(drawn)") == {0}
    demo.locator(".noUi-handle").first.focus()
    browser.until(page, "len(set(drawn)) == 12")
    assert ask(page, "[a for a in drawn if a]") == list(range(1, 12))
    ask(page, "drawn.clear()")
    with browser.new_frame(demo):
        shown = demo.evaluate(
            """demo => {
                demo.querySelector('.noUi-target').noUiSlider.set(7);
                return demo.querySelector('.live-caption').textContent;
            }"""
        )
    assert shown.startswith("a=7 "), "the picture waited for the kernel"
    assert ask(page, "(demo.values['a'], drawn)") == (7, [7]), "only the sharp frame is drawn"


def test_a_slow_kernel_does_not_pull_a_slider_back(open_cells, tmp_path):
    page = open_cells(demo=SOURCE)
    demo, gate = browser.demo(page, "demo"), tmp_path / "gate"
    ask(page, f"globals().update(held_up=__import__('pathlib').Path({str(gate)!r}).exists)")
    gate.touch()
    # ipywidgets holds back the later moves until the kernel has answered the first.
    for index in (2, 5, 9):
        demo.evaluate(MOVE_AND_REST, index)
    gate.unlink()
    browser.until(page, "9 in drawn")
    browser.settle(demo)
    assert browser.position(demo, 0)[0] == 9
    browser.says(demo, "a=9 ")
    assert ask(page, "demo.values['a']") == 9


def test_a_slider_follows_the_kernel_after_a_move_has_crossed_one_from_python(open_cells):
    page = open_cells(demo=SOURCE)
    demo = browser.demo(page, "demo")
    # What crossing leaves: the browser has been told a value that the kernel no longer has.
    update = {"method": "update", "state": {"index": 9}, "buffer_paths": []}
    with browser.new_frame(demo):
        ask(page, f"live._view._shown['demo'][1][0].inputs['a'].comm.send({update})")
    expect(demo.locator(".widget-readout").first).to_have_text("0", timeout=1000 * browser.PATIENCE)
    browser.says(demo, "a=0 ")


def test_whatever_is_done_the_picture_is_the_one_for_the_controls(open_cells):
    page = open_cells(demo=SOURCE)
    demo, rng = browser.demo(page, "demo"), random.Random(0)
    handles, picture = demo.locator(".noUi-handle").all(), demo.locator("canvas").bounding_box()
    demo.evaluate(WATCH)
    presses = added = 0

    def drag(i):
        track = demo.locator(".noUi-base").nth(i).bounding_box()
        handles[i].hover()
        page.mouse.down()
        for _ in range(3):
            page.mouse.move(track["x"] + rng.random() * track["width"], track["y"], steps=3)
        page.mouse.up()

    for _ in range(8):
        # Let some frames be drawn ahead, so that there are some to go stale.
        first = rng.randrange(2)
        handles[1 - first].hover()
        handles[first].hover()
        browser.until(page, f"len(drawn) > {ask(page, 'len(drawn)') + 3}")
        for action in rng.choices(
            ["drag", "keys", "type", "menu", "press", "point"], [3, 3, 2, 1, 1, 1], k=4
        ):
            i = rng.randrange(2)
            if action == "drag":
                drag(i)
            elif action == "keys":
                for key in rng.choices(["ArrowLeft", "ArrowRight"], k=3):
                    handles[i].press(key)
            elif action == "type":
                demo.locator(".widget-readout").nth(i).click()
                page.keyboard.type(f"{rng.randrange(12)}\n")
            elif action == "menu":
                demo.get_by_label("menu").select_option(rng.choice("xyz"))
            elif action == "press":
                demo.get_by_text("new sample").click()
                presses += 1
            else:
                added += 1
                page.mouse.click(picture["x"] + 460, picture["y"] + 10 + 20 * added)
        a, b = (int(browser.position(demo, i)[0]) for i in range(2))
        menu = demo.get_by_label("menu").input_value()
        wanted = f"a={a} b={b} menu={menu} seed={presses} points={1 + added}."
        browser.says(demo, wanted)
        browser.settle(demo)
        assert demo.locator(".live-caption").inner_text() == wanted
        assert ask(page, "[demo.values[name] for name in 'ab']") == [a, b]
    # Presses and points only grow, so a frame left over from earlier ones would show as a fall.
    counts = [re.findall(r"(?:seed|points)=(\d+)", text) for text in page.evaluate("captions")]
    for history in zip(*counts, strict=True):
        assert sorted(history, key=int) == list(history) and len(set(history)) > 1
