// Frames ahead of the hand: the pictures for the values near the slider that is pointed at or
// has the focus. The kernel notes which ones it has sent, and does not draw those again.

const REACH = 25; // steps to each side
const MOST_ASKED = 6;
const PAUSE_MS = 250; // After a move that found no frame, the kernel has real work to do.

class Ahead {
  frames = new Map(); // by the position of every slider; null where drawing failed
  asked = new Map(); // when each request went
  trip = Infinity; // the least time that one has spent outside the kernel
  drawing = Infinity; // the time that the last one spent in it
  slider = null;
  direction = 1;

  constructor(link, sliders, arrived) {
    Object.assign(this, { link, sliders, arrived });
    for (const slider of sliders) {
      const engage = () => {
        if (this.slider !== slider) this.forget();
        this.slider = slider;
        this.resume(PAUSE_MS / 2);
      };
      slider.area.addEventListener("pointerenter", engage);
      slider.area.addEventListener("focusin", engage);
    }
  }

  // Another control or a point has changed, so that no frame held or on its way is of use.
  forget() {
    if (this.token) this.link.tell({ kind: "forget" });
    this.token = null;
    this.frames.clear();
    this.asked.clear();
  }

  moved(slider, step, held) {
    if (slider !== this.slider) this.forget();
    this.direction = Math.sign(step);
    this.resume(held ? 0 : PAUSE_MS);
  }

  resume(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = null;
      this.ask();
    }, delay);
  }

  ask() {
    const slider = this.slider;
    if (this.timer || !slider?.area.matches(":hover, :active, :focus-within")) return;
    const which = this.sliders.indexOf(slider);
    const at = this.sliders.map(({ index }) => index);
    // Nearest first, and twice as far the way that the hand is going.
    const cost = (i) => Math.abs(i - at[which]) * ((i - at[which]) * this.direction < 0 ? 2.1 : 1);
    const near = [...slider.values.keys()].filter((i) => Math.abs(i - at[which]) <= REACH);
    // A far kernel is kept as busy as a near one by more requests, which wait on the way to it.
    const onTheWay = Math.floor(this.trip / this.drawing) || 0;
    const most = Math.min(MOST_ASKED, onTheWay + (slider.model.get("continuous_update") ? 2 : 1));
    for (const index of near.sort((a, b) => cost(a) - cost(b))) {
      const wanted = at.with(which, index);
      if (this.asked.size >= most) return;
      if (this.frames.has(`${wanted}`) || this.asked.has(`${wanted}`)) continue;
      this.token ??= Math.random();
      this.asked.set(`${wanted}`, performance.now());
      this.link.ask({ kind: "ahead", at: wanted, token: this.token });
    }
  }

  receive({ token, at, frame, ms }, image) {
    if (token !== this.token) return;
    this.drawing = ms;
    this.trip = Math.min(this.trip, performance.now() - this.asked.get(`${at}`) - ms);
    this.asked.delete(`${at}`);
    this.frames.set(`${at}`, frame && { ...frame, image });
    this.arrived();
    this.ask();
  }
}
