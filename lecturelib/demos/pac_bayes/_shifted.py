"""What a shift τ and a learned prior do to the PAC-Bayes margin bound."""

from functools import partial

import numpy as np
from scipy import special

from lecturelib import bounds, live, plots

# What to change. δ is shared among all the pairs (τ, κ) that the sliders offer.
TAUS, KAPPAS = (0, 0.5, 1, 1.5, 2, 2.5, 3), (0, 2, 4, 8, 16, 32)
DELTA = 0.05 / (len(TAUS) * len(KAPPAS))
MUS = live.log_steps(0.5, 100)


def measure(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, u0: np.ndarray, tau: float, kappa: float
) -> live.Found:
    u = w / np.linalg.norm(w)
    margins = y * (X @ u) / np.linalg.norm(X, axis=1)
    shared: dict = {"shift": tau, "m": len(y), "delta": DELTA}
    stack = []
    for mu in MUS:
        q, kl = special.ndtr(tau - mu * margins).mean(), np.sum((mu * u - kappa * u0) ** 2) / 2
        stack.append(bounds.pac_bayes_shifted(train_loss=q, divergence=kl, **shared))
    i = int(np.argmin([float(bound) for bound in stack]))
    return live.Found(
        margins=margins,  # y w·x / (‖w‖‖x‖)
        stack=stack,  # the guarantee at each μ
        mu=MUS[i],  # the best μ
        bound=stack[i],  # the guarantee there
    )


def setup(fig: plots.Figure) -> plots.Panels:
    left, right = fig.subplots(1, 2)
    left.set(xlim=(-1, 1), ylim=(0, 1.05), xticks=[-1, 0, 1], ylabel="chance of a loss")
    left.set_xlabel("normalised margin")
    plots.legend(left, {"training points": "faint", "at the best μ": "other"}, columns=2)
    plots.log_axis(right, "x", MUS[0], MUS[-1], "μ")
    right.set(ylim=(0, 0.5), ylabel="guarantee")
    terms = {"q / Φ(τ)": "loss", "complexity": "complexity", "confidence": "confidence"}
    plots.legend(right, terms, columns=3)
    return left, right


def draw(axes: plots.Panels, found: live.Found, tau: float) -> str:
    left, right = axes
    counts, edges = np.histogram(found.margins, np.linspace(-1, 1, 41))
    left.stairs(counts / counts.max(), edges, fill=True, fc=plots.COLOURS["faint"])
    t = np.linspace(-1, 1, 401)
    left.plot(t, special.ndtr(tau - found.mu * t), color=plots.COLOURS["other"])
    left.plot(0, special.ndtr(tau), "o", color=plots.COLOURS["other"])
    plots.bound_stack(right, MUS, found.stack)
    plots.cursor(right, found.mu)
    return (
        f"The guarantee is {found.bound:.3f}, at μ = {found.mu:g}. The factor in front is "
        f"1/Φ(τ) = {1 / special.ndtr(tau):.2f}."
    )


def shifted(w: np.ndarray, X: np.ndarray, y: np.ndarray, u0: np.ndarray) -> live.Demo:
    """A shift and a well-aimed prior bring PAC-Bayes within twice the true error.

    The guarantee is for w, from the points X, y. The unit vector u0 must not depend on them.
    """
    return live.Demo(
        draw,
        setup=setup,
        measure=partial(measure, w, X, y, u0),
        alt="A histogram of normalised margins under the curve that gives the chance of a loss, "
        "beside the shifted PAC-Bayes guarantee against μ, stacked by term.",
        shows={"tau": 2.5, "kappa": 8},
        tau=live.Slider("τ  shift", TAUS),
        kappa=live.Slider("κ  length of v₀", KAPPAS),
    )
