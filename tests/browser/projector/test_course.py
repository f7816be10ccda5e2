"""Every screen of the course, once. A deck only chooses among them."""

import pytest

from coursetools.projector import decks
from tests.browser.projector.driving import CUT_OFF, LEGIBLE, SHOWN, present, window
from tools import browser, chapters

SHARES = 2  # A page's cost grows faster than its length.
LOOK = f"""screen => {{
    const seen = css => [...screen.querySelectorAll(css)].filter(e => e.checkVisibility());
    const still = screen.querySelector('.still');
    return {{
        place: [screen.dataset.chapter, screen.dataset.cell],
        type: parseFloat(getComputedStyle(screen.querySelector('.content')).fontSize),
        faults: [...({CUT_OFF})(screen), ...seen('.live-error').map(e => e.textContent)],
        words: screen.querySelector('.prose')?.textContent,
        picture: screen.querySelector('.live-demo canvas')?.clientHeight,
        still: still?.checkVisibility() && still.naturalWidth && still.alt,
        output: seen('.printed, .still, .output *').length,
        reasons: seen('.why').length,
        right: seen('li.right').length,
    }};
}}"""
# The key comes from a script, which spares the browser a painting of each screen.
WALK = f"""presses => [...Array(presses)].map(() => {{
    const found = ({LOOK})(document.querySelector('.screen:not([inert])'));
    document.body.dispatchEvent(new KeyboardEvent('keydown', {{key: 'PageDown', bubbles: true}}));
    return found;
}})"""
LIVE = """() => [...document.querySelectorAll('.screen.demo')].every(screen =>
    screen.querySelector('canvas[data-sharp=true], .live-error'))"""


@pytest.mark.parametrize("share", range(SHARES))
def test_page_down_alone_shows_every_screen_whole_and_live(chromium, share):
    names = chapters.names()[share::SHARES]
    screens = [(part.path.stem, screen) for part in decks.load(names) for screen in part.screens]
    # A question takes a second press, which reveals it.
    steps = [(*s, shown) for s in screens for shown in range(1 + (s[1].kind == "question"))]
    with present(*names) as url, window(chromium, url) as page:
        assert not page.locator("plain=.failure").all_text_contents()
        assert page.locator("plain=.screen").count() == len(screens)
        page.wait_for_function(LIVE, polling=100)
        for (name, screen, revealed), seen in zip(
            steps, page.evaluate(WALK, len(steps)), strict=True
        ):
            check(name, screen, seen, revealed)
        page.keyboard.press("o")
        assert page.locator("#overview button:visible").count() == len(screens)
        page.keyboard.press("Escape")
        assert not browser.raw_tex(page.locator("plain=.screen, #overview"))

        demos = {n: (i, s) for i, (n, s) in reversed([*enumerate(screens, 1)]) if s.kind == "demo"}
        for name, (number, screen) in demos.items():
            page.evaluate(f"location.hash = {number}")
            page.wait_for_selector(f"{SHOWN}:nth-child({number})", state="attached")
            move(page.locator(SHOWN).locator(".live-demo"))
            check(name, screen, page.locator(SHOWN).evaluate(LOOK))


def check(name, screen, seen, revealed=False):
    where = seen["place"]
    assert where == [name, screen.id]
    assert seen["type"] >= LEGIBLE and not seen["faults"], (where, seen)
    if screen.kind == "demo":
        assert "Predict" in seen["words"] and seen["picture"] >= 380 and not seen["still"], where
    elif screen.kind == "figure":
        assert seen["still"], where
    elif screen.kind == "break" and screen.cells[-1].is_code:
        assert seen["output"], where
    elif screen.kind == "question" and revealed:
        assert seen["reasons"] >= 3 and seen["right"] == 1, where
    else:
        assert not seen["reasons"], where


def move(demo):
    """With the mouse, the first slider of a chapter's first demo."""
    before, box = browser.pixels(demo), demo.locator("canvas").bounding_box()
    now, most = browser.position(demo, 0)
    browser.slide(demo, 0, now < most, leave=True)
    assert browser.pixels(demo) != before
    assert demo.locator("canvas").bounding_box() == pytest.approx(box, abs=1), "its picture jumped"
