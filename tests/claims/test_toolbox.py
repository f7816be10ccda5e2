"""What the toolbox claims. Small cases are exact: they go through every outcome."""

import itertools
from math import comb

import numpy as np
import pytest
from scipy import special, stats

from lecturelib import losses

CHAPTER = "toolbox"


def signs(m):
    return np.array(list(itertools.product([1, -1], repeat=m)))


def complexity(vectors):
    m = vectors.shape[1]
    return (signs(m) @ vectors.T).max(axis=1).mean() / m


def variables(count=200):
    """Values in [0, 1], and their chances."""
    rng = np.random.default_rng(0)
    return [(rng.beta(0.3, 0.3, 4), rng.dirichlet(np.ones(4))) for _ in range(count)]


def kl(q, p):
    return special.rel_entr(q, p) + special.rel_entr(1 - q, 1 - p)


def test_markov_needs_a_variable_that_is_never_negative():
    assert all(p[z >= 0.6].sum() <= p @ z / 0.6 for z, p in variables())
    assert any(p[z - 0.4 >= 0.2].sum() > p @ (z - 0.4) / 0.2 > 0 for z, p in variables())


def test_jensen_needs_convexity():
    def gaps(phi):
        return [p @ phi(z) - phi(p @ z) for z, p in variables()]

    for phi in (np.square, np.exp, lambda z: -np.log(z), lambda z: losses.hinge(2 * z)):
        assert min(gaps(phi)) >= -1e-12
    assert min(gaps(lambda z: losses.ramp(4 * z - 2))) < -0.1


def test_averaging_lowers_the_divergence():
    rng = np.random.default_rng(0)
    for _ in range(300):
        (q, p), chances = rng.integers(5, size=(2, 3)) / 4, np.array([0.5, 0.25, 0.25])
        assert kl(chances @ q, chances @ p) <= chances @ kl(q, p) + 1e-12
    assert kl(np.array([0.2, 0.6]), 0.4).round(3).tolist() == [0.092, 0.081]


def test_the_figures_show_the_cases_by_hand(chapter):
    (step, line), tangent = (chapter.demos[id].measure() for id in ("line-above", "line-below"))
    assert (step <= line).all() and [step.mean(), line.mean()] == pytest.approx([1 / 3, 0.7])
    assert tangent == pytest.approx(12.25 + 7 * (np.linspace(0, 7, len(tangent)) - 3.5), abs=1e-6)
    assert f"{91 / 6:.2f}" in chapter.demos["line-below"].frame().caption


def test_hoeffdings_lemma_holds_with_8_and_not_with_9():
    s = np.r_[-20:0:0.25, 0.25:20:0.25]
    shares = [np.log(np.exp(np.outer(s, z - p @ z)) @ p) / s**2 for z, p in variables()]
    assert 1 / 9 < np.max(shares) <= 1 / 8


def test_the_ten_tosses():
    assert round(stats.binom.sf(8, 10, 0.5), 3) == 0.011 and round(5**10 / 9**9, 3) == 0.025


def test_hoeffding_needs_independence(chapter):
    demo = chapter.demos["tail"]
    for m, p in itertools.product(demo.controls["m"].values, demo.controls["p"].values):
        honest, copied = demo.measure(m=m, p=p), demo.measure(m=m, p=p, copies=True)
        assert (honest.exact <= np.minimum(honest.hoeffding, honest.markov)).all()
        assert (copied.exact <= copied.markov + 1e-12).all()
    copied = demo.measure(copies=True)
    assert (copied.exact > 10 * copied.hoeffding)[150:].all()


def test_what_to_try_on_the_tail(chapter):
    demo = chapter.demos["tail"]
    assert demo.measure().exact[100] == pytest.approx(stats.binom.sf(59, 100, 0.5))
    assert demo.measure(p=0.05).exact[100] < demo.measure().exact[100] / 100
    few, many = demo.measure(m=50), demo.measure(m=200)
    assert many.hoeffding[:251] == pytest.approx(few.hoeffding[::2])
    assert (few.markov == many.markov).all()


def test_mcdiarmid_needs_the_largest_change_and_not_the_mean_one():
    """For functions of ten biased coins, at a δ large enough to matter."""
    m, delta = 10, 0.3
    heads = signs(m) > 0
    chances = np.where(heads, 0.1, 0.9).prod(axis=1)
    count, runs = heads.sum(axis=1), np.diff(heads, axis=1).sum(axis=1)

    def failures(phi):
        cube = phi.reshape((2,) * m)
        changes = np.array([abs(cube - np.flip(cube, i)).ravel() for i in range(m)])
        mean_change = (changes * np.where(heads.T, 0.9, 0.1) @ chances).max()
        limits = chances @ phi + np.array([changes.max(), mean_change]) * np.sqrt(
            m * np.log(1 / delta) / 2
        )
        return [chances[phi > limit].sum() for limit in limits]

    found = np.array([failures(1.0 * phi) for phi in (count, -count, runs, count > 0)])
    assert 0 < found[:, 0].max() <= delta < found[-1, 1]


