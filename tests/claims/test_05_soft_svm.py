"""What chapter 5 tells the reader to expect, at its demos' own settings."""

import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from sklearn.svm import SVC

from lecturelib import bounds, losses, svm
from lecturelib.demos.soft_svm import _frontier
from lecturelib.distributions import Slab
from tools import chapters

CHAPTER = "05_soft_svm"


def rare_directions(m, rare, mass, seed):
    """Positive points on the axes, `rare` of which share `mass`, and the true error of a w."""
    chances = np.r_[1 - mass, np.full(rare, mass / rare)]
    X = np.eye(rare + 1)[np.random.default_rng(seed).choice(rare + 1, m, p=chances)]
    # An axis that the sample misses has weight 0, up to rounding, and counts as a mistake.
    return X, lambda w: chances @ (w < 1e-6)


def test_margin_widens_and_slack_spreads_as_lam_grows_while_the_error_stays(chapter):
    demo = chapter.demos["slacks"]
    lams = [lam for lam in demo.controls["lam"].values if lam >= demo.values["lam"]]
    found = [demo.measure(lam=lam) for lam in lams]
    assert (np.diff([f.w_norm for f in found]) < 1e-6).all() and 1 / found[-1].w_norm > 2
    assert found[0].with_slack < found[-1].with_slack == demo.values["m"]
    assert np.ptp([f.true_error for f in found]) < 0.02


def test_without_noise_the_least_lam_gives_the_hard_svm(chapter):
    demo = chapter.demos["slacks"]
    clean, least = demo.measure(eta=0), demo.measure(eta=0, lam=1e-4)
    assert clean.with_slack > 0 and clean.xi.max() < 0.5
    assert least.w == approx(svm.hard_svm(least.X, least.y).w) and least.with_slack == 0


def test_rule_7_moves_right_with_m(chapter):
    chosen = [chapter.demos["frontier"].measure(m=m).chosen for m in (100, 1000, 3000)]
    assert (np.diff(chosen) > 0).all()


def test_the_line_of_slope_minus_lam_touches_the_curve_from_below(chapter):
    demo = chapter.demos["frontier"]
    found, lams = demo.measure(), demo.controls["lam"].values
    for lam, square, hinge in zip(lams, found.squares, found.hinges, strict=True):
        assert (found.hinges >= hinge - lam * (found.squares - square) - 1e-6).all()
    norms = dict(zip(lams, np.sqrt(found.squares), strict=True))
    assert norms[0.1] == approx(1.35, abs=0.01) and 1.35 in demo.controls["B"].values
    assert min(lams, key=lambda lam: abs(norms[lam] - found.chosen)) == 0.04
    _, least = chapter.namespace["hinge_erm"](*Slab(2, 0.2, 0.05).sample(1000, 0), B=norms[0.1])
    assert least == approx(found.hinges[lams.index(0.1)], abs=1e-5)


@pytest.mark.parametrize("m", [100, 200, 300, 1000])
def test_the_frontier_is_fitted_beyond_every_norm_limit_and_stays_in_view(chapter, m):
    demo = chapter.demos["frontier"]
    longest = np.sqrt(demo.measure(m=m).squares.max())
    assert max(demo.controls["B"].values) < longest < _frontier.NORMS[-1]


def test_hinge_erm_guarantees_hold_over_fresh_samples(chapter):
    m, rare, delta = 1000, 100, 0.5
    B = np.sqrt(rare + 1)  # The comparator, with every weight 1, has no loss.
    promise = bounds.hinge_erm(best_loss=0, B=B, R=1, m=m, delta=delta)
    for seed in range(4):
        X, true_error = rare_directions(m, rare, 0.05, seed)
        w, loss = chapter.namespace["hinge_erm"](X, np.ones(m), B)
        certificate = bounds.ramp(train_loss=max(loss, 0), B=B, C=1, m=m, delta=delta)
        assert true_error(w) < float(certificate) < float(promise) < 1
        # The control: without its complexity term, the certificate fails on every sample.
        assert true_error(w) > float(certificate) - certificate.terms["complexity"]


