"""Lines through the origin of the plane, and their errors, by the angle of w (chapter 1)."""

from __future__ import annotations

from typing import Any

import numpy as np

from lecturelib import _checks, losses
from lecturelib._checks import Array


def unit(degrees: float | Array) -> Array:
    """The unit vector (cos θ, sin θ) at each angle θ from the x₁ axis, as a row (chapter 1).

    >>> unit(60).round(3).tolist()
    [0.5, 0.866]
    """
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def stairs(X: Array, y: Array) -> tuple[Array, Array]:
    """The training error of sgn(w·x) as a step function of the angle of w (chapter 1).

    Returns the angles in [−180°, 180°] where it can jump, and its value between them.

    >>> edges, errors = stairs(np.array([[1.0, 0.0]]), np.array([1.0]))
    >>> edges.tolist(), errors.tolist()
    ([-180.0, -90.0, 90.0, 180.0], [1.0, 0.0, 1.0])
    """
    X, y = _checks.sample(X, y, d=2)
    bearings = np.degrees(np.arctan2(X[:, 1], X[:, 0]))
    jumps = (np.r_[bearings - 90, bearings + 90] + 180) % 360 - 180
    edges = np.unique(np.r_[-180, jumps, 180].round(9))
    middles = unit((edges[:-1] + edges[1:]) / 2)
    return edges, losses.zero_one(y * (middles @ X.T)).mean(axis=1)


def true_errors(distribution: Any) -> tuple[Array, Array]:
    """Angles of w all round the circle, and `distribution.risk(w)` at each (chapter 1).

    >>> from lecturelib.distributions import Slab
    >>> degrees, errors = true_errors(Slab(2, 0.3, eta=0.1))
    >>> print(f"{errors.min():.2f} to {errors.max():.2f}")
    0.10 to 0.90
    """
    degrees = np.linspace(-180, 180, 180)
    return degrees, np.array([distribution.risk(w) for w in unit(degrees)])
