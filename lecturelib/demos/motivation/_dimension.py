"""The VC bound and the hard SVM's true error, as the dimension grows (chapter 1)."""

from typing import Any

from lecturelib import bounds, distributions, live, plots, sliders, svm

# What to change. Any class with sample(m, seed) and risk(w, b) will do, if a hyperplane through
# the origin separates its samples.
DELTA = 0.05
DIMENSIONS = (2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)


def distribution(d: int, gamma: float) -> Any:
    return distributions.Slab(d, gamma)


def measure(m: int, gamma: float, seed: int) -> live.Found:
    fits = {d: svm.hard_svm(*distribution(d, gamma).sample(m, seed)) for d in DIMENSIONS}
    return live.Found(  # Each field is for the hard SVM, by dimension.
        true_error={d: distribution(d, gamma).risk(fit.w) for d, fit in fits.items()},
        vc={d: bounds.vc(train_loss=0, m=m, d=d, delta=DELTA) for d in DIMENSIONS},
        w_norm={d: fit.w_norm for d, fit in fits.items()},
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot(ylim=(-0.02, 1.6), ylabel="error")
    plots.log_axis(ax, "x", 1.9, 1060, "dimension d")
    plots.line_at_one(ax)
    plots.label(ax, 1000, 1.06, "above 1, a bound says nothing", "muted", ha="right")
    return ax


def draw(ax: plots.Axes, found: live.Found, d: int, m: int) -> str:
    passed = [each for each in DIMENSIONS if each <= d]  # The rest is left to be predicted.
    vc = [float(found.vc[each]) for each in passed]
    ax.plot(passed, vc, "o-", color=plots.COLOURS["vc"])
    ax.plot(passed, [found.true_error[each] for each in passed], "o-", color=plots.COLOURS["true"])
    plots.label(ax, 2.1, vc[0] - 0.07, "VC bound", "vc")
    beneath = max(found.true_error[each] for each in DIMENSIONS if each <= 20)
    plots.label(ax, 2.1, beneath + 0.07, "true error of the hard SVM", "true")
    verdict = f"is {vc[-1]:.2f}" if d <= m else "no longer applies"
    return (
        f"In {d:,} dimensions the VC bound {verdict}. The true error is "
        f"{found.true_error[d]:.3f}, and ‖w‖ = {found.w_norm[d]:.1f}."
    )


def dimension() -> live.Demo:
    """As the dimension grows, the VC bound becomes useless and the true error stays small."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="As the dimension grows the VC bound climbs past 1, while the true error of the "
        "hard SVM stays near 0.",
        shows={"d": 1000},
        d=live.Slider(sliders.d(10).label, DIMENSIONS, 10),
        m=sliders.m(100, 20, 300, heavy=True),
        gamma=sliders.gamma(0.1, 0, 0.2),
        seed=live.NewSample(),
    )
