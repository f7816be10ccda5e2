"""The largest change that leaving one point out makes, under the line β = 1/(λm) (chapter 8)."""

import numpy as np

from lecturelib import distributions, live, plots, sliders, svm

# What to change: the dimension, the margin or the label noise. Any class with sample(m, seed)
# will do if ‖x‖ ≤ 1, which β assumes.
DISTRIBUTION = distributions.Slab(2, 0.2, 0.1)
SIZES = (4, 8, 16, 32, 64, 128)


def measure(lam: float, seed: int) -> live.Found:
    furthest = []
    for m in SIZES:
        X, y = DISTRIBUTION.sample(m, seed)
        drawn = svm.leave_one_out(X, y, lam) - svm.soft_svm(X, y, lam).w
        ones, labels = np.ones((m, 1)), np.r_[np.ones(m - 1), -1]
        # The positive points are all alike, so there are only two removals to try.
        without = [svm.soft_svm(ones[1:], rest, lam).w for rest in (labels[1:], labels[:-1])]
        built = without - svm.soft_svm(ones, labels, lam).w
        furthest.append([np.linalg.norm(rows, axis=1).max() for rows in (drawn, built)])
    slab, mislabelled = np.transpose(furthest)
    return live.Found(  # Each field has an entry for each m of SIZES.
        slab=slab,  # the furthest that w moves, on a sample from the distribution
        mislabelled=mislabelled,  # and on m points at x = 1, of which one is negative
        beta=1 / (lam * np.array(SIZES)),
    )


FLOOR = 1e-4  # Smaller changes are drawn here.
SLAB: dict = {"color": plots.COLOURS["hinge"], "marker": "o"}
MISLABELLED: dict = {"color": plots.COLOURS["other"], "marker": "o", "ms": 10, "ls": ":"}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.add_subplot()
    plots.log_axis(ax, "x", 3.5, 145, "sample size m")
    plots.log_axis(ax, "y", FLOOR / 1.6, 40, "largest change in a score")
    ax.set_xticks(SIZES)
    ticks = [0.001, 0.01, 0.1, 1, 10]
    ax.set_yticks([FLOOR, *ticks], [f"≤ {FLOOR}", *map(str, ticks)])
    key = {"one mislabelled\npoint": MISLABELLED, "the slab": SLAB}
    plots.legend(ax, {"ruled out": "faint", "β = 1/(λm)": "stability_bound", **key})
    return ax


def draw(ax: plots.Axes, found: live.Found, lam: float) -> str:
    ends = np.array(ax.get_xlim())
    ax.fill_between(ends, 1 / (lam * ends), 40, color=plots.COLOURS["faint"], alpha=0.6, lw=0)
    ax.plot(ends, 1 / (lam * ends), color=plots.COLOURS["stability_bound"])
    ax.plot(SIZES, found.slab.clip(FLOOR), **SLAB)
    ax.plot(SIZES, found.mislabelled.clip(FLOOR), **MISLABELLED)
    return (
        f"The largest change is {max(found.slab / found.beta):.2f} β on the slab, "
        f"and {max(found.mislabelled / found.beta):.2f} β with one mislabelled point."
    )


def against_beta() -> live.Demo:
    """One mislabelled point attains the stability constant β = 1/(λm), and no sample exceeds it."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="On log axes the measured changes fall like 1/m: below the line β on the slab, and "
        "exactly on it for the sample with one mislabelled point.",
        lam=sliders.lam(0.5, 0.01, heavy=True),
        seed=live.NewSample(),
    )
