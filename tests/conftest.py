import os

import pytest


@pytest.fixture(scope="session")
def chromium():
    """A browser. A reader's machine may have none; CI must."""
    if not os.environ.get("CI"):
        pytest.importorskip("playwright", reason="playwright is not installed")
    from tools import browser

    if not browser.find_chromium(light=True):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not installed: put it on the PATH, or set CHROMIUM")
    with browser.chromium(light=True) as running:
        yield running


@pytest.fixture
def chapter(request):
    """The chapter that the test module names in CHAPTER, after Run All."""
    from tools import chapters

    run = chapters.run(request.module.CHAPTER)
    opening = {id: demo.values for id, demo in run.demos.items()}
    yield run
    for id, demo in run.demos.items():
        demo.set(**opening[id])
