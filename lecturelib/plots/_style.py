"""One colour for each thing, in every chapter. The hues are Okabe and Ito's, and Paul Tol's."""

from collections.abc import Iterator
from math import pi, sqrt
from types import MappingProxyType
from typing import Any

from matplotlib.rcsetup import cycler

from lecturelib._checks import Array

COLOURS = MappingProxyType(
    {
        # In the plane
        "positive": "#0072B2",
        "negative": "#D55E00",
        "boundary": "#1A1A1A",
        "other": "#AA3377",  # a second classifier, or whatever the reader is moving
        "muted": "#6B6B6B",
        "faint": "#D4D4D4",
        # Errors
        "true": "#000000",
        "train": "#008561",
        "held_out": "#000000",
        # Losses
        "zero_one": "#000000",
        "ramp": "#882255",
        "hinge": "#B87A00",
        "logistic": "#2F8FC9",
        # The terms of a bound: pale, so that a line shows on top
        "loss": "#8FD3BD",
        "complexity": "#F5CB6B",
        "stability": "#B9AEE6",
        "union": "#E58FAE",
        "confidence": "#C5E1F5",
        # Whole bounds, where several are compared
        "vc": "#6B6B6B",
        "norm_bound": "#882255",
        "stability_bound": "#332288",
        "pac_bayes": "#85851F",
        "holdout_bound": "#2F8FC9",
        "support_bound": "#B87A00",
    }
)

MARKERS = {"positive": "o", "negative": "^"}

RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # It ships with matplotlib, so every machine has it.
    "font.size": 11.5,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # A fixed place spares matplotlib a slow search for one.
    "axes.labelsize": 11.5,
    "xtick.labelsize": 10.5,
    "ytick.labelsize": 10.5,
    "legend.fontsize": 10.5,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": False,
    "lines.linewidth": 2.2,
    "axes.prop_cycle": cycler(color=["#0072B2", "#D55E00", "#008561", "#AA3377", "#B87A00"]),
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.wspace": 0.03,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.edgecolor": "#444444",
    "axes.labelcolor": "#1A1A1A",
    "text.color": "#1A1A1A",
    "xtick.color": "#444444",
    "ytick.color": "#444444",
    "svg.hashsalt": "lecturelib",
}


def classes(y: Array, size: float) -> Iterator[tuple[Any, dict[str, Any]]]:
    """For each class: which of y are in it, and the `Line2D` arguments of its markers.

    A triangle gets the area of a disc of diameter `size`, and comes first. So where two points
    coincide, its corners show from behind the disc.
    """
    for name, members, ms in (("negative", y < 0, size * sqrt(pi / 2)), ("positive", y > 0, size)):
        yield members, {"ls": "", "marker": MARKERS[name], "color": COLOURS[name], "ms": ms}


def colour_of(name: str) -> str:
    """The colour for a key of COLOURS. Anything else is left to matplotlib."""
    return COLOURS.get(name, name)


def plain(value: float) -> str:
    """A number as a reader would write it: 20,000 and 0.0001, and 10⁻⁶ beyond that."""
    if float(value).is_integer() and abs(value) < 1e6:
        text = f"{int(value):,}"
    elif "e" in (text := f"{value:.4g}"):
        lead, power = text.split("e")
        raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
        text = f"10{raised}" if lead == "1" else f"{lead}×10{raised}"
    return text.replace("-", "−")


def roughly(value: float, floor: float = 0) -> str:
    """`plain`, to two figures. Anything smaller than the floor is just "under" that."""
    return f"under {plain(floor)}" if abs(value) < floor else plain(float(f"{value:.2g}"))
