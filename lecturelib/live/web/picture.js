// The picture of a demo. It shows the kernel's frames, or one that it holds already, and asks
// for a sharp one at rest. The files of this folder are joined into one module.

const REST_MS = 300; // Still for this long, and the reader has stopped.

function element(parent, tag, className) {
  const node = parent.appendChild(document.createElement(tag));
  node.className = className;
  return node;
}

// A frame has `at`, the position of each slider, and `epoch`, which counts the other changes.
class Picture {
  sliders = null;
  shown = {};
  askedScale = 0;
  token = null; // of the last request for a sharp frame, until it is answered
  turns = { begun: 0, painted: 0 };

  constructor(model, el, signal) {
    Object.assign(this, { model, el, signal });
    // Not an <img>: a browser keeps every picture that one has shown, up to half a gigabyte.
    this.canvas = element(el, "canvas", model.get("shortcuts") ? "live-points" : "");
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", model.get("alt"));
    this.caption = element(el, "div", "live-caption");
    this.link = new Link(model, el, signal);
    if (model.get("shortcuts")) followPoints(model, this.link, el, this.canvas, () => this.unsettle());

    const resized = new ResizeObserver(() => {
      this.root ??= this.connect(el.closest(".live-demo"));
      const blurred = this.canvas.clientWidth && this.scale(devicePixelRatio, 4) > this.askedScale;
      if (this.shown.sharp && blurred) this.askForSharp();
    });
    resized.observe(this.canvas);
    signal.addEventListener("abort", () => {
      resized.disconnect();
      clearTimeout(this.timer);
      clearTimeout(this.ahead?.timer);
    });
    model.on("change:frame", () => this.receive(model.get("frame")));
    model.on("msg:custom", (message, buffers) => {
      if (message.kind === "busy") el.classList.add("live-busy");
      if (message.kind === "ahead") this.ahead?.receive(message, buffers[0]);
    });
    this.receive(model.get("frame"));
  }

  // Take up with the controls, once the picture is on the page beside them.
  connect(root) {
    if (!root) return null;
    keepKeys(root, this.signal);
    const changed = ({ target }) => target.closest(".live-buttons") && this.unsettle();
    root.addEventListener("change", changed);
    root.addEventListener("click", (event) => event.target.closest("button") && changed(event));
    findSliders(this.model, root).then((sliders) => {
      this.sliders = sliders;
      if (this.model.get("ahead")) this.ahead = new Ahead(this.link, sliders, () => this.preview());
      for (const slider of sliders) {
        let before = slider.index;
        slider.track.on("update", () => {
          const step = slider.index - before;
          if (!step) return;
          before += step;
          this.token = this.stray = null;
          const held = this.preview();
          this.ahead?.moved(slider, step, held);
          this.askForSharp();
        });
      }
      root.dataset.ready = true;
    });
    return root;
  }

  get at() {
    return `${this.sliders?.map(({ index }) => index) ?? this.model.get("frame").at}`;
  }

  // A menu, a button or a point has changed.
  unsettle() {
    this.ahead?.forget();
    this.ahead?.resume(PAUSE_MS);
    this.shown = { ...this.shown, at: null };
    this.askForSharp();
  }

  // Show the held frame for the sliders' positions, if there is one.
  preview() {
    const frame = this.ahead?.frames.get(this.at);
    if (frame && `${this.shown.at}` !== this.at) this.show(frame);
    return Boolean(frame);
  }

  receive(frame) {
    this.el.classList.toggle("live-busy", Boolean(frame.busy));
    if (!frame.at) return;
    const awaited = frame.token === this.token;
    if (awaited) this.token = null;
    const overtaken = `${frame.at}` !== this.at && `${this.shown.at}` === this.at;
    if (frame.epoch !== this.shown.epoch) {
      this.ahead?.forget();
      this.ahead?.resume(PAUSE_MS);
    }
    if (!overtaken || frame.epoch !== this.shown.epoch) this.show(frame);
    if (`${frame.at}` === this.at && (frame.sharp || frame.error)) return clearTimeout(this.timer);
    // A later request is on its way, and a slow kernel may have moves still to hear of.
    if (frame.sharp && this.token && !awaited) return;
    // Twice at rest the kernel has had other values, so a move crossed one from Python: follow it.
    const stray = awaited && `${frame.at} for ${this.at}`;
    if (stray && stray === this.stray) this.sliders.forEach((slider, i) => (slider.index = frame.at[i]));
    this.stray = stray;
    this.askForSharp();
  }

  show(frame) {
    const { el } = this;
    this.shown = frame;
    this.error?.remove();
    if (frame.error) {
      this.error = element(el, "pre", "live-error");
      this.error.textContent = frame.error;
      return;
    }
    if (`${frame.size}` !== `${this.size}`) {
      this.size = frame.size;
      el.style.setProperty("--live-width", frame.size[0]);
      el.style.setProperty("--live-height", frame.size[1]);
    }
    this.caption.textContent = frame.caption;
    this.paint(frame);
  }

  // Frames are decoded side by side, and one may be ready after a later one.
  async paint({ image, serial, sharp }) {
    const { canvas, turns } = this;
    const turn = ++turns.begun;
    const bitmap = await createImageBitmap(new Blob([image]));
    if (turn > turns.painted) {
      turns.painted = turn;
      const { width, height } = bitmap;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
      Object.assign(canvas.dataset, { serial, sharp });
    }
    bitmap.close();
  }

  // Scales go in quarters, so that resizing a window does not build a figure for each width.
  scale(density, most) {
    const quarters = Math.ceil((4 * density * this.canvas.clientWidth) / (this.size?.[0] ?? 880) - 0.05);
    return Math.min(most, Math.max(1, quarters / 4));
  }

  askForSharp() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      // A sharp frame is slow, and would hold up the next move of a hand that is still down.
      if (this.root?.matches(":active")) return this.askForSharp();
      this.askedScale = this.scale(devicePixelRatio, 4);
      this.token = Math.random();
      this.link.ask({ kind: "rest", quick: this.scale(1, 1.5), sharp: this.askedScale, token: this.token });
    }, REST_MS);
  }
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    el.classList.add("live-picture");
    new Picture(model, el, life.signal);
    return () => life.abort();
  },
};
