"""The site as a whole: its links, downloads, search and front page."""

import os
import re
import shutil
import subprocess
import sys
from unittest.mock import Mock
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
import yaml
from IPython.core.inputtransformer2 import TransformerManager
from playwright.sync_api import expect

from tools import browser, chapters, site

pytestmark = pytest.mark.xdist_group("site")
NAMES = chapters.names()
REPOSITORY = "https://github.com/someone/course"


def test_every_link_and_asset_exists(course):
    files = {path.name for path in course.folder.glob("*.html")}
    assert files == {*map(course.file, NAMES), "gallery.html", "search.html"}
    ids = {file: {node["id"] for node in course.html(file).find_all(id=True)} for file in files}
    for file in files:
        for node in course.html(file).select("[href], [src]"):
            address = node.get("href", node.get("src"))
            if node.name == "a" and urlsplit(address).scheme:
                continue  # a citation
            target = urlsplit(urljoin(file, address))
            assert not target.netloc and not target.path.startswith("/"), (file, address)
            assert (course.folder / unquote(target.path)).is_file(), (file, address)
            assert unquote(target.fragment) in {"", *ids.get(target.path, ())}, (file, address)


@pytest.mark.parametrize("name", NAMES)
def test_each_link_to_a_cell_is_on_the_page(course, name):
    left_out = {"links", *(cell.id for cell in chapters.tagged(name, "notebook"))}
    text = "\n".join(cell.source for cell in chapters.read(name).cells if cell.id not in left_out)
    written = re.findall(r"(\w+)\.ipynb#cell-id=([\w-]+)", text)
    links = course.html(course.file(name)).select("article a[href*='.html#cell-']")
    assert [a["href"] for a in links] == [f"{course.file(n)}#cell-{id}" for n, id in written]


def test_next_and_previous_follow_the_course(course):
    files = [*map(course.file, NAMES), "gallery.html"]
    for link, expected in (("a.right-next", files[1:]), ("a.left-prev", files[:-1])):
        assert [a["href"] for file in files for a in course.html(file).select(link)] == expected


@pytest.mark.parametrize("name", NAMES)
def test_a_download_is_the_chapter_after_a_cell_that_installs_its_library(course, name):
    article = course.html(course.file(name)).article
    link = article.find("a", string="Download this chapter as a notebook")
    saved = nbformat.read(course.folder / link["href"], as_version=4)
    install = saved.cells.pop(0).source
    assert saved == chapters.saved(name)
    assert install.endswith(f"%pip install --quiet git+{REPOSITORY}")
    assert article.find("a", href=REPOSITORY)
    assert all(a["href"] == link["href"] for a in article.select("a.needs-notebook"))


def test_the_first_cell_installs_only_what_is_missing(course, monkeypatch):
    cell = nbformat.read(course.folder / "notebooks" / f"{NAMES[5]}.ipynb", 4).cells[0]
    code, shell = TransformerManager().transform_cell(cell.source), Mock()
    exec(code, {"get_ipython": lambda: shell})
    shell.run_line_magic.assert_not_called()
    monkeypatch.setitem(sys.modules, "lecturelib", None)
    exec(code, {"get_ipython": lambda: shell})
    shell.run_line_magic.assert_called_once_with("pip", f"install --quiet git+{REPOSITORY}")


def test_open_in_colab_leads_to_what_the_workflow_pushes(course, tmp_path):
    workflow = yaml.safe_load((chapters.ROOT / ".github/workflows/pages.yml").read_bytes())
    script, remote = workflow["jobs"]["notebooks"]["steps"][-1]["run"], tmp_path / "remote"
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    here = shutil.copytree(course.folder / "notebooks", tmp_path / "artifact")
    subprocess.run(["bash", "-ec", script], cwd=here, env=os.environ | {"REMOTE": remote})
    for name in NAMES:
        link = course.html(course.file(name)).find("a", string="Open in Colab")["href"]
        start, _, place = link.partition("/blob/")
        assert start == "https://colab.research.google.com/github/someone/course"
        pushed = subprocess.check_output(["git", "-C", remote, "show", place.replace("/", ":")])
        assert pushed == (here / f"{name}.ipynb").read_bytes()


