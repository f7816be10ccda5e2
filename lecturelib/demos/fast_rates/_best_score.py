"""At one x whose label is random, the score with the least mean hinge loss (chapter 12)."""

import numpy as np

from lecturelib import live, losses, plots

SCORES = np.arange(-250, 251) / 100


# What to change: the loss of a functional margin t. With losses.logistic the
# best score is ln(p/(1 − p)), which leaves the picture when p is 0.05 or 0.95.
def surrogate(t: np.ndarray) -> np.ndarray:
    return losses.hinge(t)


def measure(p: float) -> live.Found:
    mean_loss = p * surrogate(SCORES) + (1 - p) * surrogate(-SCORES)
    return live.Found(
        mean_loss=mean_loss,  # over the label, for each score
        error=np.where(SCORES >= 0, 1 - p, p),  # the chance that the score's sign is not the label
        best=SCORES[mean_loss < mean_loss.min() + 1e-12],  # the scores with the least mean loss
    )


def setup(fig: plots.Figure) -> plots.Axes:
    ax = fig.subplots()
    ax.set(xlim=(-2.5, 2.5), ylim=(-0.05, 2.2), xlabel="score h(x)", ylabel="mean over the label")
    best = {"ls": "", "marker": "o", "color": plots.COLOURS["other"]}
    plots.legend(ax, {"hinge loss": "hinge", "error": "zero_one", "best score": best})
    return ax


def draw(ax: plots.Axes, found: live.Found) -> str:
    least = found.mean_loss.min()
    ax.plot(SCORES, found.mean_loss, color=plots.COLOURS["hinge"])
    ax.plot(SCORES, found.error, color=plots.COLOURS["zero_one"], drawstyle="steps-post")
    ends = found.best[[0, -1]]
    ax.plot(ends, [least, least], "o-", color=plots.COLOURS["other"], lw=4, ms=9)
    where = f"the score {ends[0]:+g}"
    if len(found.best) > 1:
        where = f"every score from {ends[0]:+g} to {ends[1]:+g}"
    error = found.error.min()
    return f"The least mean loss is {least:.2f}, at {where}. The least error is {error:.2f}."


def best_score() -> live.Demo:
    """The hinge loss learns which label is likelier, and not how likely it is."""
    return live.Demo(
        draw,
        setup=setup,
        measure=measure,
        alt="The mean hinge loss at one point is least at the score +1 or −1, whichever is the "
        "likelier label, and is there twice the least error.",
        shows={"p": 0.55},
        p=live.Slider("chance of label +1", np.arange(1, 20) / 20, 0.8),
    )
