import numpy as np
import pytest

from lecturelib import angles, losses
from lecturelib.distributions import Gaussian, Slab


def test_stairs_give_the_training_error_at_any_angle():
    X, y = Slab(2, 0.1, 0.2).sample(30, 0)
    edges, errors = angles.stairs(X, y)
    degrees = np.random.default_rng(0).uniform(-180, 180, 200)
    direct = [losses.error_rate(X @ w, y) for w in angles.unit(degrees)]
    assert errors[np.searchsorted(edges, degrees) - 1] == pytest.approx(direct)
    with pytest.raises(ValueError, match="3 columns, but 2"):
        angles.stairs(*Slab(3, 0.1).sample(5, 0))


def test_true_errors_are_the_risks_of_unit_vectors():
    degrees, errors = angles.true_errors(Gaussian(2, 1))
    assert errors == pytest.approx([Gaussian(2, 1).risk(w) for w in angles.unit(degrees)])
