"""What chapter 1 tells the reader to expect, at its demos' own settings."""

import re
from itertools import product
from math import comb

import numpy as np
import pytest

from lecturelib import angles as by_angle
from lecturelib import bounds, losses, svm
from lecturelib.distributions import Slab
from tools import chapters

CHAPTER = "01_motivation"
DELTA = 0.05
STAIRS = Slab(2, 0.1, 0.2)


def printed(chapter, cell):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", chapter.printed[cell])]


def all_signs(m):
    return np.array(list(product([-1.0, 1.0], repeat=m)))


def rad(values):
    """The exact complexity of a class that has a row for each function."""
    m = np.shape(values)[1]
    return (all_signs(m) @ np.transpose(values) / m).max(axis=1).mean()


def test_the_cases_worked_by_hand():
    X, y = np.array([[1, 0], [0, 1], [1, 1]]), np.array([1, -1, -1])
    assert (y * (X @ [2, -1])).tolist() == [2, 1, -1]
    assert np.sqrt(np.log(np.array([1, 10_000]) / DELTA) / 200).round(2).tolist() == [0.12, 0.25]
    constants = np.array([[1, 1], [-1, -1]])
    classes = constants, all_signs(2), 3 * constants, np.maximum(0, constants), constants[:1]
    assert [rad(values) for values in classes] == [0.5, 1, 1.5, 0.25, 0]
    assert round(np.mean([max(dice) for dice in product(range(1, 7), repeat=2)]), 2) == 4.47
    for points, complexity in ((np.eye(2), 0.5**0.5), (np.array([[1, 0], [1, 0]]), 0.5)):
        assert np.linalg.norm(all_signs(2) @ points / 2, axis=1).mean() == pytest.approx(complexity)


def test_erm_lands_where_the_sample_was_lucky(chapter):
    demo = chapter.demos["staircase"]
    best = demo.measure(angle=0)
    assert best.wrong.mean() == best.training_errors.min() == 0.1
    assert best.true_error == pytest.approx(0.2)
    # No classifier beats the noise, so a training error under 0.2 flatters.
    least = [demo.measure(angle=0, seed=seed).training_errors.min() for seed in range(100)]
    assert np.mean(least) < 0.19


def test_the_complexity_of_lines_levels_off_and_falls_with_m(chapter):
    demo = chapter.demos["best-fit"]
    by_size = {N: demo.measure(N=N).rademacher for N in demo.controls["N"].values}
    assert by_size[1] == pytest.approx(0, abs=1e-12)
    assert by_size[8] < by_size[32] and 0.5 < by_size[32] <= by_size[128] < 0.56
    assert demo.measure(m=2).rademacher == 1
    assert demo.measure(m=200).rademacher == pytest.approx(0.1, abs=0.015)
    found = demo.measure(N=128)
    labellings = np.unique(np.sign(found.W @ found.X.T), axis=0)
    assert len(labellings) <= 20 and found.rademacher == pytest.approx(rad(labellings), abs=0.02)
    assert found.best[0] == pytest.approx(1 - 2 * found.missed.mean())


def test_one_more_dimension_absorbs_the_intercept():
    X, y = Slab(2, 0.3).sample(30, 0)
    X = X + [5, 0]
    with pytest.raises(svm.NotSeparableError):
        svm.hard_svm(X, y)
    lifted = np.column_stack([np.ones(30), X])
    b, *w = svm.hard_svm(lifted, y).w
    assert (y * (X @ w + b) > 0).all()


def test_the_training_error_of_a_fixed_w_closes_in(chapter):
    true, *_, training = printed(chapter, "risk-run")
    assert training == pytest.approx(true, abs=0.01)


def test_choosing_afterwards_breaks_hoeffding_and_not_the_union_or_rademacher_bound(chapter):
    coins, m, rng = Slab(10, 0.1, 0.5), 100, np.random.default_rng(0)
    W, signs = rng.normal(size=(500, 10)), rng.choice([-1, 1], (m, 50))
    assert coins.risk(W[0]) == pytest.approx(0.5)
    samples = (coins.sample(m, seed) for seed in range(100))
    tables = np.array([losses.zero_one(y * (W @ X.T)) for X, y in samples])
    gaps, mean_rad = 0.5 - tables.mean(axis=2), (tables @ signs / m).max(axis=1).mean()
    hoeffding, union = np.sqrt(np.log(np.array([1, len(W)]) / DELTA) / (2 * m))
    assert max(union, 2 * mean_rad + hoeffding) < 0.5
    assert (gaps[:, 0] > hoeffding).mean() <= DELTA
    assert (gaps.max(axis=1) > hoeffding).mean() > 0.5
    assert (gaps.max(axis=1) > union).mean() <= DELTA
    assert gaps.max(axis=1).mean() <= 2 * mean_rad  # symmetrisation
    assert (gaps.max(axis=1) > 2 * mean_rad + hoeffding).mean() <= DELTA

    one_fixed, *_, gap, allowed = printed(chapter, "union-run")
    assert one_fixed < gap < allowed < sum(printed(chapter, "theorem-run")[1:])


