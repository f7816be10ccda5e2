"""Choose the data: a file, an upload, arrays, or the bundled breast cancer data."""

import inspect
from os import PathLike
from pathlib import Path
from typing import Any

from lecturelib import _checks, datasets
from lecturelib.datasets.panel import uploaded
from lecturelib.datasets.sample import Sample, from_arrays, from_file


def dataset(
    source: Any = None, *, groups: Any = None, repeats: str | None = None, **options: Any
) -> Sample:
    """The data for chapters 11 and 13, in the order of `validation.shuffle`.

    dataset()                  the uploaded file, or the breast cancer data if there is none
    dataset(path, label=...)   a file, with any arguments of `lecturelib.datasets.load`
    dataset((X, y))            arrays, with labels of ±1, and perhaps `features` by position

    `repeats` says whether repeated rows are "copies" or "draws". With `groups`, a name for each
    row, one random row of each group is kept. An identifier that repeats in a file gives
    groups too, unless groups=False. There must be at least 10 rows. Of more than
    5,000, a random 5,000 are kept; with more than 100 features, 1,000.
    """
    try:
        return _chosen(source, options, groups=groups, repeats=repeats)
    except (ValueError, OSError) as error:
        _checks.briefly(error, f"{type(error).__name__}: {error}")
        raise


def _chosen(source: Any, options: dict[str, Any], **rule: Any) -> Sample:
    known = [*list(inspect.signature(datasets.load).parameters)[1:], *rule]
    is_path = isinstance(source, str | PathLike)
    is_file = is_path or hasattr(source, "read")
    for name in options:
        if name not in known:
            raise ValueError(f"dataset has no argument {name}=. It takes {', '.join(known)}.")
        if not is_file and not (name == "features" and isinstance(source, tuple | list)):
            raise ValueError(
                f"{name}= goes with the path of a file. For an upload, type it in the box under "
                "the upload button."
            )

    if panel := uploaded():
        if source is None:
            return panel.take(**rule)
        panel.set_aside()
        print(f"The upload {panel.name!r} is NOT used: call dataset() with no arguments.")
    if is_file:
        name = Path(source).name if is_path else "your file"
        return from_file(datasets.load(source, **options), name, **rule)
    if isinstance(source, datasets.Dataset):
        return from_file(source, "your file", **rule)
    if source is None:
        from sklearn.datasets import load_breast_cancer

        X, benign = load_breast_cancer(return_X_y=True)
        return from_arrays(X, 1 - 2 * benign, "breast cancer", ("benign", "malignant"), **rule)
    if not isinstance(source, tuple | list) or len(source) != 2:
        raise ValueError(
            f"source must be a path or a pair, as in dataset((X, y)), not {type(source).__name__}"
        )
    X, y = source
    return from_arrays(X, y, "your arrays", ("negative", "positive"), **options, **rule)
