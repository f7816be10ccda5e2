"""One draw of signs with its best w, and the complexity of a ball against BC/√m (chapter 1)."""

from functools import lru_cache
from typing import Any

import numpy as np

from lecturelib import distributions, live, plots, sliders

# What to change. Any class with sample(m, seed) will do, if E‖x‖² ≤ C².
C, DRAWS = 1, 400
# The picture has room for points of about this length.
REACH = 1.15
SIZES = sliders.whole_steps(5, 500)


def distribution(d: int) -> Any:
    return distributions.Slab(d, 0.1)


@lru_cache(maxsize=8)
def walks(d: int) -> tuple[np.ndarray, np.ndarray]:
    """Points, and for each m of SIZES the mean of ‖v‖ on the first m of them."""
    X, _ = distribution(d).sample(SIZES[-1], 0)
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (DRAWS, len(X)))
    sums, lengths = np.zeros((DRAWS, d)), []
    for before, m in zip([0, *SIZES], SIZES, strict=False):
        sums += signs[:, before:m] @ X[before:m]
        lengths.append(np.linalg.norm(sums, axis=1).mean() / m)
    return X, np.array(lengths)


def measure(m: int, d: int, B: float, seed: int) -> live.Found:
    X, lengths = walks(d)
    signs = np.where(np.random.default_rng(seed).random(m) < 0.5, 1.0, -1.0)
    v = signs @ X[:m] / m  # The best w has length B, and points along v.
    along = v / np.linalg.norm(v)
    across = np.eye(1, d)[0] - along[0] * along  # what is left of the x₁ axis
    view = np.column_stack([along, across / np.linalg.norm(across)])
    return live.Found(
        signs=signs,
        X=X[:m] @ view,  # the points: along the best w, and at right angles to it
        agreement=B * float(np.linalg.norm(v)),  # of the best w with these signs: B‖v‖
        complexity=dict(zip(SIZES, B * lengths, strict=True)),  # its mean over signs, by m
    )


DOTS: dict = {"color": plots.COLOURS["true"], "ls": "", "marker": "o", "ms": 4.5}


def setup(fig: plots.Figure) -> plots.Panels:
    plane, curves = plots.plane_and_panel(fig, 1.1)
    plots.plane(plane, (-REACH, REACH))
    plane.set(xlabel="along the best w", ylabel="at right angles to it")
    plots.legend(plane, {"random sign +1": "positive", "random sign −1": "negative"}, columns=2)
    plots.log_axis(curves, "x", 4.5, 560, "sample size m")
    plots.log_axis(curves, "y", 0.005, 2.2 * REACH, "Rademacher complexity")
    plots.legend(curves, {f"mean of {DRAWS} tosses": DOTS, "BC/√m": "norm_bound"}, columns=2)
    return plane, curves


def draw(axes: plots.Panels, found: live.Found, m: int, B: float) -> str:
    plane, curves = axes
    plots.boundary(plane, [1, 0], margins=False)
    plots.points(plane, found.X, found.signs)
    curves.plot(SIZES, B * C / np.sqrt(SIZES), color=plots.COLOURS["norm_bound"])
    curves.plot(SIZES, list(found.complexity.values()), **DOTS)
    plots.cursor(curves, m)
    return (
        f"The best agreement is {found.agreement:.2f} with these signs, and "
        f"{found.complexity[m]:.2f} on average. BC/√m = {B * C / np.sqrt(m):.2f}."
    )


def random_signs() -> live.Demo:
    """In any dimension, a short w can fit random signs only with small scores."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="Points with random signs and the direction that agrees with them best; the mean "
        "agreement falls with the sample size along a line just under BC/√m.",
        shows={"d": 1000},
        m=sliders.m(20, SIZES[0], SIZES[-1]),
        d=sliders.d(2),
        B=sliders.norm_limit(1, 0.5, 5),
        seed=live.NewSample("new signs"),
    )
