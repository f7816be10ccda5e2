"""The projector's keys, server and kinds of screen, on a lecturer's own notebooks."""

import base64
import re
import sys
import time
from contextlib import ExitStack
from urllib.parse import urljoin

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from tests.browser.projector.driving import (
    CUT_OFF,
    LEGIBLE,
    SHOWN,
    number,
    present,
    type_size,
    wait_until_ready,
    window,
)
from tools import browser

DEMO = """
from lecturelib import live

def setup(fig):
    return fig.add_subplot(xlim=(0, 1), ylim=(0, 9))

def draw(ax, a):
    ax.plot([0, 1], [0, a])

live.Demo(draw, setup=setup, alt="A line.", a=live.Slider("a", range(9), 2, play=True))
"""
ICON = "import ipywidgets; ipywidgets.Button(icon='play')"


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    """The address and the path of a lecturer's own notebook, among files that are not for show."""
    path = tmp_path_factory.mktemp("talk") / "my talk.ipynb"
    cells = [
        new_markdown_cell("# Mine", metadata={"tags": ["title"]}),
        new_markdown_cell("## A line\n\nUnshown prose."),
        new_code_cell("import sys\nprint('Unshown output')"),
        new_markdown_cell("**Predict.** Is $a<b$?", metadata={"tags": ["predict"]}),
        new_code_cell(DEMO, metadata={"tags": ["demo"]}),
        new_code_cell("raise ValueError('<b>bad</b>')"),
        new_code_cell(f"print(sys.prefix)\n{ICON}", metadata={"tags": ["statement"]}),
        new_markdown_cell("A long, long cell. " * 90, metadata={"tags": ["summary"]}),
    ]
    kernel = {"name": "elsewhere", "display_name": "Elsewhere", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    path.with_name("marks.png").write_text("private")
    path.with_name("voila.json").write_text('{"Voila": {"ip": "127.0.0.2", "auto_token": false}}')
    with present(path.name, cwd=path.parent) as url:
        yield url, path


@pytest.fixture(scope="module")
def opened(chromium, talk):
    with window(chromium, talk[0]) as page:
        yield page


@pytest.fixture
def page(opened):
    """The talk at its demo, which is screen 2 of 5."""
    opened.set_viewport_size({"width": 1280, "height": 720})
    for key in ["Escape", "Home", "PageDown"]:
        opened.keyboard.press(key)
    browser.settle(opened.locator(".live-demo"))
    return opened


def test_keys_and_clickers(page):
    keys = {"ArrowRight": 3, "Space": 4, "Shift+Space": 3, "ArrowDown": 4, "PageUp": 3, "End": 5}
    keys |= {"PageDown": 5, "ArrowLeft": 4, "Home": 1, "ArrowUp": 1}
    for key, screen in keys.items():
        page.keyboard.press(key)
        assert number(page) == screen, key
    page.get_by_label("Next screen").click()
    assert number(page) == 2


@pytest.mark.parametrize(("key", "share"), [("ArrowRight", 0.5), ("PageDown", 0.75), ("Space", 0)])
def test_keys_move_the_screen_and_not_a_slider_that_was_touched(page, key, share):
    assert browser.slide(page.locator(".live-demo"), 0, share)
    page.keyboard.press(key)
    assert number(page) == 3
    assert browser.position(page, 0)[0] == 8 * share


def test_h_holds_a_picture_back_until_the_next_key(page):
    picture = page.locator(".live-demo canvas")
    for key in ("Home", "h", "PageDown"):
        page.keyboard.press(key)
    assert page.locator(f"{SHOWN} .prose").is_visible() and not picture.is_visible()
    page.keyboard.press("PageDown")
    assert number(page) == 2 and picture.is_visible()
    for key in ("PageDown", "h", "PageUp"):
        page.keyboard.press(key)
    assert number(page) == 2 and picture.is_visible()


@pytest.mark.parametrize("key", ["F5", "Shift+F5"])
def test_a_clickers_f5_fills_the_screen_and_does_not_reload(page, key):
    page.evaluate("addEventListener('keydown', e => window.stopped = e.defaultPrevented)")
    page.keyboard.press(key)
    page.wait_for_function("window.stopped && document.fullscreenElement")
    page.keyboard.press("f")
    page.wait_for_function("!document.fullscreenElement")


def test_the_overview_lists_the_screens_and_jumps_to_one(page):
    entries = page.locator("#overview button")
    for keys, screen in [("o ArrowDown ArrowDown Enter", 4), ("o End o", 4), ("o Home Escape", 4)]:
        for key in keys.split():
            page.keyboard.press(key)
        assert number(page) == screen and not entries.first.is_visible()
    page.locator("#list").click()
    assert entries.nth(1).inner_text().split() == ["2", "demo", "A", "line"]
    entries.filter(has_text="Mine").click()
    assert number(page) == 1


def test_tab_gives_the_arrows_to_a_slider(page):
    before = browser.position(page, 0)[0]
    for _ in range(8):
        if not page.locator("[type=range]:focus").count():
            page.keyboard.press("Tab")
    with browser.new_frame(page.locator(".live-demo")):
        page.keyboard.press("ArrowRight")
    assert (number(page), browser.position(page, 0)[0]) == (2, before + 1)
    page.keyboard.press("PageDown")
    assert number(page) == 3


@pytest.mark.parametrize(("typed", "key", "value"), [("5.1", "Enter", 5), ("7", "Escape", 1)])
def test_a_value_is_typed_in_a_readout_and_the_keys_then_move_the_screen(page, typed, key, value):
    demo = page.locator(".live-demo")
    browser.slide(demo, 0, 1 / 8)
    demo.locator(".live-readout").click()
    page.keyboard.type(typed)
    page.keyboard.press(key)
    assert browser.position(demo, 0)[0] == value and not page.locator("body.blank").count()
    page.keyboard.press("Space")
    assert number(page) == 3


def test_code_is_hidden_but_runs_in_this_python_and_its_error_is_shown(page):
    assert page.locator(f"{SHOWN} h2").inner_text() == "A line"
    assert "Unshown" not in page.content() and "add_subplot" not in page.content()
    page.get_by_text("A cell failed: screen 3").click()
    page.wait_for_selector(f"{SHOWN}.error")
    assert "ValueError: <b>bad</b>" in page.locator(SHOWN).inner_text()
    page.keyboard.press("PageDown")
    assert page.locator(f"{SHOWN} .content").inner_text().strip() == sys.prefix


def test_a_formula_keeps_its_punctuation_at_any_width(page):
    apart = """formula => {
        const line = formula.closest('p'), mark = document.createRange();
        mark.selectNode(formula.nextSibling);
        const gaps = [...Array(60).keys()].map(k => {
            line.style.width = `${100 + 3 * k}px`;
            const [before, after] = [formula, mark].map(e => e.getBoundingClientRect());
            return Math.abs(after.left - before.right);
        });
        line.style.width = '';
        return Math.max(...gaps);
    }"""
    assert page.locator(f"{SHOWN} .prose mjx-container").evaluate(apart) < 5


def test_icons_come_from_an_installed_font(page):
    loaded = "[...document.fonts].some(f => f.family.includes('Awesome') && f.status == 'loaded')"
    for _ in range(2):
        page.keyboard.press("PageDown")
    page.locator(f"{SHOWN} .fa-play").wait_for()
    assert page.evaluate(f"document.fonts.ready.then(() => {loaded})")


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (1280, 720)])
def test_screens_follow_the_window(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box = page.locator(".live-demo canvas").bounding_box()
    assert box["width"] > 0.85 * size[0] or box["height"] > 0.7 * size[1]
    for screen in page.locator(".screen").all():
        assert not screen.evaluate(CUT_OFF)


def test_a_reload_shows_progress_keeps_the_place_and_h_and_ends_the_old_kernel(page, talk):
    config = "JSON.parse(document.getElementById('jupyter-config-data').text)"
    kernel = urljoin(talk[0], f"api/kernels/{page.evaluate(config)['kernelId']}")
    assert page.request.get(kernel).ok
    assert "token" not in page.url
    page.keyboard.press("h")
    page.reload(wait_until="commit")
    page.wait_for_selector("#loading progress[value]")
    wait_until_ready(page)
    assert number(page) == 2 and not page.locator("#loading").is_visible()
    assert page.locator(f"{SHOWN} .held").is_visible()
    assert not page.locator(".live-demo canvas").is_visible()
    page.keyboard.press("h")
    assert not page.locator(f"{SHOWN} .held").is_visible()
    deadline = time.monotonic() + browser.PATIENCE / 6
    while page.request.get(kernel).ok:
        assert time.monotonic() < deadline, "the old kernel is still running"
        time.sleep(0.2)


def test_it_listens_here_only_and_wants_its_token_whatever_a_config_file_says(chromium, talk):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=\w{32,}", talk[0])
    with chromium.new_context() as stranger:
        reply = stranger.request.get(talk[0].partition("?")[0], max_redirects=0)
        assert reply.headers["location"].startswith("/login")


@pytest.mark.parametrize("file", ["marks.png", "voila/files/marks.png", "my talk.ipynb"])
def test_no_file_of_the_folder_is_served(page, talk, file):
    assert page.request.get(urljoin(talk[0], file)).status == 403


def test_a_notebook_that_goes_missing_gets_an_error_page_with_no_outside_link(page, talk):
    url, path = talk
    moved = path.rename(path.with_name("moved"))
    try:
        reply = page.request.get(url)
    finally:
        moved.rename(path)
    assert reply.status == 404
    assert "404" in reply.text() and "://" not in reply.text()


QUESTION = "**Question.** Is $1<2$?\n\n- **A.** No.\n- **B.** Yes.\n- **C.** At times."
CHECK = """
from lecturelib.exercises import Choice, check

less = Choice("B", {"A": "Count <b>again</b>.", "B": "It is.", "C": "Always."})
"""
PICTURES = (
    '![](my%20logo.png) <img src="my logo.png"> ![](<my logo.png>) ![](attachment:a.png) '
    "![](gone.png) ![](attachment:gone.png)"
)
RESULTS = """
from IPython.display import Markdown, Math
display(Math("x^2"), Markdown("Some *words*"))
{"text": 1}
"""
TWO_PLOTS = """
import matplotlib.pyplot as plt
for _ in range(2):
    plt.plot([0, 1])
    plt.show()
"""


def write_notebook(path, *cells):
    """Each cell is its id, its tag, and code or else Markdown, which starts with a space."""
    made = [
        (new_markdown_cell if text[0] == " " else new_code_cell)(
            text.strip(), id=id, metadata={"tags": tag.split()}
        )
        for id, tag, text in cells
    ]
    for cell in made:
        if "attachment:" in cell.source:
            picture = base64.b64encode(path.with_name("my logo.png").read_bytes()).decode()
            cell.attachments = {"a.png": {"image/png": picture}}
    nbformat.write(new_notebook(cells=made), path)


@pytest.fixture(scope="module")
def week(chromium, tmp_path_factory):
    """A lecturer's deck of two notebooks that use the same names and ids, and its open page."""
    folder = tmp_path_factory.mktemp("week")
    (other := folder / "last year").mkdir()
    Image.new("RGB", (60, 40), "teal").save(other / "my logo.png")
    Image.new("RGB", (3000, 3000), "teal").save(other / "large.png")
    demo = DEMO.replace("[0, a])", "[0, a])\n    return f'{who} at {a}'")
    write_notebook(
        folder / "first.ipynb",
        ("names", "", "who, only_first = 'first', 1" + CHECK),
        ("line", "demo", demo),
        ("again", "demo", demo),
        ("unchosen", "statement", " Not in the deck."),
        ("q-less", "question", f" {QUESTION}"),
        ("q-less-vote", "vote", "check(less, ...)  # a letter"),
        ("later", "", "raise ValueError('This is after the last screen.')"),
    )
    write_notebook(
        other / "second.ipynb",
        ("names", "", "import os\nwho = 'second'"),
        ("line", "demo", demo),
        ("drop", "break", " **Break it.** Another chapter's names."),
        ("drop-run", "break", "print('only_first' in globals(), os.path.exists('large.png'))"),
        ("pictures", "statement", f" {PICTURES}"),
        ("large", "statement", " **A picture.** " + "Some words. " * 20 + "\n\n![](large.png)"),
        ("folded", "statement", f" <details><summary>Proof</summary>{'A step. ' * 150}</details>"),
        ("results", "figure", RESULTS),
        ("macro", "", r" $\newcommand{\R}{\mathbb R}$"),
        ("two-plots", "figure", TWO_PLOTS),
        ("chunks", "statement", "for word in 'ab':\n    print(word, flush=True)"),
        ("uses-macro", "statement", r" Let $x\in\R$."),
    )
    deck = folder / "monday.txt"
    deck.write_text('first.ipynb line..again\n"last year/second.ipynb"\nfirst.ipynb q-less\n')
    with present(str(deck)) as url, window(chromium, url) as page:
        yield page, deck


def go(week, number):
    page = week[0]
    page.evaluate(f"location.hash = {number}")
    page.wait_for_selector(f"{SHOWN}:nth-child({number})")
    return page.locator(SHOWN)


def test_a_deck_holds_just_its_screens_in_its_order(week):
    shown = week[0].locator(".screen").evaluate_all("all => all.map(e => e.dataset.cell)")
    assert shown == [
        "line",
        "again",
        "line",
        "drop",
        "pictures",
        "large",
        "folded",
        "results",
        "two-plots",
        "chunks",
        "uses-macro",
        "q-less",
    ]


@pytest.mark.parametrize(("number", "who"), [(1, "first"), (2, "first"), (3, "second")])
def test_demos_of_the_same_source_all_stay_live_on_their_own_chapters_names(week, number, who):
    demo = go(week, number).locator(".live-demo")
    browser.settle(demo)
    assert browser.slide(demo, 0, 1)
    assert demo.locator(".live-caption").inner_text() == f"{who} at 8"


def test_a_break_shows_its_result_and_each_notebook_has_its_own_names_and_folder(week):
    screen = go(week, 4)
    assert "Another chapter's names" in screen.locator(".prose").inner_text()
    assert screen.locator(".printed").inner_text().split() == ["False", "True"]


def test_pictures_in_the_text_are_shown_and_a_missing_one_is_named(week):
    screen = go(week, 5)
    assert screen.locator("img").evaluate_all("all => all.map(e => e.naturalWidth)") == [60] * 4
    assert "[no picture gone.png]" in screen.inner_text()


def test_a_large_picture_gives_way_to_the_text(week):
    screen = go(week, 6)
    assert not screen.evaluate(CUT_OFF) and type_size(screen.locator(".content")) > 28
    assert screen.locator("img").bounding_box()["height"] > 300


def test_unfolding_a_proof_fits_the_screen_again(week):
    screen = go(week, 7)
    before = type_size(screen.locator(".content"))
    screen.locator("summary").click()
    screen.locator(".content:not([style='--fit: 1;'])").wait_for()
    assert LEGIBLE < type_size(screen.locator(".content")) < before
    assert not screen.evaluate(CUT_OFF)


def test_results_of_every_kind_are_in_large_type(week):
    screen = go(week, 8)
    for result in ["mjx-container", "em", "pre"]:
        assert type_size(screen.locator(f".output {result}")) >= 24, result


def test_two_plots_share_a_screen_and_printed_text_is_one_box(week):
    screen = go(week, 9)
    assert screen.locator(".still").count() == 2 and not screen.evaluate(CUT_OFF)
    assert [box.split() for box in go(week, 10).locator(".printed").all_inner_texts()] == [[*"ab"]]


def test_a_macro_from_a_cell_that_is_not_shown_is_known(week):
    screen = go(week, 11)
    assert screen.locator("mjx-container").count() and not screen.locator("[style*=red]").count()


def test_a_vote_is_revealed_by_the_next_key_and_hidden_on_going_back(week):
    page, screen = week[0], go(week, 12)
    assert screen.locator("li").all_inner_texts() == ["A. No.", "B. Yes.", "C. At times."]
    page.keyboard.press("PageDown")
    reasons = screen.locator(".why:visible")
    assert reasons.all_inner_texts() == ["✗ Count <b>again</b>.", "✓ It is.", "✗ Always."]
    page.keyboard.press("PageUp")
    assert number(page) == 12 and not reasons.count()


def test_a_reload_keeps_the_screen_when_an_edit_has_changed_its_number(week):
    page, deck = week
    go(week, 11)
    deck.write_text('"last year/second.ipynb" chunks uses-macro folded')
    page.reload()
    wait_until_ready(page)
    assert number(page) == 2


def test_a_deck_that_is_spoilt_while_it_is_shown_says_why_at_the_next_load(week):
    page, deck = week
    good = deck.read_text()
    deck.write_text("first.ipynb <typo>")
    try:
        text = page.request.get(page.url).text()
    finally:
        deck.write_text(good)
    assert "line 1: first has no screen" in text and "&lt;typo&gt;" in text and "unchosen" in text


@pytest.fixture
def drawn_ahead(chromium, tmp_path):
    """A demo that is drawn ahead and says what it has drawn, and the way to stop its server.

    The page is too busy to keep time, as it is while a long deck is typeset, and the demo must
    still come to life. ipywidgets looks for its model every 100 ms, for 2 s.
    """
    busy = """const later = setTimeout;
        setTimeout = (act, ms, ...rest) => later(act, ms === 100 ? 2500 : ms, ...rest)"""
    demo = DEMO.replace(
        "[0, a])", "[0, a])\n    open(f'drawn-{a}', 'w').close()\n    return f'At {a}.'"
    )
    write_notebook(tmp_path / "a.ipynb", ("line", "demo", demo.replace("alt=", "ahead=True, alt=")))
    with ExitStack() as server:
        url = server.enter_context(present("a.ipynb", cwd=tmp_path))
        with window(chromium, url, busy) as page:
            output = page.locator(".demo .output")
            output.locator(".live-demo").or_(output.get_by_text("Error")).wait_for(state="attached")
            assert output.locator(".live-demo").count() == 1
            browser.settle(page.locator(".live-demo[data-ready]"))
            yield page.locator(".live-demo"), server.close


def test_a_slider_answers_from_held_frames_and_a_stopped_server_is_named(drawn_ahead, tmp_path):
    demo, stop = drawn_ahead
    browser.sliders(demo).hover()
    # The farthest value is asked for only when the nearer ones have arrived.
    deadline = time.monotonic() + browser.PATIENCE
    while not (tmp_path / "drawn-8").exists():
        assert time.monotonic() < deadline, "nothing is drawn ahead"
        time.sleep(0.05)
    notice = demo.locator(".live-notice")
    assert not notice.is_visible()
    stop()
    notice.filter(has_text="open the address that it prints").wait_for()
    assert type_size(notice) >= LEGIBLE
    browser.sliders(demo).evaluate("input => Object.assign(input, {value: 4}).oninput()")
    browser.says(demo, "At 4.")
