"""What chapter 11 tells the reader to expect, on its own data and on theirs."""

import contextlib
import io
import re
import warnings

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.svm import SVC

from lecturelib import bounds, losses, svm
from lecturelib.demos import real_data as demos
from lecturelib.demos.real_data._cross_validation import CLOUDS, LAMS, mixing
from lecturelib.distributions import Slab
from lecturelib.validation import certify
from tools import chapters

CHAPTER = "11_real_data"
CELLS = {cell.id: cell.source for cell in chapters.read(CHAPTER).cells}


def rerun(chapter, ids, **changes):
    """What some cells print when variables are changed. Any warning is an error."""
    namespace = chapter.namespace | changes
    with warnings.catch_warnings(action="error"), contextlib.redirect_stdout(io.StringIO()) as out:
        for id in ids:
            chapters.evaluate(CELLS[id], namespace)
    return out.getvalue()


def last_numbers(text):
    return [float(number) for number in re.findall(r"(\d\.\d+)$", text, re.MULTILINE)]


def test_breast_cancer_agrees_with_scikit_learn_at_every_lam(chapter):
    demo = chapter.demos["cancer"]
    for lam in demo.controls["lam"].values[::5]:
        found = demo.measure(lam=lam)
        assert np.linalg.norm(found.w - found.fit.w) < 0.005 * found.fit.w_norm
        assert abs(found.b - found.fit.b) < 0.01
    axes = demo.setup(Figure())
    train, held = (line.get_ydata() for line in axes[0].lines)
    assert train[0] < 0.01 < held[0] < min(held) + 0.02 and held[-1] > 0.3
    assert (demo.measure(lam=10).fit.predict(chapter.namespace["Z"]) == -1).mean() > 0.9
    assert chapter.printed["cancer-data"].endswith("True\n")


def test_one_common_factor_more_than_doubles_the_error(chapter):
    common, standardised = np.reshape(last_numbers(chapter.printed["scaling-run"]), (2, 3))
    assert (common > 2 * standardised).all()


def test_overfitting_and_its_cure(chapter):
    demo = chapter.demos["overfitting"]
    found, eta, lams = demo.measure(), demo.values["eta"], demo.controls["lam"].values
    assert found.train_error[0] == 0 and found.true_error[0] > 2 * eta
    assert found.copied[0] == found.flipped > 0
    for i in (lams.index(0.01), lams.index(1)):
        assert found.train_error[i] > eta / 2 and found.true_error[i] < eta + 0.02
    assert (found.y * found.scores[-1] < 1).all()  # So w is a multiple of the mean of y x.
    assert demo.measure(d=2).copied[0] == 0


def test_the_mixed_clouds_have_c_equal_to_1_and_the_stated_true_error():
    (Z, y), w = CLOUDS.sample(50_000, 0), np.r_[1, -0.8, np.full(48, 0.1)]
    X = Z @ mixing()
    assert np.mean(np.sum(X**2, axis=1)) == pytest.approx(1, abs=0.01)
    assert losses.error_rate(X @ w, y) == pytest.approx(CLOUDS.risk(mixing() @ w), abs=0.006)


def test_cross_validation_finds_the_bottom_of_the_u_and_the_bound_does_not(chapter):
    runs = [chapter.demos["folds"].measure(seed=seed) for seed in range(20)]
    true = np.array([run.true_error for run in runs])
    least, every = true.min(axis=1), np.arange(20)
    by_cv, by_bound = np.array([(run.by_cv, run.by_bound) for run in runs]).T
    assert min(np.median(true[:, 0] - least), np.median(true[:, -1] - least)) > 0.08
    assert np.mean(true[every, by_cv] - least < 0.04) >= 0.8
    assert np.median(true[every, by_bound] - least) > 0.1 and (by_bound > true.argmin(1)).all()
    assert np.ptp([run.cv_error.min() for run in runs]) > 0.1
    assert true[0, by_cv[0]] < least[0] + 0.02 and runs[0].train_error.argmin() == 0


def test_more_points_remove_the_left_arm_only(chapter):
    found = chapter.demos["folds"].measure(m=500)
    true = found.true_error
    assert true[0] < true.min() + 0.02 and min(true[-1], true[found.by_bound]) > true.min() + 0.15
    assert np.abs(found.cv_error - true).max() < 0.05


def test_cross_validation_estimates_the_error_of_a_fit_to_fewer_points(chapter):
    demo, bottom = chapter.demos["folds"], LAMS.index(0.005)
    runs = [demo.measure(folds=2, seed=seed) for seed in range(30)]
    halves = [demo.measure(m=50, folds=2, seed=seed).true_error for seed in range(30, 60)]
    gaps = np.subtract([run.cv_error for run in runs], halves)
    assert (np.abs(gaps.mean(axis=0)) < 3.5 * stats.sem(gaps)).all()
    assert np.mean([run.cv_error[bottom] > run.true_error[bottom] for run in runs]) > 0.7


def test_the_best_cost_is_inside_the_range(chapter):
    assert 0.001 < chapter.namespace["search"].best_params_["svc__C"] < 10