def test_any_ball_shatters_d_points_and_no_more():
    for d in (1, 2, 4):
        assert (np.sign(1e-6 * all_signs(d) @ np.eye(d)) == all_signs(d)).all()
        X = np.random.default_rng(d).normal(size=(d + 1, d))
        with pytest.raises(svm.NotSeparableError):
            svm.hard_svm(X, np.sign(np.linalg.svd(X.T)[2][-1]))


def test_sauer_and_massart_lead_to_the_vc_term():
    for m in (3, 6, 10):
        X, y = Slab(2, 0.1, 0.2).sample(m, 0)
        W = by_angle.unit(np.arange(0, 360, 0.1))
        patterns = np.unique(losses.zero_one(y * (np.vstack([W, [0, 0]]) @ X.T)), axis=0)
        assert len(patterns) <= sum(comb(m, k) for k in range(3)) <= (np.e * m / 2) ** 2
        V = bounds.vc(train_loss=0, m=m, d=2, delta=DELTA).terms["complexity"]
        assert 2 * rad(patterns) <= np.sqrt(2 * np.log(len(patterns)) / m) <= V


def test_both_vc_bounds_hold_over_fresh_samples():
    """On pure noise the gap is at its largest, and without V the first bound fails."""
    m, delta = 100, 0.2
    bound = bounds.vc(train_loss=0, m=m, d=2, delta=delta)
    coins = Slab(2, 0.1, 0.5)
    gaps = np.array([0.5 - by_angle.stairs(*coins.sample(m, s))[1].min() for s in range(100)])
    assert (gaps > float(bound)).mean() <= delta < (gaps > bound.terms["confidence"]).mean()

    # The control for ERM is another learner: the one with the most training mistakes.
    m, excess = 400, []
    for seed in range(30):
        edges, training = by_angle.stairs(*STAIRS.sample(m, seed))
        true = np.interp((edges[:-1] + edges[1:]) / 2, *by_angle.true_errors(STAIRS))
        excess.append(true[[training.argmin(), training.argmax()]] - STAIRS.eta)
    erm, worst = (np.array(excess) > float(bounds.vc_excess(m=m, d=2, delta=delta))).mean(axis=0)
    assert erm <= delta < worst


def test_the_vc_term_is_the_librarys_and_falls_below_1_at_5_36_d(chapter):
    def term(m, d):
        return bounds.vc(train_loss=0, m=m, d=d, delta=DELTA).terms["complexity"]

    assert chapter.namespace["V"] == pytest.approx(term(500, 10))
    assert term(536, 100) < 1 < term(535, 100)


def test_copied_points_break_both_vc_bounds(chapter):
    v = chapter.namespace
    for_erm = v["noisy"].eta + float(bounds.vc_excess(m=20_000, d=10, delta=DELTA))
    for promise in (v["promise"], for_erm):
        assert (v["errors"] > promise).mean() > 10 * DELTA
    X, y = v["noisy"].sample(10, 0)
    assert svm.hard_svm(X.repeat(20, axis=0), y.repeat(20)).w == pytest.approx(svm.hard_svm(X, y).w)


@pytest.mark.parametrize("seed", range(7))
def test_the_vc_bound_leaves_and_the_error_stays(chapter, seed):
    found = chapter.demos["dimension"].measure(seed=seed)
    assert max(found.true_error.values()) < 0.06 and found.true_error[1000] < 0.005
    assert min(found.margin.values()) >= 0.06
    assert 1 / found.margin[1000] == pytest.approx(4, abs=0.5)
    assert float(found.vc[10]) < 1 < float(found.vc[20]) and float(found.vc[1000]) == np.inf


def test_m_delays_the_vc_bound_and_gamma_does_not_touch_it(chapter):
    demo = chapter.demos["dimension"]
    opening, closed, more = demo.measure(), demo.measure(gamma=0), demo.measure(m=300)
    assert closed.vc == opening.vc
    assert float(more.vc[50]) < float(opening.vc[50]) and float(more.vc[300]) > 1.4


def test_the_fitted_w_is_short_even_with_no_empty_slab(chapter):
    closed = chapter.demos["dimension"].measure(gamma=0)
    assert round(closed.margin[50], 2) == 0.18 and closed.true_error[50] < 0.05


def test_the_same_gamma_can_force_a_large_error():
    d, m, rng = 277, 100, np.random.default_rng(0)
    assert 1 / np.sqrt(d + 1) < 0.06 < 1 / np.sqrt(d)
    unseen = np.mean([1 - len(set(rng.integers(d, size=m))) / d for _ in range(200)])
    assert unseen == pytest.approx(0.70, abs=0.01)
    seen, labels = rng.integers(d, size=m), rng.choice([-1, 1], d)
    assert svm.hard_svm(np.eye(d)[seen], labels[seen]).w_norm == pytest.approx(9, abs=0.5)


