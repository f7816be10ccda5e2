"""What chapter 12 claims. Each bound is tried beside a control that breaks it."""

import itertools

import numpy as np
import pytest

from lecturelib import losses, svm, worst_case
from lecturelib.distributions import Slab
from tools import chapters

CHAPTER = "12_fast_rates"
TAIL = "long-tailed: C² ≤ 2"


def awkward_samples(count):
    """Points of a small grid: with copies, zeros, ties, and duals that have many solutions."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        m, d = rng.integers(2, 7), rng.integers(1, 4)
        X, y = rng.integers(-2, 3, (m, d)).astype(float), rng.choice([-1.0, 1.0], m)
        if X.any():
            yield X, y, rng.choice([0.01, 0.1, 0.5, 2])


def fit(X, y, cap):
    return svm.hard_svm(X, y) if cap == np.inf else svm.soft_svm(X, y, 1 / (2 * cap * len(y)))


def overshoot(X, y, cap, new_cap):
    """How far the worst refit lies outside the lemma's disc."""
    whole = fit(X, y, cap)
    terms = (whole.alpha * y)[:, None] * X
    refits = np.array([fit(np.delete(X, i, 0), np.delete(y, i), new_cap).w for i in range(len(y))])
    from_centre = np.linalg.norm(whole.w - terms / 2 - refits, axis=1)
    return (from_centre - np.linalg.norm(terms, axis=1) / 2).max()


def test_the_case_by_hand():
    X, y = np.array([[1, 0], [0, 0.5], [2, 0]]), np.ones(3)
    assert svm.hard_svm(X, y).alpha == pytest.approx([1, 4, 0])
    refits = [svm.hard_svm(np.delete(X, i, 0), y[1:]).w for i in range(3)]
    assert np.allclose(refits, [[0.5, 2], [1, 0], [1, 2]])


def test_the_leave_one_out_lemma_needs_the_same_box():
    same_C, same_lam = [], []
    for X, y, lam in awkward_samples(40):
        cap = 1 / (2 * lam * len(y))
        same_C.append(overshoot(X, y, cap, cap))
        same_lam.append(overshoot(X, y, cap, 1 / (2 * lam * (len(y) - 1))))
    assert max(same_C) < 1e-5 and max(same_lam) > 0.05


def test_the_lemma_and_the_sum_hold_for_the_hard_svm():
    tried = 0
    for X, _, _ in awkward_samples(40):
        y = np.sign(X @ [1, np.pi, np.e][: X.shape[1]])
        if y.all():
            tried += 1
            hard = svm.hard_svm(X, y)
            assert overshoot(X, y, np.inf, np.inf) < 1e-5
            assert hard.alpha.sum() == pytest.approx(hard.w_norm**2)
    assert tried > 20


def test_one_fit_bounds_the_leave_one_out_error(chapter):
    errors, support, possible = chapter.demos["loo-figure"].measure()
    assert (errors <= possible).all() and (possible <= support).all()
    assert support[-1] == 1 and possible[-1] <= errors[-1] + 0.01 < 0.2


def test_keeping_lam_breaks_the_leave_one_out_bound(chapter):
    shares = [float(line.split()[-1]) for line in chapter.printed["loo-break"].splitlines()]
    assert shares == [0.2, 0.1, 0.9]
    assert svm.soft_svm(chapter.namespace["ten"], np.ones(10), 0.025).w == pytest.approx(
        [1, 1] + [0] * 8
    )


def test_the_exam_problem():
    X, y = np.array([[2, 1, 0], [2, -1, 0], [0, 0, 1], [2, 0, 1]]), np.ones(4)
    whole = svm.hard_svm(X, y)
    assert np.allclose(whole.w, [0.5, 0, 1]) and np.allclose(whole.alpha, [1 / 8, 1 / 8, 1, 0])
    refits = np.array([svm.hard_svm(np.delete(X, i, 0), y[1:]).w for i in range(4)])
    assert np.allclose(refits[[0, 2]], [[0.4, -0.2, 1], [0.5, 0, 0]])
    assert np.allclose(np.sum(refits * X, axis=1), [0.6, 0.6, 0, 2])


