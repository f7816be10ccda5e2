"""The least hinge loss at each norm, and the point of it that each rule picks (chapter 5)."""

import numpy as np

from lecturelib import bounds, distributions, live, losses, plots, sliders, svm

# What to change. Any class with sample(m, seed) will do; the norm bound takes R = r = 1.
DISTRIBUTION = distributions.Slab(2, 0.2, 0.05)
LAMS = live.log_steps(1e-3, 2)
NORMS = np.linspace(0, 3.7, 371)


def measure(m: int) -> live.Found:
    X, y = DISTRIBUTION.sample(m, 0)
    W = np.array([fit.w for fit in svm.path(X, y, LAMS)])
    squares, hinges = (W**2).sum(axis=1), losses.hinge(y * (W @ X.T)).mean(axis=1)
    least = np.interp(NORMS, np.r_[0, np.sqrt(squares[::-1])], np.r_[1, hinges[::-1]])
    bound = [
        float(bounds.any_norm(train_loss=loss, w_norm=norm, C=1, r=1, m=m, delta=0.05))
        for loss, norm in zip(least, NORMS, strict=True)
    ]
    return live.Found(
        squares=squares,  # ‖w‖² of the soft SVM, for each of LAMS
        hinges=hinges,  # its training hinge loss
        least=least,  # the least hinge loss within each of NORMS, interpolated between those fits
        chosen=NORMS[np.argmin(bound)],  # the norm at which the bound, with that loss, is least
    )


DOT: dict = {"marker": "o", "color": plots.COLOURS["other"], "ms": 10, "ls": ""}
LIMIT: dict = {"color": plots.COLOURS["boundary"], "lw": 1.2, "ls": "--"}
STAR: dict = {"marker": "*", "color": plots.COLOURS["hinge"], "ms": 22, "ls": ""}


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    ax.set(xlim=(0, NORMS[-1] ** 2), ylim=(0, 1.05), xlabel="‖w‖²", ylabel="training hinge loss")
    keys = {"least loss": "train", "slope −λ": "other", "soft SVM": DOT, "norm limit B": LIMIT}
    plots.legend(ax, keys | {"least bound": STAR | {"ms": 15}})
    return ax


def draw(ax: plots.Axes, found: live.Found, lam: float, B: float) -> str:
    ax.fill_between(NORMS**2, found.least, 1.05, color=plots.COLOURS["loss"], alpha=0.3, lw=0)
    ax.plot(NORMS**2, found.least, color=plots.COLOURS["train"])
    ax.axvline(B**2, **LIMIT)
    ax.plot(found.chosen**2, np.interp(found.chosen, NORMS, found.least), **STAR)
    square, hinge = found.squares[LAMS.index(lam)], found.hinges[LAMS.index(lam)]
    ax.axline((square, hinge), slope=-lam, color=plots.COLOURS["other"], lw=1.4)
    ax.plot(square, hinge, **DOT)
    limited = NORMS[found.least[NORMS <= B + 1e-9].argmin()]
    return (
        f"‖w‖ is {np.sqrt(square):.2f} for the soft SVM, {limited:.2f} for the least loss within "
        f"the limit, and {found.chosen:.2f} for the least bound."
    )


def frontier() -> live.Demo:
    """A penalty, a norm limit and the norm bound all choose from one curve of loss against norm."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The least hinge loss falls as a convex curve against the squared norm; a line of "
        "slope −λ touches it at the soft SVM, and two other rules pick points of the same curve.",
        shows={"B": 1.35},
        lam=sliders.lam(0.1, LAMS[0], LAMS[-1]),
        # Fine steps, so that the limit can reach the dot, and none beyond the longest fit.
        B=live.Slider(sliders.norm_limit(1).label, np.arange(0.1, 2.91, 0.05), 2.2),
        m=sliders.m(1000, 100, 10_000, heavy=True),
    )
