"""Distributions on which no learner does well (chapter 12).

Each puts its mass on orthogonal points, so that the label of one says nothing about another.
Risks are finite sums, and so exact.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import floor, sqrt

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import _checks, losses
from lecturelib._checks import Array

_MOST_POINTS, _MOST_CELLS = 10**7, 10**8  # Each takes under a gigabyte.


@dataclass(frozen=True, eq=False)
class Orthogonal:
    """x is lengths[k]·eₖ with probability masses[k], and y is then labels[k] (chapter 12).

    >>> two = Orthogonal(lengths=[1, 2], masses=[0.75, 0.25], labels=[1, -1])
    >>> two.risk([1, 0]), two.unseen(2), two.R
    (0.25, 0.1875, 2.0)
    """

    lengths: Array
    masses: Array
    labels: Array

    def __post_init__(self) -> None:
        _checks.same_rows(lengths=self.lengths, masses=self.masses, labels=self.labels)
        for name in ("lengths", "masses", "labels"):
            values = _checks.array(name, getattr(self, name)).copy()
            if values.shape != (np.size(self.lengths),):
                raise ValueError(
                    f"{name} must list one number for each point, but its shape is {values.shape}"
                )
            values.flags.writeable = False
            object.__setattr__(self, name, values)
        if (self.lengths <= 0).any():
            raise ValueError(f"lengths must be positive, but one is {self.lengths.min():g}")
        if (self.masses < 0).any() or abs(self.masses.sum() - 1) > 1e-9:
            raise ValueError("masses must be probabilities: none negative, and with sum 1")
        if (np.abs(self.labels) != 1).any():
            raise ValueError("labels must be ±1")

    @property
    def d(self) -> int:
        """The number of points, which is also the dimension."""
        return len(self.lengths)

    @property
    def R(self) -> float:
        """The greatest length, so that ‖x‖ ≤ R always."""
        return float(self.lengths.max())

    def sample(self, m: int, seed: int) -> tuple[Array, Array]:
        """m independent points, as the rows of X, and their labels y."""
        m, rng = _checks.count("m", m), np.random.default_rng(_checks.count("seed", seed, 0))
        if m * self.d > _MOST_CELLS:
            raise ValueError(
                f"m = {m:g} points in {self.d:,} dimensions are over the limit of "
                f"{_MOST_CELLS:,} numbers: take a smaller m, or fewer dimensions (a larger gamma)"
            )
        drawn = rng.choice(self.d, size=m, p=self.masses)
        X = np.zeros((m, self.d))
        X[np.arange(m), drawn] = self.lengths[drawn]
        return X, self.labels[drawn]

    def risk(
        self, w: ArrayLike, b: float = 0, loss: Callable[[Array], Array] = losses.zero_one
    ) -> float:
        """E loss(y(w·x + b)).

        The 0-1 loss counts a score of 0 as a mistake, and an SVM gives that score to each point
        that it has not seen. Round a fitted w first, so that rounding errors pick no side.
        """
        w = _checks.vector("w", w, self.d)
        return float(self.masses @ loss(self.labels * (w * self.lengths + _checks.number("b", b))))

    def unseen(self, m: int) -> float:
        """Σ pₖ(1 − pₖ)ᵐ: the chance that a fresh point is not in a sample of m.

        It is exactly the hard SVM's expected error. No learner errs less than half as often, on
        average over the labellings.
        """
        return float(self.masses @ (1 - self.masses) ** _checks.count("m", m))


def bounded(gamma: float, m: int, seed: int = 0) -> Orthogonal:
    """The worst case for m points with ‖x‖ ≤ 1 and margin γ (chapter 12).

    It has n = min(⌊1/γ²⌋ − 1, m + 1) rare points of mass 1/(m + 1), after one common point that
    takes the rest. All have length 1. The labels are coin tosses, made from `seed`.

    >>> bounded(0.5, 9).masses.round(3).tolist()
    [0.7, 0.1, 0.1, 0.1]
    """
    gamma, m = _checked(gamma, m)
    n = _whole(min(1 / gamma / gamma - 1, m + 1))
    return _with_rare_points(n, 1, m + 1, seed)


def long_tailed(gamma: float, m: int, seed: int = 0) -> Orthogonal:
    """The worst case for m points with E‖x‖² ≤ 2 and margin γ (chapter 12).

    It has n = min(⌊√(2m(1/γ² − 1))⌋, 2m) rare points of mass 1/(2m) and length √(2m/n), after one
    common point of length 1 that takes the rest. The labels are coin tosses, made from `seed`.

    >>> tail = long_tailed(0.5, 96)
    >>> tail.d - 1, round(tail.R**2)
    (24, 8)
    """
    gamma, m = _checked(gamma, m)
    n = _whole(min(sqrt(2 * m * (1 / gamma / gamma - 1)), 2 * m))
    return _with_rare_points(n, sqrt(2 * m / max(n, 1)), 2 * m, seed)


def _with_rare_points(n: int, length: float, one_in: int, seed: int) -> Orthogonal:
    if n > _MOST_POINTS:
        raise ValueError(
            f"This worst case has {n:g} rare points, over the limit of {_MOST_POINTS:,}: "
            "take a larger gamma or a smaller m"
        )
    # A stream of its own, so that the labels are independent of a sample with the same seed.
    (rng,) = np.random.default_rng(_checks.count("seed", seed, 0)).spawn(1)
    return Orthogonal(
        lengths=np.r_[1, np.full(n, length)],
        masses=np.r_[one_in - n, np.ones(n)] / one_in,
        labels=np.where(rng.random(n + 1) < 0.5, 1.0, -1.0),
    )


def _checked(gamma: float, m: int) -> tuple[float, int]:
    gamma = _checks.between("gamma", _checks.positive("gamma", gamma), 0, 1)
    m = _checks.count("m", m)
    _checks.between("m", m, 1, 1e300)  # so that 2m is a float
    return gamma, m


def _whole(value: float) -> int:
    """⌊value⌋, allowing for the rounding that can leave a whole number just short of itself."""
    return floor(value * (1 + 1e-12))
