"""Distributions whose true risk can be computed, so that a bound has something to meet.

In `Slab` and `Gaussian` the first coordinate carries the label, and the others are noise. `sample`
draws the same random numbers in a given dimension, whatever the other parameters are: points glide
as a parameter moves, and a larger m only adds points.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lecturelib import _checks, losses
from lecturelib._checks import Array

_Loss = Callable[[Array], Array]
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(48)
_CELLS = 100
_SIGMAS = 9  # A normal variable strays further than this with probability 2e-19.


@dataclass(frozen=True)
class Slab:
    """The unit ball in d dimensions, less a slab of half-width γ, with label noise η (chapter 0).

    y = ±1 evenly, t is uniform on [γ, 1], and x = (y·t, √(1 − t²)·v) with v uniform in the
    unit ball of dimension d − 1. Then y is flipped with probability η. So ‖x‖ ≤ 1, which
    lets R = C = 1, and at η = 0 the direction e₁ has margin exactly γ.

    >>> round(Slab(2, gamma=0.3, eta=0.1).risk([1, 0]), 6)
    0.1
    """

    d: int
    gamma: float
    eta: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", _checks.count("d", self.d))
        object.__setattr__(self, "gamma", _checks.between("gamma", self.gamma, 0, 1))
        object.__setattr__(self, "eta", _checks.between("eta", self.eta, 0, 1))

    def sample(self, m: int, seed: int) -> tuple[Array, Array]:
        """m independent points, as the rows of X, and their labels y."""
        y, noisy, uniform, normal = _draw(m, self.d + 1, self.eta, seed)
        t = self.gamma + (1 - self.gamma) * uniform
        # Dropping two coordinates of a uniform point of a sphere leaves one of a ball.
        v = normal[:, 2:] / np.linalg.norm(normal, axis=1, keepdims=True)
        return np.column_stack([y * t, np.sqrt(1 - t**2)[:, None] * v]), noisy

    def risk(self, w: ArrayLike, b: float = 0, loss: _Loss = losses.zero_one) -> float:
        """E loss(y(w·x + b)), by Gauss–Legendre quadrature between the integrand's kinks.

        For the 0-1, ramp, hinge and logistic losses the error is about 1e-8 or less.
        Any other loss should be smooth except at 0 and 1: for the ρ-margin loss, ask for the
        ramp risk of w/ρ and b/ρ.
        """
        w, b = _predictor(w, b, self.d, loss)
        spread, u = math.hypot(*w[1:].tolist()), _BallCoordinate(self.d)
        total = 0.0
        offsets = (b, -b) if b else (b,)  # y·b for each class: at b = 0 they have one risk
        for offset in offsets:
            t, weights = self._rule(w[0], spread * u.reach, offset)
            risks = _noisy_risk(loss, w[0] * t + offset, spread * np.sqrt(1 - t**2), u, self.eta)
            total += float(weights @ risks) / len(offsets)
        return total

    def _rule(self, slope: float, spread: float, offset: float) -> tuple[Array, Array]:
        """Nodes and weights for the mean over t = sin θ.

        Given t, the margin ranges over slope·sin θ + offset ± spread·cos θ. The rule breaks
        where an end or the middle of that range meets 0 or ±1.
        """
        first, last = np.arcsin(self.gamma), np.pi / 2
        if first == last:
            return np.ones(1), np.ones(1)
        side = np.array([[-spread], [0], [spread]])
        with np.errstate(all="ignore"):  # NaN: they never meet.
            angle = np.arcsin((np.array([-1, 0, 1]) - offset) / np.hypot(slope, side))
        breaks = (np.array([angle, np.pi - angle]) - np.arctan2(side, slope)) % (2 * np.pi)
        edges = np.unique([first, last, *breaks[(first < breaks) & (breaks < last)]])
        theta, weights = _gauss_legendre(edges)
        weights = weights * np.cos(theta)
        return np.sin(theta), weights / weights.sum()


@dataclass(frozen=True)
class Gaussian:
    """Two clouds (chapter 3): x = y·separation·e₁ + N(0, I).

    Then y is flipped with probability η. E‖x‖² = separation² + d gives a C. There is no R, so
    bounds that need one do not apply.

    >>> round(Gaussian(2, separation=1).risk([1, 0]), 4)  # Φ(−1)
    0.1587
    """

    d: int
    separation: float
    eta: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", _checks.count("d", self.d))
        object.__setattr__(self, "separation", _checks.between("separation", self.separation, 0))
        object.__setattr__(self, "eta", _checks.between("eta", self.eta, 0, 1))

    def sample(self, m: int, seed: int) -> tuple[Array, Array]:
        """m independent points, as the rows of X, and their labels y."""
        y, noisy, _, X = _draw(m, self.d, self.eta, seed)
        X[:, 0] += y * self.separation
        return X, noisy

    def risk(self, w: ArrayLike, b: float = 0, loss: _Loss = losses.zero_one) -> float:
        """E loss(y(w·x + b)): in closed form for the 0-1, ramp and hinge losses.

        Any other loss is integrated as in `Slab.risk`.
        """
        w, b = _predictor(w, b, self.d, loss)
        centre = w[0] * self.separation + np.array([b, -b])
        spread = np.full(2, math.hypot(*w.tolist()))
        return float(_noisy_risk(loss, centre, spread, _Normal(), self.eta).mean())


@dataclass(frozen=True)
class Squares:
    """x is uniform on the four squares where γ ≤ |x₁|, |x₂| ≤ 1, and y = sgn(x₁x₂) (chapter 9).

    Then y is flipped with probability η. No line separates the classes.

    >>> Squares(0.2).risk(lambda X: X[:, 0]), Squares(0.2).risk(lambda X: X[:, 0] * X[:, 1])
    (0.5, 0.0)
    """

    gamma: float
    eta: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _checks.between("gamma", self.gamma, 0, 1))
        object.__setattr__(self, "eta", _checks.between("eta", self.eta, 0, 1))

    def sample(self, m: int, seed: int) -> tuple[Array, Array]:
        """m independent points, as the rows of X, and their labels y."""
        rng = np.random.default_rng(_checks.count("seed", seed, 0))
        uniform = rng.random((_checks.count("m", m), 5))
        signs = np.where(uniform[:, :2] < 0.5, 1.0, -1.0)
        flips = np.where(uniform[:, 4] < self.eta, -1.0, 1.0)
        X = signs * (self.gamma + (1 - self.gamma) * uniform[:, 2:4])
        return X, signs.prod(axis=1) * flips

    def risk(self, h: Callable[[Array], Array], cells: int = _CELLS) -> float:
        """The true error of h, by the midpoint rule on `cells` × `cells` cells of each square.

        h gives a score for each row of its argument, as `fit.decision_function` does. Only the
        cells that the boundary crosses can be miscounted: raise `cells` to see what they add.
        """
        ticks = self.ticks(cells)
        grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
        scores = _checks.array("h(X)", h(grid))
        if scores.size != len(grid):
            raise ValueError(f"h must give one score for each row, not shape {scores.shape}")
        return self.risk_on_grid(scores.reshape(len(ticks), -1))

    def ticks(self, cells: int = _CELLS) -> Array:
        """The middles of the cells along either axis: `cells` on each side of 0, in order."""
        cells = _checks.count("cells", cells)
        middles = self.gamma + (1 - self.gamma) * (np.arange(cells) + 0.5) / cells
        return np.r_[-middles[::-1], middles]

    def risk_on_grid(self, scores: ArrayLike) -> float:
        """`risk`, from the matrix of scores on `ticks` × `ticks`.

        Use it where a whole grid is quicker to score than its points, as with the RBF kernel.
        """
        scores = _checks.array("scores", scores)
        if not scores.size or scores.ndim != 2 or len(scores) != len(scores.T) or len(scores) % 2:
            raise ValueError(
                f"scores must have a row and a column for each of ticks(), not shape {scores.shape}"
            )
        side = np.repeat([-1.0, 1.0], len(scores) // 2)
        margins = np.outer(side, side) * scores
        return float((1 - self.eta) * np.mean(margins <= 0) + self.eta * np.mean(margins >= 0))


def true_error(distribution: Any, w: ArrayLike, b: float = 0) -> float:
    """The exact error of sgn(w·x + b), on any distribution with a `risk(w, b)` (chapter 0).

    It differs from `risk` only when w and b are both 0: every score is then 0, and predicts +1.

    >>> round(true_error(Slab(2, 0.3), [0, 0]), 6)
    0.5
    """
    if np.any(w) and not b:
        return float(distribution.risk(w))
    return float(distribution.risk(w, b or 1))


class _Normal:
    """A standard normal variable u."""

    reach = float(_SIGMAS)

    def cdf(self, z: Array) -> Array:
        return special.ndtr(z)

    def tail_mean(self, z: Array) -> Array:
        """E[u; u > z]."""
        return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)

    def rule(self, edges: Array) -> tuple[Array, Array]:
        u, weights = _gauss_legendre(edges)
        return u, weights * self.tail_mean(u)


class _BallCoordinate:
    """A coordinate u of a uniform point in the (d − 1)-ball: (u + 1)/2 ~ Beta(d/2, d/2)."""

    def __init__(self, d: int) -> None:
        self.half = d / 2
        self.reach = min(1.0, _SIGMAS / np.sqrt(d))
        self.mass = special.beta(0.5, self.half)  # of the density (1 − u²)^(d/2 − 1)

    def cdf(self, z: Array) -> Array:
        return special.betainc(self.half, self.half, (z + 1) / 2)

    def tail_mean(self, z: Array) -> Array:
        """E[u; u > z]."""
        return (1 - z**2) ** self.half / (2 * self.half * self.mass)

    def rule(self, edges: Array) -> tuple[Array, Array]:
        phi, weights = _gauss_legendre(np.arcsin(edges))  # u = sin φ smooths the density.
        return np.sin(phi), weights * np.cos(phi) ** (2 * self.half - 1) / self.mass


def _noisy_risk(
    loss: _Loss, centre: Array, spread: Array, u: _Normal | _BallCoordinate, eta: float
) -> Array:
    """E loss(±(centre + spread·u)), with the minus sign taken with probability η."""
    kept = (1 - eta) * _mean_loss(loss, centre, spread, u)
    return kept + eta * _mean_loss(loss, -centre, spread, u) if eta else kept


def _mean_loss(loss: _Loss, centre: Array, spread: Array, u: _Normal | _BallCoordinate) -> Array:
    """E loss(centre + spread·u), elementwise, for a symmetric u."""
    if (flat := spread == 0).any():
        return np.where(flat, loss(centre), _mean_loss(loss, centre, spread + flat, u))

    def crossing(level: float) -> Array:
        with np.errstate(over="ignore"):
            return np.clip((level - centre) / spread, -u.reach, u.reach)

    def shortfall(level: float) -> Array:  # E max(0, level − margin)
        z = crossing(level)
        return np.maximum(0, (level - centre) * u.cdf(z) + spread * u.tail_mean(z))

    if loss is losses.zero_one:
        return u.cdf(crossing(0))
    if loss is losses.hinge:
        return shortfall(1)
    if loss is losses.ramp:
        # The ramp risk is the mean of Pr(margin ≤ level) over levels in [0, 1]. For a long w the
        # difference below cancels, but then that probability is all but linear in the level.
        difference = np.clip(shortfall(1) - shortfall(0), 0, 1)
        long = spread + np.abs(centre) > 1e6
        return np.where(long, u.cdf(crossing(0.5)), difference) if long.any() else difference
    end = np.full_like(centre, u.reach)
    # The logistic loss does its bending within ±20, which for a long w is a sliver of the range.
    edges = [-end, *map(crossing, (-20, 0, 1, 20)), end]
    nodes, weights = u.rule(np.stack(edges, axis=-1))
    return (loss(centre[:, None] + spread[:, None] * nodes) * weights).sum(axis=-1)


def _gauss_legendre(edges: Array) -> tuple[Array, Array]:
    """Nodes and weights for an integral in pieces, whose edges lie along the last axis."""
    half = np.diff(edges)[..., None] / 2
    nodes = edges[..., :-1, None] + half * (1 + _NODES)
    shape = (*edges.shape[:-1], -1)
    return nodes.reshape(shape), (half * _WEIGHTS).reshape(shape)


def _draw(m: int, columns: int, eta: float, seed: int) -> tuple[Array, Array, Array, Array]:
    """Clean labels, noisy labels, and a uniform number and a row of normals for each point."""
    m = _checks.count("m", m)
    # Two streams, each filled row by row, so that the first rows do not depend on m.
    first, second = np.random.default_rng(_checks.count("seed", seed, 0)).spawn(2)
    coin, flip, uniform = first.random((m, 3)).T
    y = np.where(coin < 0.5, 1.0, -1.0)
    return y, np.where(flip < eta, -y, y), uniform, second.standard_normal((m, columns))


def _predictor(w: ArrayLike, b: float, d: int, loss: _Loss) -> tuple[Array, float]:
    w, b = _checks.vector("w", w, d), _checks.number("b", b)
    size = max(np.abs(w).max(), abs(b))
    if loss is losses.zero_one and not 1e-100 < size < 1e100:  # No scale changes the 0-1 risk.
        return w / (size or 1), b / (size or 1)
    if size > 1e150:
        raise ValueError(f"w and b must be at most 1e150 in size, not {size:.0e}: scale them down")
    return w, b
