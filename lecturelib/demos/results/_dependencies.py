"""A map of results, with an arrow from each to those whose proofs use it (the results page)."""

import textwrap
from functools import partial
from graphlib import TopologicalSorter
from itertools import combinations, pairwise

import numpy as np
from matplotlib.patches import Rectangle

from lecturelib import live, plots

# What to change: half the width of a box, in columns, and the letters that fit across the map.
HALF, LETTERS = 0.39, 76


def crossings(columns: list[list[str]], arrows: list[list[str]]) -> float:
    """How many pairs of arrows cross. Slope adds a little, so that ties go to level arrows."""
    at = places(columns)
    steps = [(*at[a], at[b][1]) for arrow in arrows for a, b in pairwise(arrow)]
    crossed = (x == u and (a - c) * (b - d) < 0 for (x, a, b), (u, c, d) in combinations(steps, 2))
    return sum(crossed) + sum(abs(a - b) for _, a, b in steps) / 10_000


def places(columns: list[list[str]]) -> dict[str, tuple[int, int]]:
    """The column of each name, and its depth out of 1,000. A gap is thinner than a box."""
    at = {}
    for x, names in enumerate(columns):
        heights = [1 if "→" in name else 3 for name in names]
        for k, name in enumerate(names):
            at[name] = x, 500 * (2 * sum(heights[:k]) + heights[k]) // sum(heights)
    return at


def measure(rests_on: dict[str, list[str]]) -> live.Found:
    # A result goes to the right of all that it uses, and then just left of its first user.
    column: dict[str, int] = {}
    for name in TopologicalSorter(rests_on).static_order():
        column[name] = 1 + max((column[used] for used in rests_on.get(name, [])), default=-1)
    for name in reversed(column):
        users = [column[user] for user, used in rests_on.items() if name in used]
        column[name] = min(users) - 1 if users else column[name]
    arrows = [
        [a, *(f"{a}→{x}" for x in range(column[a] + 1, column[b])), b]
        for b, used in rests_on.items()
        for a in used
    ]
    column |= {gap: column[arrow[0]] + k for arrow in arrows for k, gap in enumerate(arrow)}
    columns = [[n for n in column if column[n] == x] for x in range(max(column.values()) + 1)]
    # Swap neighbours at random, keeping a swap that adds no crossing, and at first some that do.
    rng, best = np.random.default_rng(0), crossings(columns, arrows)
    for patience in np.linspace(1, 0, 3000) ** 2:
        names = columns[rng.integers(len(columns))]
        i, j = rng.integers(len(names), size=2)
        names[i], names[j] = names[j], names[i]
        if (now := crossings(columns, arrows)) <= best + 3 * patience * rng.random():
            best = now
        else:
            names[i], names[j] = names[j], names[i]
    return live.Found(
        columns=columns,  # each from the top down; a gap that an arrow passes through is "a→b"
        arrows=arrows,  # the places on each, one to a column, from its tail to its head
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    ax.set_axis_off()
    return ax


def draw(guarantees: list[str], ax: plots.Axes, found: live.Found) -> str:
    at, grey = places(found.columns), plots.COLOURS["muted"]
    letters = LETTERS // len(found.columns)
    ax.set(xlim=(-HALF - 0.02, len(found.columns) - 1 + HALF + 0.02), ylim=(1000, 0))
    for arrow in found.arrows:
        edges = [(at[name][0] + side, at[name][1]) for name in arrow for side in (-HALF, HALF)]
        ax.plot(*zip(*edges[1:-2], strict=True), color=grey, lw=1.2)
        head = {"arrowstyle": "-|>", "color": grey, "lw": 1.2, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", edges[-2], edges[-3], arrowprops=head, fontsize=11)
    for name, (x, y) in at.items():
        if "→" not in name:
            lines = textwrap.wrap(name, letters, break_long_words=False, break_on_hyphens=False)
            fill, height = "complexity" if name in guarantees else "faint", 25 + 42 * len(lines)
            corner = (x - HALF, y - height / 2)
            ax.add_patch(Rectangle(corner, 2 * HALF, height, color=plots.COLOURS[fill]))
            bold = "bold" if name in guarantees else "normal"
            ax.text(x, y, "\n".join(lines), ha="center", va="center", size=9.5, weight=bold)
    return "An arrow leads from a result to one that rests on it. Guarantees are bold, on yellow."


def dependencies(tools: dict[str, list[str]], guarantees: dict[str, list[str]]) -> live.Demo:
    """Each argument gives, for some results, the results that they rest on."""
    rests_on = {name: used for name, used in (tools | guarantees).items() if used}
    links = "; ".join(f"{name} rests on {' and '.join(used)}" for name, used in rests_on.items())
    return live.Demo(
        partial(draw, list(guarantees)),
        setup=setup,
        measure=partial(measure, rests_on),
        alt=f"A map of results: {links}.",
    )
