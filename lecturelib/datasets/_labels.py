"""Turn a column of classes into −1 and +1."""

from collections import Counter
from collections.abc import Iterable

from ._cells import RECALCULATE, UNCALCULATED, Cell, as_text, folded, is_missing, number
from ._words import listed

_Key = tuple[int, float, str]


def _key(cell: Cell) -> _Key:
    """Equal for one class however it is written (1, 1.0, +1), and ordered with −1 first."""
    for decimal in ".,":
        if (value := number(cell, decimal)) is not None:
            return 0, value, ""
    return 1, float(cell == "+"), folded(cell)


def read_labels(
    name: str, cells: list[Cell], rows: list[int], classes: Iterable[object] | None
) -> tuple[list[int | None], tuple[str, str]]:
    """Each row's sign (0 for another class, None if missing), and the two classes' names."""
    if UNCALCULATED in cells:
        raise ValueError(f"The label column {name!r} has formulas. One {RECALCULATE}.")
    keys = {cell: _key(cell) for cell in dict.fromkeys(cells)}
    spelt = {key: as_text(cell) for cell, key in reversed(keys.items())}
    # As a class, "None" is more likely to stand beside "Mild" and "Severe" than for a gap.
    missing = {key for cell, key in keys.items() if is_missing(cell) and folded(cell) != "none"}
    found = sorted(set(spelt) - missing)
    names = [spelt[key] for key in found]
    if classes is not None:
        pair = _requested(classes)
        for key, text in pair.items():
            if key not in spelt:
                raise ValueError(
                    f"classes= names {text!r}, but the label column {name!r} holds "
                    f"{listed(names) or 'nothing'}: correct it, or name another with label=."
                )
        found = list(pair)
    elif len(found) > 2:
        counts = Counter(keys[cell] for cell in cells if keys[cell] not in missing)
        common = [spelt[key] for key in sorted(dict(counts.most_common(2)))]
        lone = [row for row, cell in zip(rows, cells, strict=True) if counts[keys[cell]] == 1]
        raise ValueError(
            f"The label column {name!r} has {len(found):,} different values: {listed(names)}. "
            f"Choose two, as in classes=({listed(common)}), or name another column with label=."
            + (f" If row {lone[-1]} is a total or a note, delete it." if 0 < len(lone) < 3 else "")
        )
    elif len(found) < 2:
        gaps = sorted(spelt[key] for key in missing if spelt[key])
        raise ValueError(
            f"The label column {name!r} has "
            + (f"only one class, {listed(names)}" if names else "no values")
            + ": name another column with label=."
            + (f" If {gaps[0]!r} is a class, name both in classes=." if gaps else "")
        )
    signs: dict[_Key, int | None] = {**dict.fromkeys(missing), found[0]: -1, found[1]: 1}
    return [signs.get(keys[cell], 0) for cell in cells], (spelt[found[0]], spelt[found[1]])


def _requested(classes: Iterable[object]) -> dict[_Key, str]:
    ordered = isinstance(classes, Iterable) and not isinstance(classes, str | set | frozenset)
    texts = [str(value).strip() for value in classes] if ordered else []
    pair = {_key(text): text for text in texts}
    if len(texts) != 2 or len(pair) != 2:
        raise ValueError(
            f"classes must be two different values, for −1 and then +1, not {classes!r}."
        )
    return pair
