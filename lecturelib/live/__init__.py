"""Turn a function that draws with matplotlib into a demo with controls.

def setup(fig):
    return fig.add_subplot(xlim=(-2, 2), ylim=(0, 1.1), xlabel="margin", ylabel="loss")

def draw(ax, rho):
    t = np.linspace(-2, 2, 401)
    ax.plot(t, losses.margin(t, rho))

live.Demo(draw, setup=setup, alt="The margin loss falls from 1 at 0 to 0 at ρ.",
          rho=live.Slider("ρ  margin width", live.log_steps(0.1, 2), 1))
"""

from lecturelib.live._controls import Choice, NewSample, Points, Sample, Slider, Toggle, log_steps
from lecturelib.live._demo import Demo
from lecturelib.live._model import Found
from lecturelib.live._progress import progress
from lecturelib.live._stepping import record, step_slider, trace
