"""What chapter 2 tells the reader to expect, at its demos' own settings."""

import cvxpy as cp
import numpy as np
import pytest

from lecturelib import angles, bounds, losses
from lecturelib.distributions import Slab
from tools import chapters

CHAPTER = "02_surrogate_losses"


def test_the_three_losses_are_lipschitz_and_dominate_once_scaled():
    t = np.arange(-500, 501) / 100
    for loss, scale in ((losses.ramp, 1), (losses.hinge, 1), (losses.logistic, np.log(2))):
        assert (np.abs(np.diff(loss(t))) <= np.diff(t) + 1e-12).all()
        assert (loss(t) / scale >= losses.zero_one(t)).all()
    assert losses.logistic(-t) - losses.logistic(t) == pytest.approx(t)  # so the range is BR


def test_the_gap_closes_last_at_zero_when_c_is_one_over_ln_2(chapter):
    demo = chapter.demos["losses"]
    scales = demo.controls["c"].values
    for c in scales:
        found = demo.measure(c=c)
        assert (len(found.low_margins) == 0) == (c >= 1 / np.log(2))
        if c < 1 / np.log(2):
            assert found.low_losses[0] == pytest.approx(1) and found.low_margins[-1] == 0
    assert min(c for c in scales if c >= 1 / np.log(2)) == 1.443
    assert "nowhere below" in demo.frame(c=2).caption


@pytest.mark.parametrize("name", ["ramp", "logistic"])
def test_the_surrogate_and_logistic_bounds_hold_over_fresh_samples(name):
    """On coin flips a fitted w flatters itself, and only the complexity term covers that."""
    coins, m, B, loss = Slab(300, 0.05, 0.5), 100, 3, getattr(losses, name)
    for seed in range(20):
        X, y = coins.sample(m, seed)
        w = B * (y @ X) / np.linalg.norm(y @ X)
        given = {"train_loss": loss(y * (X @ w)).mean(), "m": m, "delta": 0.9}
        if name == "ramp":
            bound = bounds.surrogate(lipschitz=1, rademacher=B / m**0.5, loss_range=1, **given)
        else:
            bound = bounds.logistic(B=B, R=1, **given)
        risk = coins.risk(w, loss=loss) / loss(0)
        assert coins.risk(w) <= risk <= float(bound)
        assert risk > float(bound) - bound.terms["complexity"]


def test_the_logistic_bound_is_loose_below_1_and_blind_to_d(chapter):
    v, plane = chapter.namespace, Slab(2, 0.5, 0.05)
    assert 5 * v["slab"].risk(v["w"]) < v["bound"] < 1 and v["slab"].d == 50
    assert v["bound"] == pytest.approx(float(v["direct"]))
    _, loss = v["logistic_regression"](*plane.sample(v["m"], 0), v["B"])
    assert loss == pytest.approx(v["logistic_loss"], abs=0.01)


def test_the_detour_through_the_ramp_is_open_to_both_losses_and_is_better(chapter):
    t, v = np.arange(-500, 501) / 100, chapter.namespace
    for larger in (losses.hinge(t), losses.logistic(t) / np.log(2)):
        assert (larger >= losses.ramp(t) - 1e-12).all()
    assert (losses.logistic(t) < losses.ramp(t)).any()
    direct, detour = v["direct"].terms, v["detour"].terms
    assert detour["loss"] == pytest.approx(direct["loss"]) and direct["loss"] > v["bound"] / 2
    assert all(detour[term] < direct[term] for term in ("complexity", "confidence"))


def test_the_exam_problem():
    t = np.linspace(-2, 2, 4001)
    for loss, sigma, top, answer in (
        ((1 - t) ** 2, 6, 9, 0.43),
        (np.minimum(1, (1 - t) ** 2), 2, 1, 0.19),
    ):
        assert (loss >= losses.zero_one(t)).all() and np.ptp(loss) == pytest.approx(top)
        assert np.abs(np.diff(loss) / np.diff(t)).max() == pytest.approx(sigma, abs=0.01)
        given = {"train_loss": 0.1, "rademacher": 0.02, "m": 10_000, "delta": np.exp(-2)}
        bound = bounds.surrogate(lipschitz=sigma, loss_range=top, **given)
        assert float(bound) == pytest.approx(answer)