def test_the_gallery_has_every_demo_with_a_line_of_its_own(course):
    cards = course.html("gallery.html").select(".gallery a")
    places = [f"{course.file(n)}#cell-{c.id}" for n in NAMES for c in chapters.tagged(n, "demo")]
    assert [card["href"] for card in cards] == places
    assert all(card.img and 20 < len(card.text) < 100 for card in cards)


@pytest.mark.parametrize("name", NAMES)
def test_only_a_marked_step_speaks_of_jupyterlab_commands(course, name):
    commands = re.compile(r"Run All|Run ▸|Kernel ▸|(Shift|Ctrl)[+-]Enter|\.edit\(\)")
    for words in course.html(course.file(name)).article.find_all(string=commands):
        assert any(step.select(".needs-notebook") for step in words.find_parents("li")), words


def test_the_front_page_opens_on_its_live_picture(course):
    with course.visit("") as page:
        figure = page.locator("figure[data-demo]").first
        expect(figure.locator("img")).to_be_in_viewport(ratio=1)
        expect(figure.get_by_role("slider").first).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 390, "height": 844})
        expect(figure.locator("img")).to_be_in_viewport(ratio=1)


def test_two_processes_draw_every_frame_of_a_chapter(course):
    name = "primer"  # It has the fewest.
    site.draw_chapters(course.folder, [name], jobs=2)
    for cell in chapters.tagged(name, "demo"):
        expected = {"opening.webp", "thumbnail.webp"}
        for key, control in chapters.run(name).demos[cell.id].controls.items():
            steps = [i for i, v in enumerate(getattr(control, "values", ())) if v != control.value]
            expected |= {file for i in steps for file in (f"{key}-{i}.webp", f"{key}.js")}
        assert {p.name for p in (course.folder / "pictures" / name / cell.id).iterdir()} == expected


def test_a_search_for_a_result_puts_it_first_and_quotes_only_the_course(course):
    with course.visit("search.html?q=Proposition+1") as page:
        for query, file, id in [
            ("Proposition 1", "03_ramp_bound", "proposition"),
            ("theorem 2", "08_stability", "theorem-2"),
        ]:
            page.goto(f"{course.base}search.html?q={query}")
            first = page.locator("ul.search li").first
            expect(first.locator(".context")).to_contain_text(query, ignore_case=True)
            target = urlsplit(first.locator("a").get_attribute("href"))
            assert target.path == f"{file}.html"
            found = course.html(target.path).find(id=target.fragment)
            assert found.find_previous(class_="cell-anchor")["id"] == f"cell-{id}"
        expect(page.locator(".search-summary")).to_contain_text("Search finished")
        expect(page.locator("ul.search li:not(:has(.context))")).to_have_count(0)
        results = page.locator("ul.search")
        assert not browser.raw_tex(results)
        assert not re.search("Contents|Download this|Color mode", results.text_content())


def test_a_search_for_a_topic_opens_its_chapter_at_a_match(course):
    with course.visit("search.html") as page:
        topics = {"soft margin": "05", "perceptron": "10", "dual": "06", "stability": "08"}
        for query, chapter in topics.items():
            page.goto(f"{course.base}search.html?q={query}")
            first = page.locator("ul.search li a").first
            expect(first).to_have_attribute("href", re.compile(f"^{chapter}_"))
        first.click()
        page.wait_for_url(re.compile("/08_"))
        page.wait_for_selector("plain=html[data-settled]")
        assert page.evaluate(
            """() => [...document.querySelectorAll('article .highlighted')]
                .map(e => e.getBoundingClientRect().top).some(y => y > 0 && y < innerHeight)"""
        )
