"""What a build writes, what it refuses, and where it finds the repository."""

import shutil
import subprocess

import pytest

from tools import chapters, site


def test_rebuilding_removes_only_what_the_build_made_and_may_add_the_book(write, tmp_path):
    write("00_start_here", a="# Start\n\nSee [the first](01_first.ipynb).")
    write("01_first", a="# First\n\nBack to [the start](00_start_here.ipynb).")
    out = tmp_path / "my site"
    site.build(out, ["01_first"], book=False)
    assert 'href="01_first.html">' in (out / "index.html").read_text(encoding="utf-8")
    (out / "notebooks" / "mine.txt").write_text("mine")
    assert ".pdf" not in (out / "index.html").read_text(encoding="utf-8")
    site.build(out, [])
    assert {p.name for p in (out / "notebooks").iterdir()} == {"00_start_here.ipynb", "mine.txt"}
    assert not (out / "01_first.html").exists()
    front = (out / "index.html").read_text(encoding="utf-8")
    assert "See the first." in front
    can_print = bool(shutil.which("pandoc") and shutil.which("typst"))
    assert ('href="margins-and-svms.pdf"' in front) == can_print
    assert [path.read_bytes()[:5] for path in out.glob("*.pdf")] == [b"%PDF-"] * can_print

    for target in ("02_missing.ipynb", "00_start_here.ipynb#cell-id=b"):
        write("00_start_here", a=f"# Start\n\nSee [nothing]({target}).")
        with pytest.raises(SystemExit, match="no site was written"):
            site.build(out, [], book=False)
        assert (out / "index.html").read_text(encoding="utf-8") == front


def test_a_folder_that_the_build_did_not_make_is_refused(tmp_path):
    mine = tmp_path / "index.html"
    mine.write_text("mine")
    for out, cause in [
        (tmp_path, "not an earlier build"),
        (mine, "a file"),
        (mine / "a", "a file"),
    ]:
        with pytest.raises(SystemExit, match=cause):
            site.build(out, chapters.names())
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine"


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize(
    ("remote", "page"),
    [
        ("https://example.org/a/b.git", "https://example.org/a/b"),
        ("https://name:secret@example.org/a/b.c/", "https://example.org/a/b.c"),
        ("git@github.com:a/b.git", "https://github.com/a/b"),
        ("git@alias:a/b.git", None),
        ("/some/folder", None),
        (None, None),
    ],
)
def test_the_repository_is_the_remote_if_that_has_a_web_page(tmp_path, monkeypatch, remote, page):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.setattr(chapters, "ROOT", tmp_path)
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    if remote:
        subprocess.run(["git", "-C", tmp_path, "remote", "add", "origin", remote], check=True)
    assert site.repository() == page


def test_the_option_comes_before_github(monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "a/b")
    assert site.repository() == "https://example.org/a/b"
    assert site.repository("https://example.org/c/d") == "https://example.org/c/d"
    with pytest.raises(SystemExit, match="must be a web address"):
        site.repository("c/d")
