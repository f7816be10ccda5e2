"""Every demo of every chapter, at the ends and the middle of every control."""

import itertools
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from lecturelib import live
from lecturelib.live import _canvas
from lecturelib.live._view import View
from tools import chapters


def cells(*tags):
    return [
        pytest.param((name, cell.id), id=f"{name}-{cell.id}")
        for name in chapters.names()
        for tag in tags
        for cell in chapters.tagged(name, tag)
    ]


@pytest.fixture
def demo(request):
    name, id = request.param
    found = chapters.run(name).demos[id]
    opening = found.values
    yield found
    found.set(**opening)


def stops(control, middle=True):
    if isinstance(control, live.Slider):
        values = control.values
        inner = [values[len(values) // 2]] if middle and len(values) > 2 else []
        return [values[0], *inner, values[-1]]
    return getattr(control, "values", [])


def check_caption(caption):
    assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", caption, re.IGNORECASE), caption
    assert len(caption) <= 115, f"a caption is one line: {caption}"


def frame(demo):
    image, caption = demo.frame()
    check_caption(caption)
    return image.tobytes()


@pytest.mark.parametrize("demo", cells("demo", "figure"), indirect=True)
def test_each_widget_changes_the_picture_and_no_text_is_in_trouble(demo, text_faults):
    view, opening = View(demo), demo.values
    demo._canvas.cache_clear()
    view._canvas = demo._canvas  # It is slow to make, and the tests that follow need one too.
    try:
        view.refresh()
        assert not text_faults()
        for name, control in demo.controls.items():
            if isinstance(control, live.Points):
                continue
            pictures = []
            for value in stops(control) or ["press", "press"]:
                move = {} if value == "press" else {"index": control.values.index(value)}
                view.receive({"kind": "move" if move else "press", "name": name, **move})
                sent = view.frame
                assert "error" not in sent, sent["error"]
                check_caption(sent["caption"])
                assert not text_faults(), f"at {name} = {value}"
                pictures.append(sent["image"])
            assert len(set(pictures)) == len(pictures), f"{name} leaves the picture as it was"
            demo.set(**opening)
            text_faults()
    finally:
        view.close()


@pytest.mark.parametrize("demo", cells("demo"), indirect=True)
def test_every_corner_and_awkward_edit_draws(demo):
    opening = demo.values
    for name, control in demo.controls.items():
        if isinstance(control, live.Points):
            before, samples = frame(demo), awkward(opening[name], control.mode)
            assert {frame(demo.set(**{name: sample})) for sample in samples} - {before}
            demo.set(**opening)
    # Heavy controls vary slowest, so that what they cache is used.
    controls = sorted(demo.controls.items(), key=lambda item: not item[1].heavy)
    ends = {name: stops(control, middle=False) for name, control in controls if stops(control)}
    with _canvas.drawing():
        empty = demo._canvas(1).paint(lambda axes: "").image
    for corner in itertools.product(*ends.values()):
        assert frame(demo.set(**dict(zip(ends, corner, strict=True)))) != empty.tobytes(), corner


def awkward(sample, mode):
    """One class, one point, points on top of each other or at the origin, w = 0."""
    X, y = sample.X, sample.y
    if mode == "pick":
        return [live.Sample(X, y, picked=i) for i in range(min(len(y), 20))]
    edits = [(0 * X, y), (0 * X + 0.5, y), (X[::-1], y), (-X, y)]
    if mode == "edit":
        cross = 0.5 * np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
        edits += [(X, abs(y)), (X, -abs(y)), (X[:1], y[:1]), (cross, np.array([1, 1, -1, -1]))]
    return [live.Sample(*edit, edited=True) for edit in edits]


@pytest.fixture
def text_faults(monkeypatch):
    """A function that lists the texts of the latest frame that overlap or are cut off."""
    fixed, added, whole, draw_text, draw_figure = {}, {}, [], Text.draw, Figure.draw

    def record(text, renderer):
        draw_text(text, renderer)
        if text.get_visible() and text.get_text().strip():
            box = Text.get_window_extent(text, renderer).padded(-1.5)
            added[text] = (text.get_text(), box)

    def afresh(figure, renderer):
        added.clear()
        draw_figure(figure, renderer)
        fixed.clear()
        fixed.update(added)
        added.clear()
        whole[:] = [figure.bbox.frozen()]

    def text_faults():
        texts, inside = list((fixed | added).values()), whole[0].contains
        added.clear()
        clipped = [text for text, box in texts if not (inside(*box.min) and inside(*box.max))]
        pairs = itertools.combinations(texts, 2)
        return clipped + [(a, b) for (a, one), (b, other) in pairs if one.overlaps(other)]

    monkeypatch.setattr(Text, "draw", record)
    monkeypatch.setattr(Figure, "draw", afresh)
    return text_faults


@pytest.mark.parametrize("redraw", [False, True])
def test_text_in_trouble_is_found(text_faults, redraw):
    def setup(fig):
        ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1))
        ax.text(0.5, 0.5, "fixed")
        return ax

    def draw(ax, x):
        ax.text(x, 0.5, "moving", in_layout=False)

    x = live.Slider("x", [0.1, 0.5, 1])
    demo = live.Demo(draw, setup=setup, alt="Two words.", redraw=redraw, x=x)
    found = [demo.frame(x=x) and text_faults() for x in (0.1, 0.5, 1, 0.1)]
    assert found == [[], [("fixed", "moving")], ["moving"], []]


def test_a_symbol_has_one_label_in_every_chapter():
    labels = {}
    for name in chapters.names():
        for demo in chapters.run(name).demos.values():
            for control in demo.controls.values():
                assert not {"$", "\\", "_"} & set(control.label)
                if "  " in control.label:
                    labels.setdefault(control.label.split("  ")[0], set()).add(control.label)
    assert labels["λ"] == {"λ  regularisation"}
    assert not [found for found in labels.values() if len(found) > 1]
