"""An SVM with the RBF kernel, on points that can be edited (chapter 9)."""

import numpy as np

from lecturelib import distributions, live, losses, plots, sliders, svm

# What to change: the distribution's γ and η, or the bump.
SQUARES = distributions.Squares(0.4, 0.1)
VIEW = np.linspace(-1.15, 1.15, 100)  # where scores are drawn, along either axis


def bump(u: np.ndarray) -> np.ndarray:
    """The kernel is bump((x₁ − z₁)/ℓ) × bump((x₂ − z₂)/ℓ). This bump makes it the RBF kernel."""
    return np.exp(-0.5 * u**2)


def measure(bandwidth: float, lam: float, points: live.Sample) -> live.Found:
    X, y = points.X, points.y

    def factor(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        values = bump((a[:, None] - b) / bandwidth)
        return np.where(np.abs(values) < 1e-150, 0, values)  # Products that underflow are slow.

    def kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return factor(X[:, 0], Z[:, 0]) * factor(X[:, 1], Z[:, 1])

    fit = svm.kernel_svm(X, y, lam, kernel)
    weights = fit.alpha * y * bool(fit.w_norm)  # If w = 0, leave no trace of rounding.

    def on_grid(ticks: np.ndarray) -> np.ndarray:  # With two factors, a grid is one product.
        return (factor(ticks, X[:, 1]) * weights) @ factor(ticks, X[:, 0]).T

    predictions = np.where(on_grid(SQUARES.ticks()) >= 0, 1.0, -1.0)
    return live.Found(
        w_norm=fit.w_norm,  # ‖w‖
        support=fit.support,  # the indices of the points with α > 0
        scores=on_grid(VIEW),  # h(x) = Σ αᵢ yᵢ k(xᵢ, x), on VIEW × VIEW
        train_error=losses.error_rate(kernel(X, X) @ weights, y),
        true_error=SQUARES.risk_on_grid(predictions),
    )


def setup(fig: plots.Figure) -> plots.Axes:
    plane = fig.add_subplot()
    plots.plane(plane)
    dashes = {"color": plots.COLOURS["boundary"], "lw": 1.1, "ls": "--"}
    key = {"label +1": "positive", "label −1": "negative", "support vector": plots.RING}
    plots.legend(plane, {**key, "h = 0": "boundary", "h = ±1": dashes})
    return plane


def draw(plane: plots.Axes, found: live.Found, points: live.Sample) -> str:
    if found.w_norm:
        plots.curves(plane, VIEW, found.scores)
    else:
        plots.message(plane, "w = 0: there is no boundary")
    plots.points(plane, points.X, points.y)
    plots.rings(plane, points.X[found.support])
    return (
        f"Support vectors: {len(found.support)} of {len(points.y)}. ‖w‖ = {found.w_norm:.1f}. "
        f"Training error {found.train_error:.3f}, true error on the four squares "
        f"{found.true_error:.3f}."
    )


def playground() -> live.Demo:
    """An RBF kernel bends the boundary, and a narrow one bends it round mislabelled points."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="A kernel SVM's curved boundary divides four squares of points with alternating "
        "labels, and the support vectors are ringed.",
        shows={"bandwidth": 0.05},
        bandwidth=live.Slider("ℓ  bandwidth", live.log_steps(0.05, 5), 0.6),
        lam=sliders.lam(0.004, 1e-5, 1),
        seed=live.NewSample(),
        points=live.Points(lambda seed: SQUARES.sample(60, seed)),
    )
