"""The control experiment: one sample, the same training scores, and any margin (chapter 0)."""

import numpy as np

from lecturelib import distributions, live, losses, plots, svm

# What to change. The dimension must exceed the number of points, or no direction is unseen.
DIMENSION = 200
DISTRIBUTION = distributions.Slab(DIMENSION, 0.5)
TRAINING, NEW = 100, 500  # how many points of each kind
MARGINS = live.log_steps(0.002, 0.5)  # The SVM's own margin is at least the distribution's, 0.5.


def measure(seed: int) -> live.Found:
    X, y = DISTRIBUTION.sample(TRAINING + NEW, seed)
    X, y, new = X[:TRAINING], y[:TRAINING], (X[TRAINING:], y[TRAINING:])
    fit = svm.hard_svm(X, y)

    # A random direction u, less its part in the span of the training points: then X @ u = 0.
    u = np.random.default_rng(seed).normal(size=DIMENSION)
    u -= X.T @ np.linalg.lstsq(X.T, u)[0]
    u /= np.linalg.norm(u)

    # Adding c·u changes no training score, and makes the margin 1/√(‖w‖² + c²).
    w = {margin: fit.w + np.sqrt(max(0, margin**-2 - fit.w_norm**2)) * u for margin in MARGINS}
    return live.Found(
        w=w,  # a classifier for each of MARGINS
        training_error={margin: losses.error_rate(X @ w[margin], y) for margin in MARGINS},
        true_error={margin: DISTRIBUTION.risk(w[margin]) for margin in MARGINS},
        training=(X, y),
        new=new,
        view=np.column_stack([fit.w / fit.w_norm, u]),  # the SVM's direction, and the unseen one
    )


NEW_POINT: dict = {"ms": 3.5, "mew": 0, "alpha": 0.45}
WRONG: dict = plots.MARKS["mistake"] | {"ms": 5, "mew": 1}


def setup(fig: plots.Figure) -> plots.Panels:
    plane, curves = plots.plane_and_panel(fig, 0.55)
    plots.plane(plane, (-1.05, 1.05), (-0.65, 0.65))
    plane.set(xlabel="along the SVM's direction", ylabel="along the unseen direction")
    disc: dict = {"ls": "", "marker": "o", "color": plots.COLOURS["positive"]}
    key = {"training point": disc, "new point": disc | NEW_POINT, "mistake": WRONG}
    plots.legend(plane, key, columns=3)
    plots.log_axis(curves, "x", 0.0018, 0.6, "margin")
    curves.set(ylim=(-0.02, 0.53), ylabel="error")
    plots.legend(curves, {"true error": "true", "training error": "train"}, columns=2)
    return plane, curves


def draw(axes: plots.Panels, found: live.Found, margin: float) -> str:
    plane, curves = axes
    w, (X, y), (X_new, y_new) = found.w[margin], found.training, found.new
    plots.boundary(plane, w @ found.view)
    for members, look in plots.classes(y_new, 3.5):
        plane.plot(*(X_new[members] @ found.view).T, **look | NEW_POINT)
    plane.plot(*(X_new[y_new * (X_new @ w) <= 0] @ found.view).T, **WRONG)
    plots.points(plane, X @ found.view, y)

    passed = [each for each in MARGINS if each >= margin]  # The rest is left to be predicted.
    for errors, name, size in ((found.training_error, "train", 13), (found.true_error, "true", 8)):
        heights = [errors[each] for each in passed]
        curves.plot(passed, heights, "o-", ms=size, markevery=[0], color=plots.COLOURS[name])
    return (
        f"At margin {margin:g} the training error is {found.training_error[margin]:g}, and the "
        f"true error is {found.true_error[margin]:.3f}."
    )


def control() -> live.Demo:
    """With every training score unchanged, the true error climbs as the margin shrinks."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A boundary tilts towards the training points without changing their scores; as its "
        "margin shrinks, the training error stays at 0 and the true error climbs to a coin's.",
        shows={"margin": 0.01},
        margin=live.Slider("margin of the boundary", MARGINS, MARGINS[-1]),
        seed=live.NewSample(),
    )