def test_the_grid_has_a_broad_valley_between_overfitting_and_underfitting(chapter):
    v, errors = chapter.namespace, chapter.namespace["cv_errors"]
    assert np.sum(chapter.demos["grid"].measure() < 0.1) >= 8
    assert errors[100, 0.5] > 0.2 and errors[1, 16] > 0.5 and errors[100, 16] < 0.1
    X, y = v["pixels"][v["some"]] / 16, v["digit"][v["some"]]
    narrow, wide = SVC(C=100, gamma=2).fit(X, y), SVC(C=1, gamma=1 / 512).fit(X, y)
    assert narrow.score(X, y) == 1 and wide.score(X, y) < 0.8 and len(wide.intercept_) == 45


def test_each_mistake_flatters_noise_and_its_remedy_does_not(chapter):
    cells, found = ("select-break-run", "holdout-break-run", "copies-break-run"), []
    for seed in range(1, 5):
        rng = np.random.default_rng(seed)
        noise, coins = rng.normal(size=(100, 2000)), rng.choice([-1, 1], size=100)
        found.append(last_numbers(rerun(chapter, cells, noise=noise, coins=coins)))
    shown = last_numbers("".join(chapter.printed[id] for id in cells))
    for leaked, inside, mean, least, by_row, by_group in (shown, np.mean(found, axis=0)):
        assert leaked < 0.3 and least < 0.4 and by_row < 0.02
        assert [inside, mean, by_group] == pytest.approx([0.5] * 3, abs=0.1)


def test_which_true_errors_are_ruled_out(chapter):
    demo = chapter.demos["surprise"]
    assert demo.measure(p=0.11).tail < 0.05 < demo.measure(p=0.1).tail < 0.06
    assert 0.1 < float(demo.measure().bound) < 0.11
    assert float(demo.measure(k=0).bound) == pytest.approx(0.03, abs=1e-3)


def test_holdout_holds_with_little_slack_unless_the_best_is_kept(chapter):
    counts = np.arange(51)
    alone, shared = (
        np.array([float(bounds.holdout(errors=k, n=50, delta=delta)) for k in counts])
        for delta in (0.05, 0.0005)
    )

    def failure(limit, p):
        return stats.binom.pmf(counts, 50, p)[limit < p].sum()

    assert 0.045 < max(failure(alone, p) for p in np.linspace(0, 1, 201)) <= 0.05
    assert (1 - failure(alone, 0.5)) ** 100 < 0.05 and 100 * failure(shared, 0.5) <= 0.05
    assert alone[chapter.namespace["k"]] < 0.5 < shared[chapter.namespace["k"]]


def test_the_holdout_bound_is_below_hoeffdings():
    for k, n in ((0, 50), (3, 50), (40, 100)):
        bound = float(bounds.holdout(errors=k, n=n, delta=0.05))
        assert bound <= (k / n + np.sqrt(np.log(20) / (2 * n)) if k else np.log(20) / n)
    assert [np.sqrt(np.log(400) / 1000), np.log(400) / 500] == pytest.approx(
        [0.077, 0.012], abs=5e-4
    )


def test_one_feature_of_the_wines_drowns_the_others():
    X, y = load_wine(return_X_y=True)
    assert X.shape == (178, 13) and X[:, -1].std() > 20 * X[:, :-1].std(axis=0).max()
    assert float(certify(SVC(), X, y).bound) == pytest.approx(0.43, abs=0.005)


def test_the_norm_bound_covers_a_free_intercept():
    slab, m = Slab(2, 0.5, 0.05), 2000
    X, y = slab.sample(m, 0)
    fit = svm.soft_svm(X, y, 0.05, intercept=True)
    loss, norm = losses.ramp(y * fit.decision_function(X)).mean(), np.hypot(fit.w_norm, fit.b)
    bound = bounds.any_norm(train_loss=loss, w_norm=norm, C=2**0.5, r=1, m=m, delta=0.05)
    assert slab.risk(fit.w, fit.b) < float(bound) < 0.5


X, Y = Slab(3, 0.4).sample(60, 0)
AWKWARD = {  # The data, and whether there is enough in them to beat a coin.
    "tiny": ((X[:10], Y[:10]), False),
    "one feature": ((X[:, :1], Y), True),
    "sorted": ((X[Y.argsort()], np.sort(Y)), True),
    "constant columns": ((np.column_stack([X, np.zeros(60), np.full(60, 0.1)]), Y), True),
    "all zero": ((0 * X, Y), False),
    "extreme units": ((X * [1e90, 1e-200, 1], Y), True),
    "wide noise": ((np.random.default_rng(0).normal(size=(60, 400)), Y), False),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_a_readers_awkward_data_get_a_guarantee(chapter, kind):
    source, learnable = AWKWARD[kind]
    printed = rerun(chapter, ["yours"], data=demos.dataset(source, repeats="draws"))
    bound = float(re.search(r"at most (\d\.\d+)", printed)[1])
    assert printed.startswith("your arrays") and (bound < 0.3) == learnable