def test_what_to_try_on_leaving_out(chapter):
    def parts(lam):
        found = chapter.demos["left-out"].measure(lam=lam)
        return found, found.w - found.refits, (found.alpha * found.y)[:, None] * found.X

    found, moves, terms = parts(0.1)
    assert (np.sum((moves - terms) * moves, axis=1) < 1e-9).all()
    assert np.flatnonzero(found.alpha == 0).tolist() == [10, 11]
    assert np.allclose(moves[10:], 0)
    signed = found.y[1] * found.X[1]
    assert signed @ found.refits[1] < 0 < signed @ found.w < 0.1
    found, moves, terms = parts(1)
    assert np.allclose(found.alpha, found.C_svm) and np.allclose(moves, terms)
    _, moves, terms = parts(0.005)
    assert np.linalg.norm(moves[1]) < np.linalg.norm(terms[1]) / 4


def mean_loss(source, learner, m, loss=losses.zero_one, samples=60):
    """Over fresh samples: the mean true loss, and three standard errors."""
    fits = (learner(*source.sample(m, seed)) for seed in range(samples))
    risks = [source.risk(fit.w.round(6), loss=loss) for fit in fits]
    return np.mean(risks), 3 * np.std(risks) / np.sqrt(samples)


def test_the_radius_margin_bound_holds_with_R_and_fails_with_C():
    gamma, m = 0.5, 600
    for source in (worst_case.bounded(gamma, m), worst_case.long_tailed(gamma, m)):
        error, doubt = mean_loss(source, svm.hard_svm, m, samples=30)
        assert abs(error - source.unseen(m)) < doubt
        assert error + doubt < source.R**2 / (gamma**2 * (m + 1))
    assert error - doubt > 2 / (gamma**2 * (m + 1))


def test_the_soft_bound_holds_with_noise_averaged_over_every_sample():
    """One point, x = 1, whose label is −1 with chance η. Only the count of flips matters."""
    from scipy.stats import binom

    def risk(w, eta):
        return (1 - eta) * losses.hinge(w) + eta * losses.hinge(-w)

    comparators, ratios = np.linspace(-1, 1, 201), []
    for m, lam, eta in itertools.product([1, 2, 5], [0.02, 0.3, 2], [0.05, 0.3, 0.5]):
        labels = np.where(np.arange(m) < np.arange(m + 1)[:, None], -1, 1)
        fits = np.array([svm.soft_svm(np.ones((m, 1)), y, lam).w[0] for y in labels])
        expected = binom.pmf(range(m + 1), m, eta) @ risk(fits, eta)
        ratios.append(expected / (risk(comparators, eta) + lam * comparators**2).min())
        assert ratios[-1] <= 1 + 1 / (lam * m)
    assert max(ratios) > 1.2


LEARNERS = {
    "zero if unseen": lambda X, y: y @ X,
    "the majority": lambda X, y: np.where(X.any(axis=0), y @ X, y.sum() + 0.5),
    "the first label": lambda X, y: np.where(X.any(axis=0), y @ X, y[0]),
}


def error_on_each_labelling(source, learner, m):
    """Exactly: by going through every sample."""
    points, errors = np.diag(source.lengths), []
    samples = list(map(list, itertools.product(range(source.d), repeat=m)))
    for labels in map(np.array, itertools.product([-1, 1], repeat=source.d)):
        wrong = [labels * learner(points[drawn], labels[drawn]) <= 0 for drawn in samples]
        errors.append([source.masses[drawn].prod() for drawn in samples] @ (wrong @ source.masses))
    return np.array(errors)