def test_the_projection_keeps_every_score(chapter):
    found = chapter.demos["dimension"].measure()
    for d, (shown, y) in found.views.items():
        assert (y * shown[:, 1]).min() == pytest.approx(found.margin[d])
    for d in (2, 1000):
        found = chapter.demos["signs"].measure(d=d)
        assert np.mean(found.signs * found.X[:, 0]) == pytest.approx(found.agreement)


def shares_of_the_line(demo, d):
    return np.array([value * np.sqrt(m) for m, value in demo.measure(d=d).complexity.items()])


def test_the_complexity_of_a_ball_creeps_up_to_the_line_and_stays_under(chapter):
    demo = chapter.demos["signs"]
    shares = {d: shares_of_the_line(demo, d) for d in demo.controls["d"].values}
    assert max(share.max() for share in shares.values()) < 1
    assert shares[2].max() < 0.8 and shares[1000].min() > 0.9


def test_the_dimension_can_hide_in_c():
    demo = chapters.changed(CHAPTER)
    assert shares_of_the_line(demo, 25) == pytest.approx(5, rel=0.1)
    assert np.abs(demo.measure(d=25).X).max() < 4


def test_in_many_dimensions_the_best_w_sorts_random_signs_better(chapter):
    def right(d, seed):
        found = chapter.demos["signs"].measure(d=d, seed=seed)
        return np.mean(found.signs * found.X[:, 0] > 0)

    gains = [right(1000, seed) - right(2, seed) for seed in range(20)]
    assert right(1000, 0) == 0.75 and gains[0] > 0 and np.mean(gains) > 0.1


def test_the_complexity_scales_as_b_over_root_m_and_one_draw_can_exceed_it(chapter):
    demo = chapter.demos["signs"]
    assert any(demo.measure(seed=seed).agreement > 1 / np.sqrt(20) for seed in range(20))
    complexity = demo.measure().complexity
    assert demo.measure(B=2).complexity[20] == pytest.approx(2 * complexity[20])
    assert complexity[80] == pytest.approx(complexity[20] / 2, rel=0.15)


def test_the_mean_length_cannot_replace_c(chapter):
    estimate, with_c, with_mean = printed(chapter, "mean-run")
    assert 5 * with_mean < estimate < with_c


def test_talagrand_holds_for_a_lipschitz_loss_and_not_for_the_zero_one_loss(chapter):
    m, B = 8, 0.01
    signs = all_signs(m)
    scores = B * signs / np.sqrt(m)  # on the coordinate vectors

    assert rad(losses.ramp(scores)) <= rad(scores) == pytest.approx(B / np.sqrt(m))
    assert rad(losses.zero_one(scores)) == pytest.approx(0.5)
    assert printed(chapter, "not-lipschitz-run")[-2:] == pytest.approx([0.001, 0.5], rel=0.05)


def test_the_staircase_is_exact_has_false_valleys_and_nears_the_true_error(chapter):
    slab, distances = STAIRS, []
    angles, true = by_angle.true_errors(slab)
    for m in (chapter.demos["staircase"].values["m"], 200):
        found = chapter.demos["staircase"].measure(m=m)
        X, y, edges, errors = found.X, found.y, found.edges, found.training_errors
        direct = losses.zero_one(y * (by_angle.unit(angles) @ X.T)).mean(axis=1)
        assert errors[np.searchsorted(edges[1:-1], angles)] == pytest.approx(direct)
        assert len(errors) == 2 * m + 1  # The first step and the last are one.
        valleys = (errors[1:-1] < errors[:-2]) & (errors[1:-1] < errors[2:])
        assert (errors[1:-1][valleys] > errors.min()).any()
        opposite = losses.zero_one(-y * (by_angle.unit(angles) @ X.T)).mean(axis=1)
        assert opposite == pytest.approx(1 - direct)  # so −w has the opposite gap
        distances.append(np.abs(direct - true).max())
    assert distances[1] < distances[0] / 2


@pytest.mark.parametrize("seed", range(5))
def test_mending_a_short_w_point_by_point_gives_a_length_of_about_4(seed):
    X, y = Slab(1000, 0.06).sample(100, seed)
    shortfall = losses.hinge(3 * y * X[:, 0])
    w = np.r_[3, (y * shortfall) @ X[:, 1:]]
    assert np.linalg.norm(w) == pytest.approx(4, abs=0.5)
    assert np.abs(y * (X @ w) - (3 * y * X[:, 0] + shortfall)).mean() < 0.1
    whole_points = 3 * np.eye(1000)[0] + (y * shortfall) @ X
    assert whole_points[0] > 4, "with their first coordinates, the additions all push one way"