def test_bound_minimisation_holds_over_fresh_samples():
    m, rare, delta = 2000, 40, 0.5
    norm = np.sqrt(rare + 1)
    promise = bounds.bound_minimizer(best_loss=0, w_norm=norm, R=1, r=1, m=m, delta=delta)
    for seed in range(4):
        X, true_error = rare_directions(m, rare, 0.01, seed)

        def seven(fit, X=X):
            loss = losses.hinge(X @ fit.w).mean()
            return float(
                bounds.any_norm(train_loss=loss, w_norm=fit.w_norm, C=1, r=1, m=m, delta=delta)
            )

        best = min(svm.path(X, np.ones(m), [1e-4, 1e-2, 1]), key=seven)
        # The control: the comparator's loss, without the other terms, is no bound.
        assert promise.terms["loss"] < true_error(best.w) < float(promise) < 1


def test_the_ramp_is_above_its_chord_and_the_hinge_is_not(chapter):
    (ramp, its_chord), (hinge, chord) = chapter.demos["chord"].measure().values()
    assert ramp > its_chord and hinge <= chord


def test_overlapping_clouds_keep_their_slack_and_stay_in_view():
    demo = chapters.changed(CHAPTER)
    assert demo.measure(eta=0, lam=1e-4).with_slack > demo.values["m"] / 2
    plane, _ = demo.setup(Figure())
    assert 3 < np.abs(demo.measure(gamma=0.8, m=500).X).max() < plane.get_xlim()[1] < 5


def test_the_caption_gives_a_norm_and_a_width_that_are_reciprocal(chapter):
    for lam in (1e-4, 1, 10):
        caption = chapter.demos["slacks"].frame(lam=lam).caption
        norm, width = map(float, re.findall(r"\d+\.\d+", caption))
        assert norm * width == approx(1, abs=0.01)


def test_the_exam_problem_and_its_picture(chapter):
    demo = chapter.demos["corner"]
    for lam in demo.controls["lam"].values:
        assert demo.measure(lam=lam).w == approx(min(1 / (3 * lam), 1 / 2), abs=1e-6)
    slacks = losses.hinge(np.outer([1 / 3, 1 / 2, 1, 2], [2, 1, -1]))
    assert slacks[0] == approx([1 / 3, 2 / 3, 4 / 3])
    assert slacks.mean(axis=1) == approx([7 / 9, 2 / 3, 2 / 3, 1])


def test_the_sacrifice_worked_by_hand():
    assert svm.soft_svm([[1, 0], [0.01, 0.01]], [1, -1], 0.01).w == approx([1, -0.25])


def test_the_cost_is_scikit_learns(chapter):
    X, y, lam = (chapter.namespace[name] for name in ("X_noisy", "y_noisy", "lam"))
    theirs = SVC(kernel="linear", C=1 / (2 * lam * len(y)), tol=1e-6).fit(X, y).coef_[0]
    assert svm.soft_svm(X, y, lam, intercept=True).w == approx(theirs, abs=1e-3)


def test_the_true_error_is_the_label_noise(chapter):
    assert chapter.namespace["noisy"].risk(chapter.namespace["fit"].w) == approx(0.05)


def test_the_objective_grows_at_least_quadratically_away_from_its_minimiser():
    rng, (X, y) = np.random.default_rng(0), Slab(3, 0.1, 0.2).sample(20, 0)
    for lam in (0.001, 0.1, 10):
        fit, steps = svm.soft_svm(X, y, lam), rng.normal(size=(200, 3))
        W = fit.w + steps
        values = losses.hinge(y * (W @ X.T)).mean(axis=1) + lam * (W**2).sum(axis=1)
        assert (values >= fit.objective + lam / 2 * (steps**2).sum(axis=1)).all()
        assert fit.w_norm**2 <= 1 / lam


def test_on_noisy_data_small_lams_share_one_solution_which_minimises_the_loss(chapter):
    for seed in range(4):
        X, y = Slab(3, 0.1, 0.3).sample(20, seed)
        small, smaller = svm.path(X, y, [1e-5, 1e-6])
        assert small.w == approx(smaller.w, abs=1e-4)
        _, least = chapter.namespace["hinge_erm"](X, y, B=100)
        assert losses.hinge(y * (X @ small.w)).mean() == approx(least, abs=1e-5)


def test_points_ten_times_as_long_need_a_hundred_times_the_lam():
    X, y = Slab(2, 0.3, 0.1).sample(60, 0)
    assert 10 * svm.soft_svm(10 * X, y, 1).w == approx(svm.soft_svm(X, y, 0.01).w, abs=1e-5)
