"""Each function draws one thing on a given Axes, in the course's colours.

`plane`, `log_axis`, `line_at_one` and `legend` belong in a demo's `setup`; the rest in `draw`.
"""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ._axes import label, legend, log_axis, message
from ._panels import (
    Panels,
    angle_axis,
    bar,
    bar_rows,
    bound_bar,
    bound_stack,
    cursor,
    line_at_one,
    plane_and_panel,
    score_axes,
    scores,
    verdict,
)
from ._plane import MARKS, RING, boundary, curves, mark, plane, points, rings, slacks
from ._style import COLOURS, classes, plain, roughly
