"""Put the data in standard units, guess at the solution, and certify the guess."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lecturelib._checks import Array
from lecturelib.svm._active_set import active_set
from lecturelib.svm._certificate import CERTIFIED, EXACT, Problem, recertified
from lecturelib.svm._fits import Fit, NotSeparableError
from lecturelib.svm._interior_point import central_path, polish

THINNEST = 1e-12  # A margin below this share of the data's radius counts as none.


class Solver:
    """One sample, with the work that all its fits share."""

    def __init__(self, X: Array, y: Array, intercept: bool) -> None:
        self.given, self.y, self.intercept = X, y, intercept
        # One scale for all columns: a scale for each would change ‖w‖, and so the problem.
        self.centre = X.mean(axis=0) if intercept else np.zeros(X.shape[1])
        self.wide = X.shape[1] > len(X)
        self.X = np.subtract(X, self.centre, order="C" if self.wide else "F")
        size = max(self.X.max(), -self.X.min())
        self.scale = 2.0 ** (math.frexp(size)[1] - 1)  # A power of two divides exactly.
        self.X /= self.scale

    @cached_property
    def gram(self) -> Array | None:
        """XXᵀ, where that is smaller than X."""
        return self.X @ self.X.T if self.wide else None

    @cached_property
    def span(self) -> tuple[Array | None, Array]:
        """A basis and the points in it, if d > m: w lies in the span of the data."""
        if not self.wide:
            return None, self.X
        basis, triangle = np.linalg.qr(self.X.T)
        return basis, triangle.T

    def without(self, i: int) -> "Solver":
        """The solver for all the points but one, with no intercept."""
        rest = Solver(np.delete(self.given, i, axis=0), np.delete(self.y, i), False)
        if self.gram is not None:
            others = np.arange(len(self.y)) != i
            rest.gram = self.gram[others][:, others] * (self.scale / rest.scale) ** 2
        return rest

    def solve(self, lam: float | None, start: Array | None = None) -> Fit:
        """The soft SVM, or the hard SVM if lam is None.

        `start` is α/cap in the solution of a nearby problem. It changes only the time taken.
        """
        scale, m = self.scale, len(self.y)
        cap = np.inf if lam is None else scale / lam * scale / (2 * m)
        if not 1e-140 < scale < 1e140 or not (lam is None or 1e-140 < cap < 1e140):
            raise ValueError(f"X (of size {scale:.0e}) or lam is beyond floating point: rescale X")
        problem = Problem(self.X, self.y, cap, self.intercept)
        with np.errstate(all="ignore"):  # A guess that overflows has an infinite gap.
            best = self._by_active_set(problem, start) or self._by_interior_point(problem)
        fit = best and self._in_given_units(best, lam, cap)
        if fit is None:
            raise ArithmeticError(
                f"no fit could be certified to a relative duality gap of {CERTIFIED:g} in double "
                "precision: standardise the columns, (X - X.mean(axis=0)) / X.std(axis=0), or "
                + ("use soft_svm" if lam is None else "raise lam")
            )
        return fit

    def _by_active_set(self, problem: Problem, start: Array | None) -> Fit | None:
        if start is not None:
            guess = start * problem.cap
        elif self.wide:  # Guess that every point lies on the margin.
            guess = np.full(len(self.y), min(1, problem.cap / 2))
        else:
            return None
        alpha = active_set(problem, guess, self.gram)
        if alpha is None:
            return None
        fit = _certify(problem, (alpha * self.y) @ self.X, alpha)
        return fit if fit.gap < EXACT else None

    def _by_interior_point(self, problem: Problem) -> Fit | None:
        best = None
        for fit in _candidates(problem, *self.span):
            if fit.gap < (best.gap if best else CERTIFIED):
                best = fit
            if fit.gap < EXACT:
                break
        return best

    def _in_given_units(self, best: Fit, lam: float | None, cap: float) -> Fit | None:
        scale, m = self.scale, len(self.y)
        w = best.w / scale
        low, high = (float(end - w @ self.centre) + 0.0 for end in best.b_interval)
        alpha = best.alpha / scale**2
        if lam is not None:  # so that alpha == 1/(2λm) picks out the capped points
            alpha[best.alpha == cap] = 1 / (2 * lam * m)
        fit = Fit(
            w=w,
            b=(low + high) / 2,
            b_interval=(low, high),
            alpha=alpha,
            support=best.support,
            objective=best.objective / (scale**2 if lam is None else cap * m),
            gap=best.gap,
        )
        return recertified(fit, self.given, self.y, lam, fit.objective * (1 - fit.gap))


def _certify(problem: Problem, w: Array, alpha: Array) -> Fit:
    # Rounding leaves traces in what should be zeros, which would pick a side for w = 0.
    noise = min(1e-14, 1e-14 * alpha.sum())
    return problem.certify(np.where(np.abs(w) > noise, w, 0.0), alpha)


def _candidates(problem: Problem, basis: Array | None, X: Array) -> Iterator[Fit]:
    """Certified guesses at the solution, from points near the end of the central path."""
    y, cap = problem.y, problem.cap
    m, d = X.shape
    A = np.empty((m, d + problem.intercept), order="F")
    A[:, :d], A[:, d:] = y[:, None] * X, y[:, None]
    P = 1.0 * (np.arange(A.shape[1]) < d)

    def certify(z: Array, alpha: Array) -> Fit:
        return _certify(problem, z[:d] if basis is None else basis @ z[:d], alpha)

    before = None
    for z, multipliers, slacks in central_path(A, P, cap):
        alpha = multipliers[0]
        if cap == np.inf:
            _refuse_if_inseparable(problem, A, alpha)
        # Σαs + Σνξ is the duality gap of a feasible point.
        size = z[:d] @ z[:d] / 2 + (cap * slacks[1].sum() if cap < np.inf else 0)
        progress = np.vdot(multipliers, slacks) / size
        if not progress > 1e-17:
            break
        if progress < 1e-5 and before is not None:
            # Of a multiplier and its slack, the one that is heading for zero falls faster.
            # Unlike a threshold on α, that test does not depend on the units.
            binding = multipliers / slacks > before
            capped = ~binding[1] if cap < np.inf else np.zeros(m, dtype=bool)
            yield certify(*polish(A, P, cap, alpha, binding[0] & ~capped, capped))
            if progress < 1e-11:
                yield certify(z, alpha * binding[0])
        if progress < 1e-2:
            before = multipliers / slacks


def _refuse_if_inseparable(problem: Problem, A: Array, alpha: Array) -> None:
    """Any feasible α bounds every hyperplane's margin by ‖Σ αᵢ yᵢ xᵢ‖ / Σ αᵢ.

    On inseparable data α grows without end, in a direction that drives this bound to zero.
    """
    if np.linalg.norm(alpha @ A) > 1e-4 * alpha.sum():
        return
    # Rounding may stop it short of zero, so try also the nearest α that gets there.
    heavy = alpha > 1e-6 * alpha.max()
    nearest = np.zeros_like(alpha)
    nearest[heavy] = alpha[heavy] - A[heavy] @ np.linalg.lstsq(A[heavy], alpha[heavy])[0]
    for witness in map(problem.feasible, (alpha, nearest)):
        if np.linalg.norm((witness * problem.y) @ problem.X) < THINNEST * witness.sum():
            raise NotSeparableError(
                "no hyperplane separates the classes: use soft_svm"
                if problem.intercept
                else "no hyperplane through the origin separates the classes: "
                "try intercept=True, or use soft_svm"
            )
