"""How the tests are shared between workers, and which `--quick` and `--chapter` choose."""

import os
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent
SLOW = [ROOT / "tests" / path for path in ("browser", "promises", "commands/test_print.py")]
collect_ignore = ["tests/platforms"]  # unless it is named, as by .ci/platforms
CHAPTERS = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))
# The workers fill the cores between them, and threads of their own would only compete.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
os.environ["PYTHONSTARTUP"] = str(ROOT / "tests/startup.py")
runpy.run_path(os.environ["PYTHONSTARTUP"])


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the browser, release and book")
    parser.addoption("--chapter", metavar="05", help="only this chapter's tests")


def pytest_configure(config):
    # xdist would leave the groups with fewest tests till last, and those are the slow ones.
    config.option.loadscopereorder = False
    if (start := config.getoption("--chapter")) and not any(c.startswith(start) for c in CHAPTERS):
        raise pytest.UsageError(f"no chapter starts with {start!r}: {', '.join(CHAPTERS)}")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("--quick") and collection_path in SLOW else None


def group_of(item):
    """The chapter that a test is about, or else its file. The site's tests share one build."""
    file, _, test = item.nodeid.partition("::")
    if item.path.parent.name == "site":
        return "site"
    stem = Path(file).stem
    named = (name for name in CHAPTERS if name in stem or f"[{name}" in test)
    return next(named, file)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Keep a chapter's tests on one worker, which runs it once for all. Slow tests go first."""
    if start := config.getoption("--chapter"):
        items[:] = [item for item in items if group_of(item).startswith(start)]
    items.sort(key=lambda item: not any(map(item.path.is_relative_to, SLOW)))
    for item in items:
        if config.pluginmanager.hasplugin("xdist") and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group_of(item)))
