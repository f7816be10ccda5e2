"""A free and a penalised intercept, as the data slide away from the origin (chapter 6)."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecturelib import distributions, live, plots, sliders, svm
from lecturelib.plots import COLOURS

# What to change. The limits of the plane, in `setup`, suit points of the unit disc.
DISTRIBUTION, M = distributions.Slab(2, 0.3), 60
DIRECTION = np.array([1.0, 0.5])  # Each point moves by the shift times this.
SHIFTS = np.arange(31) / 10
# The extra coordinate that stands in for an intercept.
APPENDED = 1.0


@dataclass(frozen=True)
class Line:
    w: np.ndarray
    b: float
    true_error: float


@dataclass(frozen=True)
class Shift:
    X: np.ndarray  # the points before they move
    y: np.ndarray
    free: list[Line]  # the soft SVM with an unpenalised intercept, for each of SHIFTS
    penalised: list[Line]  # and with a coordinate appended instead


def measure(lam: float, seed: int) -> Shift:
    X, y = DISTRIBUTION.sample(M, seed)

    def line(w: np.ndarray, b: float, u: np.ndarray) -> Line:
        # On the moved point x + u, the score is w·x + (b + w·u).
        return Line(w, b, distributions.true_error(DISTRIBUTION, w, b + w @ u))

    free, penalised = [], []
    for u in np.outer(SHIFTS, DIRECTION):
        fit = svm.soft_svm(X + u, y, lam, intercept=True)
        free.append(line(fit.w, fit.b, u))
        both = svm.soft_svm(np.column_stack([X + u, np.full(M, APPENDED)]), y, lam).w
        penalised.append(line(both[:2], APPENDED * both[2], u))
    return Shift(X, y, free, penalised)


def setup(fig: Figure) -> tuple[Axes, Axes]:
    plane, errors = fig.subplots(1, 2, width_ratios=[1.35, 1])
    plots.plane(plane, (-1.2, 4.2), (-1.15, 2.65))
    plane.plot(0, 0, "+", ms=13, mew=1.6, color=COLOURS["muted"])
    errors.set(xlim=(-0.05, 3.05), ylim=(-0.02, 0.52), xlabel="shift", ylabel="true error")
    names = {"free b": "boundary", f"penalised ({APPENDED:g} appended)": "other"}
    plots.legend(errors, names, columns=2)
    return plane, errors


def draw(axes: tuple[Axes, Axes], found: Shift, by: float) -> str:
    plane, errors = axes
    plots.points(plane, found.X + by * DIRECTION, found.y)
    plots.cursor(errors, by)
    sentences = []
    for name, lines, colour in (
        ("Free", found.free, "boundary"),
        ("Penalised", found.penalised, "other"),
    ):
        now = lines[np.abs(SHIFTS - by).argmin()]
        plots.boundary(plane, now.w, now.b, colour=colour, margins=False, shade=False)
        errors.plot(SHIFTS, [line.true_error for line in lines], color=COLOURS[colour])
        errors.plot(by, now.true_error, "o", ms=8, color=COLOURS[colour])
        sentences.append(
            f"{name}: ‖w‖ = {np.linalg.norm(now.w):.2f}, b = {now.b:z.2f}, "
            f"true error {now.true_error:.3f}."
        )
    return " ".join(sentences)


def shift() -> live.Demo:
    """A free and a penalised intercept, as the data slide away from the origin."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Far from the origin, the boundary with a free intercept still runs through the gap, "
        "while the one with a penalised intercept turns towards the origin and makes mistakes.",
        by=live.Slider("shift", SHIFTS, 2.5),
        lam=sliders.lam(0.08, 0.001, 0.3, heavy=True),
        seed=live.NewSample(),
    )
