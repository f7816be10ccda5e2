import doctest
import gc
import io
import weakref
from types import SimpleNamespace

import ipywidgets
import numpy as np
import pytest
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator
from PIL import Image

from lecturelib import live, plots, sliders
from lecturelib.live import _stepping, _view
from lecturelib.live._view import View
from lecturelib.plots._style import RC


def setup(fig):
    return fig.add_subplot(xlim=(-1, 1), ylim=(-1, 1))


def line(ax, slope):
    ax.plot([-1, 1], [-slope, slope])
    ax.bar([0], [slope / 4], 0.1)
    return f"slope {slope}, $1 and $2"


def make(draw=line, setup=setup, **options):
    return live.Demo(
        draw, setup=setup, alt="A line.", slope=live.Slider("slope", [0, 1, 2]), **options
    )


def pixels(demo):
    return np.asarray(demo.frame().image)


def test_a_quick_frame_is_the_whole_redraw_and_leaves_nothing_behind():
    quick = make()
    for slope in (2, 0, 1):
        picture = pixels(quick.set(slope=slope)).astype(int)
    ax = quick._canvas(1).figure.axes[0]
    assert not (ax.lines or ax.patches or ax.containers)
    assert (abs(picture - pixels(make(redraw=True).set(slope=1))) > 8).mean() < 1e-4


@pytest.mark.parametrize(
    "change",
    [
        lambda ax, slope: ax.set_title(f"slope {slope}"),
        lambda ax, slope: ax.set_xlim(0, 1 + slope),
        lambda ax, slope: ax.set_xticks([slope / 4]),
        lambda ax, slope: ax.xaxis.set_major_formatter(f"{slope}: {{x}}"),
        lambda ax, slope: ax.set_xticks([slope / 7], minor=True),
        lambda ax, slope: ax.yaxis.set_minor_locator(MultipleLocator(0.1 + slope / 9)),
        lambda ax, slope: ax.tick_params(labelsize=8 + slope),
        lambda ax, slope: ax.grid(slope > 0),
        lambda ax, slope: ax.set_facecolor(str(1 - slope / 4)),
        lambda ax, slope: ax.spines["top"].set_visible(slope > 0),
        lambda ax, slope: ax.figure.supxlabel(str(slope)),
    ],
)
def test_a_draw_that_changes_the_axes_is_noticed(change):
    demo = make(change)
    first = pixels(demo)
    assert not np.array_equal(pixels(demo.set(slope=2)), first)
    assert np.array_equal(pixels(demo), pixels(make(change, redraw=True).set(slope=2)))


def test_new_labels_for_fixed_ticks_are_noticed():
    def ticked(fig):
        return fig.add_subplot(xlim=(-1, 1), ylim=(-1, 1), xticks=[0])

    demo = make(lambda ax, slope: ax.set_xticklabels([str(slope)]), ticked)
    assert not np.array_equal(pixels(demo), pixels(demo.set(slope=2)))


@pytest.mark.parametrize("redraw", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        lambda ax: ax.set_title("Title"),
        lambda ax: ax.set_xlabel("Label"),
        lambda ax: ax.set_ylabel("Label"),
        lambda ax: ax.figure.suptitle("Title"),
        lambda ax: ax.legend(ax.plot([0, 1]), ["a curve"], loc="upper left", bbox_to_anchor=(1, 1)),
        lambda ax: ax.twinx().set_ylabel("Label"),
        lambda ax: ax.figure.colorbar(ax.scatter([0], [0], c=[1]), label="Label").ax.yaxis.label,
    ],
)
def test_words_set_in_draw_are_whole_live_and_saved(words, redraw, tmp_path):
    drawn = []
    demo = make(lambda ax, slope: drawn.append(words(ax)), redraw=redraw)
    demo.frame(1.5)
    demo.save(tmp_path / "saved.png")
    for text in drawn:
        figure = text.figure
        figure.canvas.draw()
        box = text.get_window_extent()
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
        assert not box.overlaps(figure.axes[0].bbox.padded(-1))


