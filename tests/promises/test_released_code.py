"""Anything written against the release keeps working."""

import ast
import os
import shutil
import subprocess
import sys
from inspect import Parameter

import pytest

from tools import surface
from tools.chapters import ROOT

NOTEBOOKS = [
    *("00_start_here", "01_motivation", "02_surrogate_losses", "03_ramp_bound", "04_max_margin"),
    *("05_soft_svm", "06_duality", "07_margin_analysis", "08_stability", "09_kernels"),
    *("10_algorithms", "11_real_data", "errata"),
]


def test_each_released_notebook_is_listed_and_still_has_its_name(release):
    assert sorted(path.stem for path in release.glob("notebooks/*.ipynb")) == NOTEBOOKS
    assert not [name for name in NOTEBOOKS if not (ROOT / f"notebooks/{name}.ipynb").exists()]


def test_the_released_notebooks_pass_strict_nbval(release, tmp_path):
    pytest.importorskip("nbval", reason="nbval is not installed")
    # Away from the release's own lecturelib, so that only today's can be imported.
    copies = [shutil.copy(release / f"notebooks/{name}.ipynb", tmp_path) for name in NOTEBOOKS]
    command = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "-p", "no:cacheprovider"]
    command += ["-c", os.devnull, "--rootdir", tmp_path, "--nbval", "--nbval-current-env", *copies]
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    env |= {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert not [name for name in NOTEBOOKS if f"{name}.ipynb ." not in done.stdout]


def entry(line):
    """A line of public.txt as its name, and its parameters if it has a signature."""
    name, bracket, rest = line.partition("(")
    if not bracket or not rest.endswith(")"):
        return line, None
    given = ast.parse(f"def f({rest}: ...").body[0].args
    positional = [(a.arg, Parameter.POSITIONAL_ONLY) for a in given.posonlyargs]
    positional += [(a.arg, Parameter.POSITIONAL_OR_KEYWORD) for a in given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults + given.kw_defaults
    named = positional + [(a.arg, Parameter.KEYWORD_ONLY) for a in given.kwonlyargs]
    found = [
        Parameter(*pair, default=ast.unparse(default) if default else Parameter.empty)
        for pair, default in zip(named, defaults, strict=True)
    ]
    rests = [(given.vararg, Parameter.VAR_POSITIONAL), (given.kwarg, Parameter.VAR_KEYWORD)]
    return name, found + [Parameter(a.arg, kind) for a, kind in rests if a]


def takes_every_call(new, old):
    """Whether every call that the old parameters took means the same to the new ones."""
    by_name = {parameter.name: parameter for parameter in new}
    for place, was in enumerate(old):
        now = by_name.pop(was.name, None)
        if now is None or was.default not in (now.default, Parameter.empty):
            return False
        widened = now.kind == Parameter.POSITIONAL_OR_KEYWORD and was.kind not in RESTS
        if now.kind != was.kind and not widened:
            return False
        if was.kind <= Parameter.POSITIONAL_OR_KEYWORD and new.index(now) != place:
            return False
    return all(p.default is not Parameter.empty or p.kind in RESTS for p in by_name.values())


RESTS = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


@pytest.mark.parametrize(
    ("new", "compatible"),
    [
        ("f(a, b=1, *, c=2)", True),
        ("f(a, b=1, d=0, *, e=0, c=2, **more)", True),
        ("f(a=0, b=1, c=2)", True),
        ("f(a, b=1)", False),
        ("f(a, b=2, *, c=2)", False),
        ("f(a, b, *, c=2)", False),
        ("f(x, b=1, *, c=2)", False),
        ("f(a, d=0, b=1, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(a, b=1, *, c=2, d)", False),
    ],
)
def test_a_signature_may_only_grow(new, compatible):
    assert takes_every_call(entry(new)[1], entry("f(a, b=1, *, c=2)")[1]) == compatible


def test_every_released_name_still_takes_the_same_calls(release):
    today, broken = dict(map(entry, surface.surface())), []
    for line in (release / "tests/public.txt").read_text("utf-8").splitlines():
        name, old = entry(line)
        new = today.get(name)
        if name not in today or not (old is None or new is not None and takes_every_call(new, old)):
            broken.append(line)
    assert not broken
