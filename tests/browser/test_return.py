"""Arriving at a chapter, losing the kernel, and coming back the next day."""

import re
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tools import browser, chapters

SOURCE = "from lecturelib.demos import soft_svm\nsoft_svm.corner()"
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
WAIT = {"timeout": 1000 * browser.PATIENCE}


def check_alive(page, *ids):
    for id in ids:
        demo = browser.demo(page, id)
        assert browser.slide(demo, 0, 1, leave=True) or browser.slide(demo, 0, 0, leave=True)
        assert not demo.locator(".live-notice:visible, .live-error").count()


def test_a_demo_says_that_its_kernel_has_gone(open_cells):
    page = open_cells(fresh=True, demo=SOURCE, second="soft_svm.corner()")
    for loss in ("restartKernel", "shutdown"):
        notice = browser.demo(page, "demo").locator(".live-notice")
        assert not notice.is_visible()
        page.evaluate(f"{SESSION}.{loss}().then(() => {{}})")
        expect(notice).to_contain_text(re.compile("kernel has gone.*Run All Cells"), **WAIT)
        browser.run_all(page)
        check_alive(page, "demo", "second")


def test_one_key_starts_the_course_and_run_all_works_even_on_a_new_server(chromium, tmp_path):
    name = chapters.names()[0]
    ids = [cell.id for cell in chapters.tagged(name, "demo")]
    command = [sys.executable, "-m", "lecturelib", "open", str(tmp_path / "work"), "--allow-root"]
    # Jupyter keeps this secret from one start to the next, and with it the reader's login.
    command += [f"--ServerApp.cookie_secret_file={tmp_path / 'secret'}"]
    command += ["--LabApp.expose_app_in_browser=True"]
    with ExitStack() as server:
        url = server.enter_context(browser.serving(command))
        with browser.notebook(chromium, url, name) as page:
            page.keyboard.press("Control+Enter")
            demo = page.locator("plain=.live-demo").first
            browser.settle(demo)
            expect(demo.locator("canvas")).to_be_in_viewport(ratio=0.99)
            expect(demo.locator(".live-controls")).to_be_in_viewport(ratio=0.99)
            browser.run_all(page)
            browser.settle(demo)
            expect(demo.locator("canvas")).to_be_in_viewport(ratio=0.9)  # Run All stays there.

            server.close()
            expect(demo.locator(".live-notice")).to_contain_text("Run All Cells", **WAIT)
            server.enter_context(browser.serving(command, port=urlsplit(url).port))
            for button in page.locator(".jp-Dialog-button").all():  # "Server Connection Error"
                button.click()
            browser.run_all(page)
            check_alive(page, *ids)


def test_a_demo_runs_with_only_the_cells_that_it_needs(window):
    name = "10_algorithms"  # Its demos take algorithms that earlier cells define.
    with browser.tab(window, name, fresh=False) as page:  # It has none of the chapter's names.
        for cell in chapters.tagged(name, "demo")[-2::-2]:
            browser.cell(page, cell.id).locator(".jp-InputPrompt").click()
            page.keyboard.press("Control+Enter")
            check_alive(page, cell.id)
        assert not page.locator("plain=[data-mime-type$=stderr], [data-mime-type$=error]").count()


def test_a_saved_notebook_reopens_with_its_pictures_and_no_error(open_cells):
    upload = "from lecturelib.demos import real_data\nreal_data.upload()"
    page = open_cells(fresh=True, demo=SOURCE, upload=upload)
    browser.demo(page, "demo")
    still = page.locator(".jp-RenderedImage img")
    assert still.count() == 1 and not still.is_visible()
    browser.command(page, "docmanager:save")
    page.evaluate(f"{SESSION}.shutdown()")
    page.reload()
    dead = page.get_by_text("model not found")
    expect(dead).to_have_count(2, **WAIT)
    expect(still).to_be_visible()
    assert still.get_attribute("alt").startswith("The mean hinge loss")
    assert not dead.first.is_visible()
    expect(dead.last).to_have_css("font-size", "0px")


def test_a_double_click_on_a_hint_does_not_show_the_solution(window, lab):
    solution = chapters.tagged("05_soft_svm", "solution")[0].source
    nbformat.write(new_notebook(cells=[new_markdown_cell(solution, id="a")]), lab[1] / "hint.ipynb")
    with browser.tab(window, "hint", fresh=False) as page:
        cell = browser.cell(page, "a")
        cell.get_by_text("Hint", exact=True).dblclick()
        cell.get_by_text("Hint", exact=True).click()
        expect(cell.locator("details[open]")).to_have_count(1)
        assert not cell.locator(".cm-content").is_visible()