def test_a_style_that_is_changed_after_the_import_is_used_and_pyplots_is_kept(monkeypatch):
    """The projector enlarges the type so."""
    monkeypatch.setitem(RC, "xtick.labelsize", 21)
    demo = make(lambda ax, slope: str(ax.get_xticklabels()[0].get_size()))
    before = dict(rcParams)
    assert demo.frame().caption == "21.0" and dict(rcParams) == before


def test_axes_without_limits_follow_the_data():
    demo, fresh = (make(setup=lambda fig: fig.add_subplot()) for _ in range(2))
    pixels(demo.set(slope=2))
    assert np.array_equal(pixels(demo.set(slope=1)), pixels(fresh.set(slope=1)))


def test_an_error_is_shown_and_the_next_move_recovers():
    def draw(ax, slope):
        line(ax, slope)
        return str(1 / (slope - 1))

    view = View(make(draw))
    view.receive({"kind": "move", "name": "slope", "index": 1})
    assert "ZeroDivisionError" in view.frame["error"]
    view.receive({"kind": "move", "name": "slope", "index": 2})
    assert view.frame["caption"] == "1.0"
    assert np.array_equal(pixels(view.demo), pixels(make().set(slope=2)))


def test_a_caption_has_true_minus_signs_and_no_negative_zero():
    caption = make(lambda ax, slope: "0-1 loss -0.00, b = -0.001, w = (-2, -0.0).").frame().caption
    assert caption == "0-1 loss 0.00, b = −0.001, w = (−2, 0.0)."


def test_set_moves_the_widget():
    view = View(make())
    view.demo.set(slope=2.0)
    assert view.frame["at"] == [2] and view.frame["caption"].startswith("slope 2,")


def test_a_quick_frame_is_clipped_as_a_saved_one_is(tmp_path):
    def flood(ax):
        ax.fill([-99, 99, 0], [-99, -99, 99], color="red")

    demo = live.Demo(flood, setup=setup, alt="Red.")
    demo.save(tmp_path / "red.png")
    saved = Image.open(tmp_path / "red.png").convert("RGB")
    red = [
        (np.array(image) == (255, 0, 0)).all(axis=2).sum() for image in (demo.frame(2).image, saved)
    ]
    assert (
        red[0] == pytest.approx(red[1], rel=0.01) and 0 < red[0] < 0.95 * saved.width * saved.height
    )


def test_a_disc_and_a_triangle_at_one_place_both_show():
    demo = live.Demo(
        lambda ax: plots.points(ax, [[0.5, 0.5]] * 2, [1, -1]), setup=setup, alt="Two."
    )
    red, _, blue = np.array(demo.frame(2)[0], dtype=int).transpose(2, 0, 1)
    assert (blue - red > 100).sum() > 300 and (red - blue > 100).sum() > 50


@pytest.mark.parametrize(
    "naming", [lambda id: {"cellId": id}, lambda id: {"colab": {"cell_id": id}}]
)
def test_running_a_cell_again_frees_its_earlier_widgets_only(monkeypatch, naming):
    shown = []
    monkeypatch.setattr(View, "refresh", lambda view: shown.append(weakref.ref(view)))
    monkeypatch.setattr(_view, "_still", lambda demo: ({}, {}))
    monkeypatch.setattr(_view, "_shown", {})

    def run(cell, request, count=1):
        header = {"header": {"msg_id": request}, "metadata": naming(cell)}
        monkeypatch.setattr(_view, "get_ipython", lambda: SimpleNamespace(parent_header=header))
        for _ in range(count):
            _view.show(make())
        return shown[-count:]

    other, first = run("other", "1"), run("cell", "2", count=2)
    open_widgets = len(ipywidgets.widgets.widget._instances)
    second = run("cell", "3", count=2)
    gc.collect()
    assert not any(view() for view in first) and all(view() for view in other + second)
    assert len(ipywidgets.widgets.widget._instances) == open_widgets


