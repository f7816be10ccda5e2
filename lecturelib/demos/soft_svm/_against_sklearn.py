"""Errors against λ on real data, and our weights beside scikit-learn's (chapter 11)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecturelib import live, losses, plots, sliders, svm

# What to change: the values of λ. The data are the arguments of `against_sklearn`.
LAMS = live.log_steps(1e-4, 10)

Sample = tuple[np.ndarray, np.ndarray]  # X and y
Solver = Callable[[float], tuple[np.ndarray, float]]  # from λ to w and b


def misses(w: np.ndarray, b: float, sample: Sample) -> int:
    X, y = sample
    return round(len(y) * losses.error_rate(X @ w + b, y))


def measure(fits: list[svm.Fit], held_out: Sample, sklearn_fit: Solver, lam: float) -> live.Found:
    fit, (w, b) = fits[LAMS.index(lam)], sklearn_fit(lam)
    return live.Found(
        fit=fit,  # ours, at the slider's λ
        w=w,  # scikit-learn's weights
        b=b,  # and its intercept
        held_out=len(held_out[1]),  # how many points are held out
        we_miss=misses(fit.w, fit.b, held_out),  # how many of them our fit gets wrong
        they_miss=misses(w, b, held_out),  # and scikit-learn's
    )


def setup(fits: list[svm.Fit], curves: list[list[float]], fig: plots.Figure) -> plots.Panels:
    errors, weights = fig.subplots(1, 2, width_ratios=[1, 1.2])
    plots.log_axis(errors, "x", 8e-5, 12.5, "λ")
    errors.set(ylim=(0, 1.1 * max(0.01, np.max(curves))), ylabel="error")
    errors.plot(LAMS, curves[0], color=plots.COLOURS["train"])
    errors.plot(LAMS, curves[1], color=plots.COLOURS["held_out"])
    plots.legend(errors, {"held out": "held_out", "training": "train"}, columns=2)

    reach = 1.15 * max(np.abs(fit.w).max() / (fit.w_norm or 1) for fit in fits)
    weights.set(xlim=(0, len(fits[0].w) + 1), ylim=(-reach, reach))
    weights.set(xlabel="feature", ylabel="weight / ‖w‖")
    weights.axhline(0, color=plots.COLOURS["faint"], lw=1, zorder=1)
    plots.legend(weights, {"lecturelib": "faint", "scikit-learn": DOT}, columns=2)
    return errors, weights


DOT: dict = {"ls": "", "marker": "o", "ms": 4.5, "color": plots.COLOURS["other"]}


def draw(axes: plots.Panels, found: live.Found, lam: float) -> str:
    errors, weights = axes
    plots.cursor(errors, lam)
    fit, features = found.fit, np.arange(1, len(found.w) + 1)
    unit = fit.w_norm or 1  # the same for both, so that a wrong length would show
    weights.vlines(features, 0, fit.w / unit, color=plots.COLOURS["faint"], lw=7)
    weights.plot(features, found.w / unit, **DOT)
    return (
        f"‖w‖ = {fit.w_norm:.2f} and b = {fit.b:.2f}. Of {found.held_out} held-out points we get "
        f"{found.we_miss} wrong, and scikit-learn {found.they_miss}."
    )


def against_sklearn(train: Sample, held_out: Sample, sklearn_fit: Solver) -> live.Demo:
    """On real data, scikit-learn's SVC finds the soft SVM's weights at every λ.

    The samples are (X, y) pairs, and `sklearn_fit(lam)` gives w and b.
    """
    fits = svm.path(*train, LAMS, intercept=True)
    curves = [[misses(f.w, f.b, part) / len(part[1]) for f in fits] for part in (train, held_out)]
    return live.Demo(
        draw,
        setup=partial(setup, fits, curves),
        measure=partial(measure, fits, held_out, sklearn_fit),
        alt="Training and held-out error against λ on real data, beside the weights from "
        "lecturelib as bars, each ending at the dot that marks scikit-learn's.",
        lam=sliders.lam(0.01),
    )