@pytest.mark.parametrize("name", LEARNERS)
def test_both_lower_bounds_hold_on_some_labelling(name):
    m, bounded, tail = 3, worst_case.bounded(0.5, 3), worst_case.long_tailed(0.6, 3)
    for source, bound in ((bounded, 3 / (2 * np.e * (m + 1))), (tail, 3 / (8 * m))):
        errors = error_on_each_labelling(source, LEARNERS[name], m)
        assert source.d == 4 and source.unseen(m) / 2 >= bound
        assert errors.mean() >= source.unseen(m) / 2 - 1e-12
        if name != "zero if unseen":  # The control: "some labelling" cannot be "every".
            assert errors.min() < bound


def at(found, m):
    i = found.m.tolist().index(m)
    return found.lower[i], found.error[i], found.radius_margin[i]


def test_the_error_lies_between_its_bounds_at_every_setting(chapter):
    demo = chapter.demos["rates"]
    for kind in demo.controls["kind"].values:
        for gamma in demo.controls["gamma"].values:
            found = demo.measure(kind=kind, gamma=gamma)
            assert (found.lower < found.error).all() and (found.error < found.radius_margin).all()


def test_what_to_try_on_the_rates(chapter):
    demo = chapter.demos["rates"]
    lower, error, upper = at(demo.measure(), 200)
    assert round(lower, 3) == 0.022
    assert at(demo.measure(gamma=0.1), 200)[1] / error == pytest.approx(4, abs=0.2)
    for m in (30, 200, 10_000):
        lower, error, upper = at(demo.measure(), m)
        assert error / lower == pytest.approx(2, abs=0.1) and 2.7 < upper / error < 3
    for found, slope in ((demo.measure(), -1), (demo.measure(kind=TAIL), -0.5)):
        assert np.log10(at(found, 10_000)[1] / at(found, 1000)[1]) == pytest.approx(slope, abs=0.01)


def test_a_fixed_distribution_is_the_worst_case_for_one_size_only(chapter):
    fixed, following = chapters.changed(CHAPTER).measure(), chapter.demos["rates"].measure()
    assert at(fixed, 200) == at(following, 200)
    assert (fixed.error < fixed.lower / 100)[fixed.m >= 2000].all()


def test_the_slab_is_far_from_the_worst_case():
    error, doubt = mean_loss(Slab(200, 0.2), svm.hard_svm, 200, samples=8)
    assert error + doubt < 0.002


def test_calibration_holds_unless_a_zero_score_is_always_a_mistake():
    p, h = np.meshgrid(np.arange(21) / 20, np.arange(-12, 13) / 4)
    least = np.minimum(p, 1 - p)
    excess = p * losses.hinge(h) + (1 - p) * losses.hinge(-h) - 2 * least
    assert excess.min(axis=0) == pytest.approx(0)
    assert (np.where(h >= 0, 1 - p, p) - least <= excess + 1e-12).all()
    strict = p * losses.zero_one(h) + (1 - p) * losses.zero_one(-h)
    assert (strict - least - excess).max() == pytest.approx(0.5)


def test_what_to_try_on_the_best_score(chapter):
    demo = chapter.demos["best-score"]
    for p in demo.controls["p"].values:
        found = demo.measure(p=p)
        assert found.best[[0, -1]].tolist() == ([-1, 1] if p == 0.5 else [np.sign(p - 0.5)] * 2)
        assert found.mean_loss.min() == pytest.approx(2 * found.error.min())


def test_the_best_linear_hinge_loss_can_come_with_a_poor_error():
    X, y = np.r_[np.ones(9), 10][:, None], np.r_[np.ones(9), -1]
    w = svm.soft_svm(X, y, 1e-4).w
    assert w == pytest.approx([-0.1]) and losses.hinge(y * (X @ w)).mean() == pytest.approx(0.99)
    assert [np.mean(y * (X @ v) <= 0) for v in (w, np.ones(1))] == pytest.approx([0.9, 0.1])