def test_the_lottery_breaks_its_bound(chapter):
    assert chapter.namespace["bound"] < 1 and chapter.namespace["anyone_wins"] > 0.6


def test_what_to_try_on_the_forecasts(chapter):
    demo = chapter.demos["forecasts"]
    for m in demo.controls["m"].values:
        found = demo.measure(m=m)
        assert abs(np.diff(found.g)).max() <= 1
        assert (found.g[:, -1] < found.mean + found.deviation).all()
        assert abs(found.g[:, -1].mean() - found.mean) < 1
    opening, long = demo.measure(), demo.measure(m=200)
    assert long.deviation == pytest.approx(2 * opening.deviation)
    assert long.g[:, -1].std() < opening.g[:, -1].std() / 1.5


def test_massart_holds_and_fails_without_its_2():
    rng, shares = np.random.default_rng(0), []
    for m, N in itertools.product([1, 2, 5, 10], [2, 3, 16, 200]):
        for vectors in (rng.choice([-3, 3], (N, m)), rng.uniform(-3, 3, (N, m))):
            shares.append(complexity(vectors) / (3 * np.sqrt(2 * np.log(N) / m)))
    assert 1 / np.sqrt(2) < max(shares) <= 1


def test_what_to_try_on_the_luckiest(chapter):
    demo = chapter.demos["luckiest"]
    scattered, alike = demo.measure(), demo.measure(alike=True)
    assert (scattered.rademacher <= scattered.massart).all()
    assert 1 < scattered.rademacher[5] / scattered.rademacher[4] < 1.2
    assert scattered.rademacher[-1] == 1 and round(scattered.rademacher[4], 2) == 0.55
    assert alike.rademacher == pytest.approx(np.arange(11) / 10)


def test_every_set_of_labellings_of_three_points_shatters_as_many_sets():
    sets = [list(T) for k in range(4) for T in itertools.combinations(range(3), k)]
    for chosen in signs(8)[:-1] > 0:
        A = signs(3)[chosen]
        sizes = [len(T) for T in sets if len(set(map(tuple, A[:, T]))) == 2 ** len(T)]
        assert len(A) <= len(sizes) <= sum(comb(3, k) for k in range(max(sizes) + 1))


def test_sauers_tidy_form_needs_as_many_points_as_the_dimension():
    def holds(m, d):
        return sum(comb(m, k) for k in range(d + 1)) <= (np.e * m / d) ** d

    assert all(holds(m, d) for d in range(1, 20) for m in range(d, 60))
    assert not holds(3, 10) and not holds(5, 10)


def test_what_to_try_on_the_labellings(chapter):
    for m in range(2, 11):
        found = chapter.demos["labellings"].measure(m=m)
        assert len(found.rows) == 1 + m + comb(m, 2) <= found.sauer
        assert (found.sauer < 2**m) == (m >= 7)


def test_talagrand_needs_lipschitz_functions():
    rng, shares, steps = np.random.default_rng(0), [], []
    functions = [losses.ramp, losses.hinge, losses.logistic, np.abs, np.sin, np.negative]
    for _ in range(300):
        scores = rng.normal(scale=rng.choice([0.1, 2]), size=(rng.integers(2, 6), 3))
        images = np.column_stack([2 * rng.choice(functions)(column) for column in scores.T])
        shares.append(complexity(images) / (2 * complexity(scores)))
        steps.append(complexity(losses.zero_one(scores)) / complexity(scores))
    assert 0.99 < max(shares) <= 1 + 1e-9 and max(steps) > 2


def test_what_to_try_on_the_contraction(chapter):
    demo = chapter.demos["contraction"]
    for B in demo.controls["B"].values:
        ramp, hinge, fold, step = (
            demo.measure(B=B, phi=phi) for phi in demo.controls["phi"].values
        )
        assert max(ramp.after, fold.after) < ramp.before and hinge.after <= hinge.before + 1e-12
        assert B > 1 or hinge.after == pytest.approx(hinge.before)
        assert step.after == 0.5
    found = demo.measure()
    widths = np.ptp(found.scores @ [[1, 1], [1, -1]], axis=0) / np.sqrt(2)
    assert 2 * widths.sum() / (8 * np.sqrt(2)) == pytest.approx(found.before)
    assert demo.measure(B=0.25).before == pytest.approx(found.before / 4)
