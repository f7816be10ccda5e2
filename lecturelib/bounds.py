"""Generalisation bounds. Each holds with probability at least 1 − δ over an i.i.d. sample.

A function here evaluates a formula; it cannot check the assumptions in its docstring.
Throughout, m is the sample size, E‖x‖² ≤ C², and ‖x‖ ≤ R with probability 1.
The equations and propositions in brackets are Sutherland's ("Margins and SVMs"); Theorem 1 is
Awasthi's (CS 596, lecture 10).
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal, localcontext
from math import ceil, erfc, inf, isfinite, lgamma, log, log1p, log2, sqrt

from lecturelib._checks import between, chance, count, positive

_LARGEST = 1e100  # so that no product in a formula overflows


@dataclass(frozen=True)
class Bound:
    """A bound, term by term (chapter 1). `float(bound)` is the sum, never clipped to 1.

    Printed or formatted, the sum is rounded up.
    `terms` maps some of these names to their values, in this order:

    loss        the training loss, or the true loss of a comparator
    complexity  for choosing the predictor from a hypothesis class
    stability   for the algorithm's sensitivity to one point
    union       for choosing the norm or the margin after seeing the data
    confidence  for holding with probability 1 − δ

    >>> bound = ramp(train_loss=0, B=2, C=1, m=400, delta=0.05)
    >>> f"{bound:.2f}", list(bound.terms)
    ('0.27', ['loss', 'complexity', 'confidence'])
    """

    terms: dict[str, float]

    def __float__(self) -> float:
        return float(sum(self.terms.values()))

    def __format__(self, spec: str) -> str:
        return rounded_up(self, spec) if spec else repr(self)

    def __repr__(self) -> str:
        parts = " + ".join(f"{value:.3f} ({name})" for name, value in self.terms.items())
        return f"{self:.3f} ≈ {parts}"


def rounded_up(bound: Bound | float, spec: str = ".3f") -> str:
    """A bound as text, in any format for floats (chapter 1). Rounded down, it might be false.

    >>> rounded_up(0.0003), rounded_up(0.6161, ".1%"), rounded_up(0.1 + 0.2)
    ('0.001', '61.7%', '0.300')
    """
    value = float(bound)
    with localcontext(rounding=ROUND_CEILING):
        # Past 14 digits there is only the noise of floating point.
        return format(Decimal(f"{value:.14g}") if isfinite(value) else value, spec)


def vc(*, train_loss: float, m: int, d: int, delta: float) -> Bound:
    """The VC bound, from chapter 1.

    L_S + √(2d(1 + ln(m/d))/m) + √(ln(1/δ)/2m), and infinite when m < d.

    Holds for every classifier of a class of VC dimension d. `train_loss` is the 0-1 loss.

    >>> vc(train_loss=0, m=1000, d=2, delta=0.05)
    0.209 ≈ 0.000 (loss) + 0.170 (complexity) + 0.039 (confidence)
    """
    return _bound(train_loss, complexity=_vc_term(m, d), confidence=_deviation(m, delta))


def vc_excess(*, m: int, d: int, delta: float) -> Bound:
    """The VC bound for an ERM, from chapter 1.

    √(2d(1 + ln(m/d))/m) + √(2 ln(2/δ)/m), and infinite when m < d.

    Bounds how far the true error of an ERM exceeds the best in a class of VC dimension d.

    >>> vc_excess(m=1000, d=2, delta=0.05)
    0.256 ≈ 0.170 (complexity) + 0.086 (confidence)
    """
    return Bound({"complexity": _vc_term(m, d), "confidence": 2 * _deviation(m, delta, 2)})


def surrogate(
    *,
    train_loss: float,
    lipschitz: float,
    rademacher: float,
    loss_range: float,
    m: int,
    delta: float,
) -> Bound:
    """The surrogate bound, from chapter 2.

    L_S + 2σ Rad + (b − a)√(ln(1/δ)/2m), for every h of a class with complexity Rad.

    The loss must dominate the 0-1 loss, be σ-Lipschitz and stay in [a, b] on the class.

    >>> surrogate(train_loss=0, lipschitz=1, rademacher=0.1, loss_range=1, m=99, delta=0.05)
    0.324 ≈ 0.000 (loss) + 0.200 (complexity) + 0.123 (confidence)
    """
    return _bound(
        train_loss,
        complexity=2 * _size("lipschitz", lipschitz) * _size("rademacher", rademacher),
        confidence=_size("loss_range", loss_range) * _deviation(m, delta),
    )


def logistic(*, train_loss: float, B: float, R: float, m: int, delta: float) -> Bound:
    """The surrogate bound for the logistic loss, from chapter 2.

    (L_S + 2BR/√m + BR√(ln(1/δ)/2m)) / ln 2, for every ‖w‖ ≤ B.

    `train_loss` is the mean of ln(1 + exp(−y w·x)).

    >>> logistic(train_loss=0.1, B=4, R=1, m=10_000, delta=0.05)
    0.331 ≈ 0.144 (loss) + 0.115 (complexity) + 0.071 (confidence)
    """
    reach = _size("B", B) * _size("R", R)
    return _bound(
        _size("train_loss", train_loss) / log(2),
        complexity=2 * reach / _root(m) / log(2),
        confidence=reach * _deviation(m, delta) / log(2),
    )


def ramp(*, train_loss: float, B: float, C: float, m: int, delta: float) -> Bound:
    """The ramp bound (equation 2), from chapter 3.

    L_S + 2BC/√m + √(ln(1/δ)/2m), for every ‖w‖ ≤ B.

    B is fixed before the data are seen. `train_loss` is the ramp loss; at 0 this is the
    separable bound (3).

    >>> ramp(train_loss=0, B=2, C=1, m=400, delta=0.05)
    0.262 ≈ 0.000 (loss) + 0.200 (complexity) + 0.061 (confidence)
    """
    complexity = 2 * _size("B", B) * _size("C", C) / _root(m)
    return _bound(train_loss, complexity=complexity, confidence=_deviation(m, delta))


def hard_svm_sample_size(*, B: float, C: float, eps: float, delta: float) -> int:
    """The sample size of the hard SVM, from chapter 4.

    The least m at which the separable bound (3) is at most ε: ⌈(2BC + √(ln(1/δ)/2))² / ε²⌉.

    Some ‖w‖ ≤ B must have y w·x ≥ 1 with probability 1.

    >>> hard_svm_sample_size(B=2, C=1, eps=0.1, delta=0.05)
    2729
    """
    at_one_point = float(ramp(train_loss=0, B=B, C=C, m=1, delta=delta))
    return ceil(_size("B·C/eps", at_one_point / _divisor("eps", eps)) ** 2)


def any_norm(
    *, train_loss: float, w_norm: float, C: float, r: float, m: int, delta: float
) -> Bound:
    """The norm bound (Proposition 1), from chapter 3.

    L_S + (4Cs + √(ln log₂(2s/r)) + √(ln(2/δ)/2)) / √m, s = max(‖w‖, r).

    Holds for every w at once. r is fixed before the data are seen. `train_loss` is the
    ramp loss, or anything larger.

    >>> any_norm(train_loss=0.05, w_norm=4, C=1, r=1, m=10_000, delta=0.05)
    0.235 ≈ 0.050 (loss) + 0.160 (complexity) + 0.010 (union) + 0.014 (confidence)
    """
    penalty = _norm_penalty(w_norm, _size("C", C), r, m)
    return _bound(train_loss, **penalty, confidence=_deviation(m, delta, 2))


def hinge_erm(*, best_loss: float, B: float, R: float, m: int, delta: float) -> Bound:
    """The guarantee of the hinge-loss ERM, from chapter 5.

    L* + 2BR/√m + (2 + BR)√(ln(2/δ)/2m), for the hinge-loss ERM (6) over ‖w‖ ≤ B.

    `best_loss` is the least true hinge loss in that ball, or that of any one member.

    >>> hinge_erm(best_loss=0, B=2, R=1, m=1000, delta=0.05)
    0.299 ≈ 0.000 (loss) + 0.126 (complexity) + 0.172 (confidence)
    """
    reach = _size("B", B) * _size("R", R)
    return _bound(
        _size("best_loss", best_loss),
        complexity=2 * reach / _root(m),
        confidence=(2 + reach) * _deviation(m, delta, 2),
    )


def bound_minimizer(
    *, best_loss: float, w_norm: float, R: float, r: float, m: int, delta: float
) -> Bound:
    """The guarantee of minimising the bound, from chapter 5.

    L* + (4Rs + √(ln log₂(2s/r)) + (2 + R‖w*‖)√(ln(3/δ)/2)) / √m, s = max(‖w*‖, r).

    Holds for the minimiser of (7). `best_loss` and `w_norm` are the true hinge loss and
    the norm of a comparator w*, fixed before the data are seen.

    >>> bound_minimizer(best_loss=0, w_norm=2, R=1, r=1, m=1000, delta=0.05)
    0.461 ≈ 0.000 (loss) + 0.253 (complexity) + 0.026 (union) + 0.181 (confidence)
    """
    R, w_norm = _size("R", R), _size("w_norm", w_norm)
    penalty = _norm_penalty(w_norm, R, r, m)
    confidence = (2 + R * w_norm) * _deviation(m, delta, 3)
    return _bound(_size("best_loss", best_loss), **penalty, confidence=confidence)


def margin(*, train_loss: float, rademacher: float, rho: float, m: int, delta: float) -> Bound:
    """The margin bound (equation 8), from chapter 7.

    L_S + 2 Rad/ρ + √(ln(1/δ)/2m), for every h of a class with complexity Rad.

    ρ is fixed before the data are seen. `train_loss` is the ρ-margin loss.

    >>> margin(train_loss=0, rademacher=0.05, rho=0.5, m=400, delta=0.05)
    0.262 ≈ 0.000 (loss) + 0.200 (complexity) + 0.061 (confidence)
    """
    complexity = 2 * _size("rademacher", rademacher) / _divisor("rho", rho)
    return _bound(train_loss, complexity=complexity, confidence=_deviation(m, delta))


def any_margin(
    *, train_loss: float, rademacher: float, rho: float, r: float, m: int, delta: float
) -> Bound:
    """The margin bound, uniform in ρ (Proposition 2), from chapter 7.

    L_S + 4 Rad/ρ + √(ln log₂(2r/ρ)/m) + √(ln(2/δ)/2m).

    Holds for every h of the class and every ρ in (0, r] at once. r is fixed before the data
    are seen. `train_loss` is the ρ-margin loss.

    >>> any_margin(train_loss=0, rademacher=0.02, rho=0.5, r=1, m=2500, delta=0.05)
    0.204 ≈ 0.000 (loss) + 0.160 (complexity) + 0.017 (union) + 0.027 (confidence)
    """
    rho, r = _divisor("rho", rho), _divisor("r", r)
    if rho > r:
        raise ValueError(f"rho must be at most r = {r:g}, not {rho:g}: fix a larger r in advance")
    return _bound(
        train_loss,
        complexity=4 * _size("rademacher", rademacher) / rho,
        union=sqrt(log(log2(2 * r / rho))) / _root(m),
        confidence=_deviation(m, delta, 2),
    )


def stability(*, train_loss: float, R: float, lam: float, m: int, delta: float) -> Bound:
    """Awasthi's Theorem 1, from chapter 8.

    L_S + 2β + (4βm + 2)√(ln(1/δ)/2m), with β = R²/(λm).

    Holds for the soft SVM with no intercept, at a λ fixed before the data are seen.
    `train_loss` is its ramp loss or its hinge loss.

    >>> stability(train_loss=0, R=1, lam=0.125, m=10_000, delta=0.05)
    0.418 ≈ 0.000 (loss) + 0.002 (stability) + 0.416 (confidence)
    """
    beta = _beta(R, lam, m)
    confidence = (4 * beta * int(m) + 2) * _deviation(m, delta)
    return _bound(train_loss, stability=2 * beta, confidence=confidence)


def stability_sharp(*, train_loss: float, R: float, lam: float, m: int, delta: float) -> Bound:
    """The stability bound (Awasthi's Theorem 1, sharpened), from chapter 8.

    L_S + β + (2βm + 1)√(ln(1/δ)/2m), with β = R²/(λm).

    It has the assumptions of `stability`, and adds half as much to the training loss.

    >>> stability_sharp(train_loss=0, R=1, lam=0.125, m=10_000, delta=0.05)
    0.209 ≈ 0.000 (loss) + 0.001 (stability) + 0.208 (confidence)
    """
    beta = _beta(R, lam, m)
    confidence = (2 * beta * int(m) + 1) * _deviation(m, delta)
    return _bound(train_loss, stability=beta, confidence=confidence)


def holdout(*, errors: int, n: int, delta: float) -> Bound:
    """The held-out bound, from chapter 11.

    The largest p with P[Binomial(n, p) ≤ errors] ≥ δ (one-sided Clopper–Pearson).

    Holds for one classifier, chosen without looking at the n held-out points.

    >>> holdout(errors=5, n=200, delta=0.05)
    0.052 ≈ 0.025 (loss) + 0.027 (confidence)
    """
    from scipy.special import betaincc

    errors, n, delta = count("errors", errors, 0), count("n", n), chance("delta", delta)
    if errors > _size("n", n):
        raise ValueError(f"errors must be at most n = {n}, not {errors}")
    # The binomial tail is an incomplete beta function. scipy's inverse of it fails at a tiny δ.
    p = 1.0 if errors == n else _largest(lambda p: betaincc(errors + 1, n - errors, p) >= delta, 0)
    return _bound(errors / n, confidence=p - errors / n)


def pac_bayes(*, train_loss: float, mu: float, m: int, delta: float) -> Bound:
    """The PAC-Bayes margin bound, from the appendix.

    2p, for the largest p with kl(L_S ‖ p) ≤ (μ²/2 + ln((m + 1)/δ)) / m.

    Holds for every w ≠ 0 and every μ at once. `train_loss` is the mean of
    Φ(−μ y w·x / (‖w‖‖x‖)): the training error of a classifier drawn from N(μw/‖w‖, I),
    whose true error is at most p. The bound is not a sum, so "confidence" is what it adds
    to 2 L_S at μ = 0, and "complexity" is the rest.

    >>> pac_bayes(train_loss=0.05, mu=6, m=569, delta=0.05)
    0.294 ≈ 0.100 (loss) + 0.094 (complexity) + 0.099 (confidence)
    """
    divergence = min(_size("mu", mu) ** 2 / 2, _LARGEST)  # By then p is 1.
    return pac_bayes_shifted(
        train_loss=train_loss, divergence=divergence, shift=0, m=m, delta=delta
    )


def pac_bayes_shifted(
    *, train_loss: float, divergence: float, shift: float, m: int, delta: float
) -> Bound:
    """Shifted PAC-Bayes (appendix): max{p : kl(L_S ‖ p) ≤ (KL + ln((m + 1)/δ))/m} / Φ(s).

    Holds for every w ≠ 0 and every μ at once. The shift s ≥ 0 and the prior are fixed before
    the data are seen. `train_loss` is the mean of Φ(s − μ y w·x / (‖w‖‖x‖)), and `divergence`
    is the KL of N(μw/‖w‖, I) from the prior: μ²/2 from N(0, I). The bound is not a sum, so
    "confidence" is what it adds to L_S/Φ(s) at KL = 0, and "complexity" is the rest.

    >>> pac_bayes_shifted(train_loss=0, divergence=8, shift=2, m=500, delta=0.05)
    0.035 ≈ 0.000 (loss) + 0.016 (complexity) + 0.019 (confidence)
    """
    q, m = between("train_loss", train_loss, 0, 1), count("m", m)
    budget = (log(m + 1) - log(chance("delta", delta))) / m
    base, p = _kl_inverse(q, budget), _kl_inverse(q, budget + _size("divergence", divergence) / m)
    phi = erfc(-_size("shift", shift) / sqrt(2)) / 2
    return _bound(q / phi, complexity=(p - base) / phi, confidence=(base - q) / phi)


def compression(*, k: int, m: int, delta: float) -> Bound:
    """The sample compression bound (chapter 13): 1 if k = m, and otherwise the ε in (0, 1) with

        C(m, k)(1 − ε)^(m−k) = (δ/m) Σ C(n, k)(1 − ε)^(n−k), summed over n = k, …, m − 1.

    Holds for the hard SVM, or the soft SVM at a λ fixed before the data are seen, with any
    kernel and no intercept. k counts the training points with y h(x) ≤ 1. It also holds for
    Pick-to-Learn, with k picks. "loss" is the share k/m, and "confidence" is the rest.

    >>> compression(k=2, m=200, delta=0.05)
    0.044 ≈ 0.010 (loss) + 0.033 (confidence)
    """
    from scipy.special import betainc

    k, m, delta = count("k", k, 0), count("m", m), chance("delta", delta)
    if m > 10**12:
        raise ValueError(f"m must be at most 1e12, not {m:.3g}: beyond that, rounding decides ε")
    if k > m:
        raise ValueError(f"k must be at most m = {m}, not {k}")
    log_choices = lgamma(m + 1) - lgamma(k + 1) - lgamma(m - k + 1)

    def below_root(eps: float) -> bool:
        # Times ε^(k+1), each term of the sum is the chance that success k + 1 comes at trial
        # n + 1. So the sum is P[Binomial(m, ε) > k], which is an incomplete beta function.
        left = log_choices + (m - k) * log1p(-eps) + (k + 1) * log(eps)
        return left >= log(delta) - log(m) + log(betainc(k + 1, m - k, eps))

    return _bound(k / m, confidence=_largest(below_root, k / m) - k / m)


def _kl_inverse(q: float, budget: float) -> float:
    """The largest p with kl(q ‖ p) ≤ budget."""

    def kl(p: float) -> float:
        return (q * log(q / p) if q else 0) + (1 - q) * log((1 - q) / (1 - p))

    return _largest(lambda p: kl(p) <= budget, q)


def _largest(holds: Callable[[float], bool], low: float) -> float:
    """The point of [low, 1] at which a condition stops holding, by bisection, rounded up."""
    high = 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if holds(middle) else (low, middle)
    return high


def _bound(train_loss: float, **terms: float) -> Bound:
    loss = _size("train_loss", train_loss)
    return Bound({"loss": loss} | {name: float(value) for name, value in terms.items()})


def _deviation(m: int, delta: float, events: int = 1) -> float:
    """Hoeffding's √(ln(1/δ)/2m), with δ shared among some events."""
    return sqrt((log(events) - log(chance("delta", delta))) / 2) / _root(m)


def _vc_term(m: int, d: int) -> float:
    m, d = count("m", m), count("d", d)
    return sqrt(2 * d * (1 + log(m / d)) / m) if m >= d else inf


def _norm_penalty(w_norm: float, C: float, r: float, m: int) -> dict[str, float]:
    r = _divisor("r", r)
    s = max(_size("w_norm", w_norm), r)
    return {"complexity": 4 * C * s / _root(m), "union": sqrt(log(log2(2 * s / r))) / _root(m)}


def _beta(R: float, lam: float, m: int) -> float:
    return _size("R", R) ** 2 / (_divisor("lam", lam) * count("m", m))


def _root(m: int) -> float:
    return sqrt(count("m", m))


def _size(name: str, value: float) -> float:
    return between(name, value, 0, _LARGEST)


def _divisor(name: str, value: float) -> float:
    return between(name, positive(name, value), 1 / _LARGEST, _LARGEST)