def terms(stack):
    return np.array([list(bound.terms.values()) for bound in stack]).T


def test_both_bounds_are_u_shaped_and_the_ramp_is_tighter(chapter):
    demo = chapter.demos["bounds"]
    found, large = demo.measure(), demo.measure(m=20_000)
    logistic, ramp = terms(found.logistic), terms(found.ramp)
    for stack in (logistic, ramp):
        assert 0 < stack.sum(axis=0).argmin() < stack.shape[1] - 1 and stack[0, 0] > 0.9
    assert found.true_error < ramp.sum(axis=0).min() < logistic.sum(axis=0).min() / 2
    assert ramp[0, -1] == pytest.approx(found.true_error, abs=0.01)
    assert logistic[0, -1] > 2 * logistic[0].min()
    assert (np.diff(terms(demo.measure(eta=0).logistic)[0]) < 0).all()

    for few, many in ((logistic, terms(large.logistic)), (ramp, terms(large.ramp))):
        assert (many[1:] < few[1:] / 3).all()
        assert many[0] == pytest.approx(few[0], rel=0.15)


def test_a_loss_that_does_not_dominate_breaks_the_bound(chapter):
    v, (angle, promise, error) = chapter.namespace, chapter.demos["break"].measure()
    assert v["noisy"].risk(v["w_best"], loss=v["mistakes_only"]) < promise
    assert promise == pytest.approx(0.02, abs=0.005)
    assert error == pytest.approx(0.27, abs=0.02)
    assert v["promises"].max() < v["noisy"].eta and abs(angle) > 30


def test_the_unscaled_logistic_bound_fails_for_a_bad_w(chapter):
    v = chapter.namespace
    assert v["its_loss"] == pytest.approx(np.log(2), abs=0.05)
    assert v["scaled"] * np.log(2) < 0.9 < v["slab"].risk(v["backwards"]) < v["scaled"]


def test_the_ramp_risk_of_three_points_has_a_local_minimum():
    t = np.outer([-2, -1, 0, 1], [1, 1, -1])
    assert losses.ramp(t).mean(axis=1) == pytest.approx([2 / 3, 2 / 3, 1, 1 / 3])


def test_an_outlier_swings_the_convex_losses_alone_at_every_norm_limit(chapter):
    demo = chapter.demos["outlier"]
    assert max(demo.measure().true_error.values()) < 0.01
    for B in demo.controls["B"].values:
        errors = list(demo.measure(distance=5.5, B=B).true_error.values())
        assert max(errors[:2]) < 0.01 and min(errors[2:]) > 0.2
    path = [demo.measure(distance=distance).w for distance in demo.controls["distance"].values]
    for name in ("0-1", "ramp"):
        assert np.ptp([w[name] for w in path], axis=0).max() < 0.05


def test_a_smooth_loss_with_a_ceiling_ignores_the_outlier():
    demo = chapters.changed(CHAPTER)
    for distance in demo.controls["distance"].values:
        assert demo.measure(distance=distance).true_error["sigmoid"] < 0.01
    assert demo.measure(distance=5.5).true_error["hinge"] > 0.2


@pytest.mark.parametrize(("distance", "B"), [(0.5, 3), (0.5, 10), (3, 2), (5.5, 3), (6, 0.5)])
def test_the_search_finds_each_minimum(chapter, distance, B):
    demo = chapter.demos["outlier"].set(distance=distance, B=B)
    X, y, found = demo.values["sample"].X, demo.values["sample"].y, demo.measure().w
    w = cp.Variable(2)
    t = cp.multiply(y, X @ w)
    circle = angles.unit(np.arange(0, 360, 0.5))
    grid = np.vstack([radius * circle for radius in np.linspace(0, B, 60)])
    for name, convex in (("hinge", cp.pos(1 - t)), ("logistic", cp.logistic(-t))):
        least = cp.Problem(cp.Minimize(cp.mean(convex)), [cp.norm(w) <= B]).solve()
        assert getattr(losses, name)(y * (X @ found[name])).mean() == pytest.approx(least, abs=1e-3)
    for name, loss in (("0-1", losses.zero_one), ("ramp", losses.ramp)):
        assert loss(y * (X @ found[name])).mean() <= loss(y * (grid @ X.T)).mean(1).min() + 1e-3
