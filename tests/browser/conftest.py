import os
from contextlib import ExitStack
from importlib.util import find_spec

import nbformat
import pytest

# A reader's machine may have no playwright; CI must.
collect_ignore_glob = [] if os.environ.get("CI") or find_spec("playwright") else ["test_*.py"]


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    """The address of `lecturelib open`, and its folder."""
    from tools import browser

    folder = tmp_path_factory.mktemp("lab") / "my notebooks"
    with browser.jupyterlab(folder) as url:
        yield url, folder


@pytest.fixture(scope="session")
def windows(chromium, lab):
    """The window that this worker's tests take turns in, once there is one."""
    with ExitStack() as stack:
        yield stack, []


@pytest.fixture
def window(chromium, lab, windows, request):
    """JupyterLab with no notebook open. It is slow to load, so it is kept unless a test fails."""
    from tools import browser

    stack, kept = windows
    page = kept.pop() if kept else stack.enter_context(browser.window(chromium, lab[0]))
    failures = request.session.testsfailed
    yield page
    if request.session.testsfailed == failures:
        kept.append(page)
    else:
        stack.close()


@pytest.fixture
def open_cells(lab, window, request):
    """`open_cells(id=source, ...)` opens a new notebook of those code cells, and runs it."""
    from tools import browser

    def open_cells(fresh=False, **sources):
        cells = [nbformat.v4.new_code_cell(source, id=id) for id, source in sources.items()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        name = request.node.originalname
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab[1] / f"{name}.ipynb"
        )
        page = stack.enter_context(browser.tab(window, name, fresh))
        browser.run_all(page)
        return page

    with ExitStack() as stack:
        yield open_cells
