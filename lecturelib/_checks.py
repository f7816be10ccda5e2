"""Argument checks. Each names the argument, what was found and what to do."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def briefly(error: Exception, text: str) -> Exception:
    """The error, for which IPython shows this text alone: its cause is in none of our frames."""
    vars(error)["_render_traceback_"] = lambda: [text]
    return error


def number(name: str, value: Any) -> float:
    """A finite real number."""
    try:
        if isinstance(value, str | bytes) or np.ndim(value) or np.iscomplexobj(value):
            raise TypeError
        result = float(value)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be one real number, not {value!r}") from None
    except OverflowError:
        raise ValueError(f"{name} must be finite, but it is beyond floating point") from None
    if not math.isfinite(result):
        raise ValueError(f"{name} must be finite, not {result}")
    return result


def positive(name: str, value: Any) -> float:
    if (result := number(name, value)) <= 0:
        raise ValueError(f"{name} must be positive, not {result:g}")
    return result


def between(name: str, value: Any, low: float, high: float = math.inf) -> float:
    """A number in the closed interval from low to high."""
    result = number(name, value)
    if not low <= result <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise ValueError(f"{name} must be {allowed}, not {result:g}")
    return result


def chance(name: str, value: Any) -> float:
    """A number strictly between 0 and 1."""
    if not 0 < (result := number(name, value)) < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {result:g}")
    return result


def count(name: str, value: Any, least: int = 1) -> int:
    """A whole number. 1e4 will do."""
    if not (result := between(name, value, least)).is_integer():
        raise ValueError(f"{name} must be a whole number, not {result:g}")
    return int(value)


def array(name: str, value: ArrayLike) -> Array:
    """An array of finite real numbers."""
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked values: drop or fill them")
    if hasattr(value, "toarray"):
        raise ValueError(f"{name} is a sparse matrix: pass {name}.toarray()")
    try:
        if np.iscomplexobj(value):
            raise TypeError("found complex numbers")
        result = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers in equal rows: {error}") from None
    if not np.isfinite(result).all():
        first = tuple(np.argwhere(~np.isfinite(np.atleast_1d(result)))[0])
        kind = "NaN" if np.isnan(np.atleast_1d(result)[first]) else "infinity"
        raise ValueError(f"{name} contains {kind}, first in row {first[0]}: drop or fill it")
    return result


def vector(name: str, value: ArrayLike, d: int) -> Array:
    if (found := array(name, value)).shape != (d,):
        raise ValueError(f"{name} must be a vector of d = {d} numbers, not of shape {found.shape}")
    return found


def column_names(value: Any) -> tuple[Any, ...]:
    """The names of a data frame's columns. An array has none."""
    return tuple(getattr(value, "columns", ()))


def points(name: str, value: ArrayLike, d: int | None = None, names: tuple[Any, ...] = ()) -> Array:
    """A matrix with one point a row, and d columns if d is given.

    A data frame's columns are put in the order of `names`, if those are given.
    """
    given = column_names(value)
    if names and given and given != names:
        if set(given) == set(names) and len(set(names)) == len(names) == len(given):
            return points(name, value)[:, [given.index(column) for column in names]]
        if tuple(range(len(names))) not in (names, given):  # pandas numbers unnamed columns
            raise ValueError(
                f"{name} has the columns {list(given)}, but {list(names)} are expected: "
                f"select those, or pass {name}.to_numpy() to match them by position"
            )
    X = array(name, value)
    if X.ndim and not len(X):
        raise ValueError(f"{name} has no rows: give at least one point")
    if X.ndim != 2:
        raise ValueError(
            f"{name} must have one row for each point, but its shape is {X.shape}: "
            "use reshape(-1, 1) for one feature, or reshape(1, -1) for one point"
        )
    if not X.shape[1]:
        raise ValueError(f"{name} has no columns: give at least one feature")
    if d is not None and X.shape[1] != d:
        raise ValueError(f"{name} has {X.shape[1]} columns, but {d} are expected")
    return X


def same_rows(**given: Any) -> None:
    """Refuse pandas objects whose indexes differ, as in same_rows(X=X, y=y, groups=groups).

    Either pairing could be wrong: by position if one was sorted, by index if one was renumbered.
    """
    indexes = {
        name: list(map(str, value.index))
        for name, value in given.items()
        if np.iterable(getattr(value, "index", None))  # A list's `index` is a method.
    }
    for first, other in pairwise(indexes):
        ours, theirs = indexes[first], indexes[other]
        if len(ours) == len(theirs) and ours != theirs:  # The caller reports unequal lengths.
            raise ValueError(
                f"{first} and {other} have different indexes, so their rows may not correspond: "
                f"pass {other}.loc[{first}.index] to match them by index, "
                f"or {other}.to_numpy() to match them by position"
            )


def sample(
    X: ArrayLike, y: ArrayLike, both_classes: bool = False, name: str = "X", d: int | None = None
) -> tuple[Array, Array]:
    """Points, with d columns if d is given, and a label of -1 or +1 for each."""
    same_rows(**{name: X, "y": y})
    X = points(name, X, d)
    labels = np.ravel(y) if hasattr(y, "columns") else y  # A data frame iterates over its names.
    if np.iterable(labels) and isinstance(next(iter(labels), None), str):
        raise ValueError("labels must be ±1, but y holds text: use np.where(y == name, 1, -1)")
    y = array("y", y)
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if y.ndim != 1:
        raise ValueError(f"y must have one label for each point, but its shape is {y.shape}")
    if len(X) != len(y):
        raise ValueError(f"{name} has {len(X)} rows, y has {len(y)}: give one label for each row")
    if (np.abs(y) != 1).any():
        found = np.unique(y)
        fix = "2 * y - 1" if set(found) <= {0, 1} else "np.where(y == one_class, 1, -1)"
        shown = ", ".join(f"{label:g}" for label in found[:5]) + (", …" if len(found) > 5 else "")
        raise ValueError(f"labels must be ±1: use {fix} (y holds {shown})")
    if both_classes and abs(y.sum()) == len(y):
        raise ValueError(
            f"y has only one class ({y[0]:+g}), so no intercept is best: "
            "add a point of the other class, or use intercept=False"
        )
    return X, y