def test_save_and_sweep(tmp_path):
    demo = make().set(slope=1)
    for suffix, start in (("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")):
        demo.save(tmp_path / f"line.{suffix}")
        assert (tmp_path / f"line.{suffix}").read_bytes().startswith(start)
    assert "slope 1, $1 and $2" in (tmp_path / "line.SVG").read_text("utf-8")
    demo.sweep(tmp_path / "line.gif", "slope")
    assert Image.open(io.BytesIO((tmp_path / "line.gif").read_bytes())).n_frames == 3
    assert demo.values == {"slope": 1}


def test_a_still_has_the_caption_and_nothing_else_and_white_stays_white():
    stills = [_view._still(demo)[0]["image/png"] for demo in (make(), make(lambda ax, slope: ""))]
    captioned, bare = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) for png in stills)
    below = captioned[len(bare) :]
    assert len(bare) == make().frame(1.5).image.height
    assert below.min() < 60 and below[0, 0].tolist() == [255, 255, 255]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: make().save("line.jpg"), "must end in .png"),
        (lambda: make().save("no such folder/line.png"), "no folder"),
        (lambda: make().sweep("line.gif", "lam"), r"sliders \['slope'\]"),
        (lambda: make().set(lam=1), "no control 'lam'"),
        (lambda: make().set(slope=1.2), "nearest is 1"),
        (lambda: make().set(slope=3), "between 0 and 2"),
        (lambda: make(ahead=live.Toggle("ahead")), "cannot be named"),
        (lambda: make(shows={"slope": 3}), "between 0 and 2"),
        (lambda: make(other=(0, 1)), "must be a live.Slider"),
        (lambda: make(points=live.Points(lambda m: None)), r"needs \['m'\]"),
        (lambda: make(setup=lambda fig: None).frame(), "must return the axes"),
        (lambda: live.Demo(line, setup=setup, alt=""), "alt must"),
        (lambda: live.Slider("x", [1, 1]), "two different"),
        (lambda: live.Choice("x", ["a"], "b"), "one of"),
    ],
)
def test_bad_input_is_named(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


@pytest.mark.parametrize("extra", ["nothing", "title", "colour bar"])
def test_a_layout_that_is_used_again_gives_the_same_picture(extra):
    def crowded(fig):
        ax, _ = plots.plane_and_panel(fig)
        plots.legend(ax, {"a line": "true"})
        if extra == "title":
            fig.suptitle("Two\nlines")
        if extra == "colour bar":
            fig.colorbar(ax.scatter([0], [0], c=[1]))
        return ax

    used, new = make(setup=crowded), make(setup=crowded)
    used.frame()
    assert used.frame(1.5).image.tobytes() == new.frame(1.5).image.tobytes()


def test_what_was_found_cannot_be_changed_for_later_frames():
    found = live.Found(w=1)
    with pytest.raises(AttributeError, match="w cannot be set"):
        found.w = 2
    assert found.w == 1


def test_a_wrong_suffix_is_one_sentence_that_names_the_other_method(tmp_path):
    with pytest.raises(ValueError) as caught:
        make().save(tmp_path / "x.gif")
    (sentence,) = caught.value._render_traceback_()
    assert "x.gif" in sentence and "sweep" in sentence


@pytest.mark.parametrize("module", [sliders, _stepping])
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(module, verbose=False)
    assert attempted and not failed


def test_slider_values_are_round_and_tiny_ones_survive():
    assert live.Slider("x", np.arange(-0.3, 0.15, 0.1)).values == (-0.3, -0.2, -0.1, 0, 0.1)
    assert live.log_steps(0.7, 2) == [0.7, 0.8, 1, 1.2, 1.5, 2]
    assert live.Slider("x", [1e-20, 1e-18, 1e-16]).values == (1e-20, 1e-18, 1e-16)
    assert live.Slider("x", [0.1, 0.1 + 0.2, 1], 0.1 + 0.2).values == (0.1, 0.3, 1)


def dots(ax, slope, points):
    plots.points(ax, points.X, points.y)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [([[0, 0], [1, 1]], [0, 1], "labels must be"), ([[0, 0, 0]], [1], "3 columns")],
)
def test_points_that_would_be_drawn_wrongly_are_refused(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        plots.points(setup(Figure()), X, y)


class TestPointer:
    def view(self, mode="edit", setup=setup, draw=dots):
        sample = live.Points(lambda slope: ([[0.5, slope / 4], [-0.5, 0]], [1, -1]), mode)
        self.gesture = 0
        view = View(make(draw, setup, points=sample))
        view.refresh()
        return view

    def act(self, view, start, end=None, remove=False):
        ax = view.axes
        inches = ax.transData.transform([start, end or start]) / ax.figure.dpi
        self.gesture += 1
        kind = "drag" if end else "click"
        view.receive(
            {
                "kind": kind,
                "gesture": self.gesture,
                "start": inches[0],
                "at": inches[1],
                "remove": remove,
                "label": 1,
            }
        )
        return view.demo.values["points"]

    def test_drag_relabel_add_remove_and_reset(self):
        view = self.view()
        assert not self.act(view, (0, 0.8), (0.2, 0.8)).edited  # a drag from empty space
        assert self.act(view, (0.5, 0), (0.2, 0.3)).X[0] == pytest.approx([0.2, 0.3])
        assert list(self.act(view, (0.2, 0.3)).y) == [-1, -1]
        assert self.act(view, (0, -0.5)).X[2] == pytest.approx([0, -0.5], abs=1e-9)
        assert list(self.act(view, (-0.5, 0), remove=True).y) == [-1, 1]
        view.receive({"kind": "press", "name": "points"})
        assert view.demo.values["points"].X.tolist() == [[0.5, 0], [-0.5, 0]]

    def test_a_point_stays_in_the_picture_and_the_last_one_stays(self):
        view = self.view()
        assert 0.95 < self.act(view, (0.5, 0), (3, 0)).X[0, 0] < 1
        self.act(view, (0.99, 0), remove=True)
        assert len(self.act(view, (-0.5, 0), remove=True).y) == 1

    def test_moving_a_control_of_the_sample_discards_the_edits(self):
        view = self.view()
        assert self.act(view, (0.5, 0)).edited
        assert not view.demo.set(slope=1).values["points"].edited

    def test_the_pointer_follows_limits_that_draw_has_moved(self):
        view = self.view(
            setup=lambda fig: fig.subplots(), draw=lambda ax, slope, points: ax.plot(*points.X.T)
        )
        assert view.axes.get_xlim()[0] < -0.5
        assert list(self.act(view, (-0.5, 0)).y) == [1, 1]

    def press(self, view, *keys, shift=False):
        for key in keys:
            view.receive({"kind": "key", "key": key, "shift": shift, "label": 1})
        return view.demo.values["points"]

    def test_the_keyboard_does_what_the_pointer_does(self):
        view = self.view()
        assert not self.press(view, "", "n", "ArrowUp", "ArrowDown").edited
        moved = self.press(view, *["ArrowUp"] * 8, shift=True)
        assert moved.X[0, 0] == pytest.approx(0.5) and moved.X[0, 1] > 0.1
        assert list(self.press(view, "Enter").y) == [-1, -1]
        assert self.press(view, "n", "Delete").X.tolist() == moved.X[:1].tolist()
        assert self.press(view, "Enter").X[1] == pytest.approx([-0.5, 0])
        view = self.view("pick")
        assert [self.press(view, key, "Enter").picked for key in "npp"] == [0, 1, 0]
        assert not self.press(self.view("drag"), "n", "Enter", "Delete").edited

    def test_the_keyboard_reaches_each_of_several_points_at_one_place(self):
        view = self.view("pick")
        view.demo.set(points=live.Sample(np.zeros((3, 2)), np.ones(3)))
        assert {self.press(view, "n", "Enter").picked for _ in range(3)} == {0, 1, 2}

    def test_the_other_modes(self):
        assert not self.act(self.view("drag"), (0.5, 0)).edited
        view = self.view("pick")
        assert [self.act(view, (-0.5, 0)).picked for _ in range(2)] == [1, None]
