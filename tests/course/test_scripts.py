"""Each demo and figure is one script, which stands alone on public names."""

import ast
import re

import pytest

from lecturelib import live
from tools import chapters

PICTURES = [
    pytest.param(name, cell, id=f"{name}-{cell.id}")
    for name in chapters.names()
    for tag in ("demo", "figure")
    for cell in chapters.tagged(name, tag)
    if re.search(r"\bdemos\.\w+\(", cell.source)
]
each_picture = pytest.mark.parametrize(("name", "cell"), PICTURES)
FITTING = {"sample", "risk", "true_error", "soft_svm", "hard_svm", "kernel_svm", "default_rng"}
FITTING |= {"leave_one_out", "path", "measure"}
DRAWING = {"plots", "ax", "axes", "fig"}


def functions(tree):
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def called(function):
    calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
    return [ast.unparse(call.func).split(".") for call in calls]


@each_picture
def test_the_source_alone_draws_the_same_picture(name, cell):
    run, alone = chapters.run(name), {}
    demo = run.demos[cell.id]
    exec(demo.source(), alone)
    maker = re.findall(r"\bdemos\.(\w+)\(", cell.source)[-1]
    namespace = run.namespace | {"from_its_source": alone[maker]}
    copy = chapters.evaluate(cell.source.replace(f"demos.{maker}(", "from_its_source("), namespace)
    assert (copy.alt, list(copy.controls)) == (demo.alt, list(demo.controls))
    ours, theirs = demo.frame(), copy.frame()
    assert (ours.caption, ours.image.tobytes()) == (theirs.caption, theirs.image.tobytes())


@each_picture
def test_a_script_is_public_and_in_order(name, cell):
    demo = chapters.run(name).demos[cell.id]
    tree = ast.parse(demo.source())
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not re.search(r"[ .]_|from \.|lecturelib\.demos|import demos", ast.unparse(node))
        assert not (isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr)), node.attr
    parts = functions(tree)
    maker = re.findall(r"\bdemos\.(\w+)\(", cell.source)[-1]
    order = ["measure", "setup", "draw", maker]
    assert [part for part in parts if part in order] in (order, order[1:])
    assert "measure" not in parts or not [c for c in called(parts["measure"]) if c[0] in DRAWING]
    drawing = called(parts["setup"]) + called(parts["draw"])
    assert not [call for call in drawing if call[-1] in FITTING]
    assert isinstance(demo.measure(), live.Found) or not demo.controls


@each_picture
def test_a_pasted_script_rebinds_none_of_its_chapters_names(name, cell):
    run, alone = chapters.run(name), {}
    exec(run.demos[cell.id].source(), alone)
    shared = alone.keys() & run.namespace.keys() - {"__doc__", "__builtins__", "__annotations__"}
    assert not [key for key in shared - {"setup", "draw"} if alone[key] is not run.namespace[key]]


@pytest.mark.parametrize(
    "name", [name for name in chapters.names() if chapters.tagged(name, "change")]
)
def test_a_change_to_a_script_changes_its_picture(name):
    """What the change should show is checked with the chapter's other claims."""
    demo = chapters.changed(name)
    (original,) = (d for d in chapters.run(name).demos.values() if d.alt == demo.alt)
    assert demo.frame().image.tobytes() != original.frame().image.tobytes()
