"""The package with no checkout: installed in a new environment, from a wheel or a git URL."""

import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import nbformat
import pytest

from tools import chapters

if not os.environ.get("CI"):
    for module in ["playwright", "hatchling", "pip"]:
        pytest.importorskip(module, reason=f"{module} is not installed")
from tools import browser  # noqa: E402

CHAPTER = "00_start_here"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of what the package is built from."""
    source = tmp_path / "source"
    for name in ["lecturelib", "coursetools", "notebooks"]:
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(chapters.ROOT / name, source / name, ignore=ignore)
    for file in [chapters.ROOT / "pyproject.toml", *chapters.ROOT.glob("README.md")]:
        shutil.copy(file, source)
    return source


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """The commands of a new environment, which borrows this one's dependencies.

    A folder that a .pth file names has its own .pth files ignored, so the checkout is not seen.
    """
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share/jupyter")))
    monkeypatch.setenv("JUPYTERLAB_DIR", str(Path(sys.prefix, "share/jupyter/lab")))
    return Path(paths["scripts"])


def wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return str(next(source.glob("dist/*.whl")))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for words in [["init"], ["add", ".", ":!dist"], ["commit", "--no-verify", "-m", "Release"]]:
        run("git", *settings, *words, cwd=source)
    return f"git+{source.as_uri()}"


def add_cell(path, text):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, path)


def assert_a_slider_moves(demo):
    before = browser.pixels(demo)
    assert browser.slide(demo, 0, 1) or browser.slide(demo, 0, 0)
    assert browser.pixels(demo) != before
    assert not demo.locator(".live-error").count()


def install(scripts, package):
    """Install it, and return the files of the package that the environment then imports."""
    python, home = scripts / "python", scripts.parent
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--no-compile"]
    run(python, "-m", "pip", "install", "--force-reinstall", *offline, package, cwd=home)
    where = run(python, "-c", "import lecturelib; print(lecturelib.__path__[0])", cwd=home).strip()
    assert Path(where).resolve().is_relative_to(home.resolve())
    files = [path for path in Path(where).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path: path.read_bytes() for path in files}


def test_a_wheel_opens_presents_a_deck_and_prints_its_handout(chromium, source, scripts, tmp_path):
    install(scripts, wheel(source))
    python, command = str(scripts / "python"), str(scripts / "lecturelib")
    folder, demo = tmp_path / "my-notebooks", chapters.tagged(CHAPTER, "demo")[0].id
    with (
        browser.jupyterlab(folder, python) as url,
        browser.notebook(chromium, url, CHAPTER) as page,
    ):
        browser.run_all(page)
        assert_a_slider_moves(browser.demo(page, demo))
    assert sorted(path.stem for path in folder.glob("*.ipynb")) == sorted(chapters.names())

    # A shipped deck, cut down to its first chapter as a lecturer might.
    deck = tmp_path / "deck.txt"
    run(command, "present", "one-lecture", "--copy-to", deck, cwd=tmp_path)
    deck.write_text(deck.read_text("utf-8").partition("\n01 ")[0], "utf-8")
    present = browser.serving([command, "present", deck.name], tmp_path)
    with present as url, chromium.new_page() as page:
        page.set_default_timeout(1000 * browser.PATIENCE)
        page.goto(url)
        page.wait_for_selector("body[data-ready]", state="attached")
        for _ in page.locator(f".screen:has(~ [data-cell='{demo}'])").all():
            page.keyboard.press("PageDown")
        live = page.locator(".screen:not([inert]) .live-demo")
        browser.settle(live)
        assert_a_slider_moves(live)

    words = [command, "print", deck.name, "--handout", "-o", "handout.pdf"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    if "printing needs" in done.stderr and not os.environ.get("CI"):
        pytest.skip(done.stderr)
    assert done.returncode == 0 and not done.stderr, done.stderr
    pdf = (tmp_path / "handout.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and re.search(rb"/Subtype\s*/Form", pdf)


def test_a_git_url_installs_the_wheels_files_and_an_upgrade_keeps_edits(source, scripts, tmp_path):
    command, folder = str(scripts / "lecturelib"), tmp_path / "my-notebooks"
    from_the_wheel = install(scripts, wheel(source))
    run(command, "open", "--copy-only", cwd=tmp_path)
    edited, untouched = folder / f"{CHAPTER}.ipynb", folder / "05_soft_svm.ipynb"
    add_cell(edited, "My own note.")
    mine = edited.read_bytes()
    assert install(scripts, git_url(source)) == from_the_wheel
    run(command, "open", "--copy-only", cwd=tmp_path)
    assert edited.read_bytes() == mine

    for copy in [edited, untouched]:
        add_cell(source / "notebooks" / copy.name, "A new paragraph.")
    install(scripts, git_url(source))
    assert f"{CHAPTER}.new.ipynb" in run(command, "open", "--copy-only", cwd=tmp_path)
    assert edited.read_bytes() == mine
    for copy in [edited.with_suffix(".new.ipynb"), untouched]:
        assert "A new paragraph." in copy.read_text("utf-8")
