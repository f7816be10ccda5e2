// Report what the pointer and the keyboard do to the points.

const DRAG_PX = 4; // A shorter drag is a click.
const KEYS = /^(Arrow\w+|Enter| |Delete|Backspace|[npNP])$/;

function followPoints(model, link, el, canvas, changing) {
  // One event is with the kernel at a time, and a drag's waiting event is always its latest.
  const waiting = [];
  const cursor = element(el, "div", "live-cursor");
  const keys = element(el, "div", "live-keys");
  const said = element(el, "div", "live-said");
  let inFlight = false, down = null;

  function flush() {
    if (inFlight || !waiting.length) return;
    inFlight = true;
    link.ask(waiting.shift());
  }

  function queue(message) {
    changing();
    waiting.push(message);
    flush();
  }

  function position(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  function report(kind, event) {
    const { gesture, start } = down;
    if (waiting.at(-1)?.gesture === gesture) waiting.pop();
    queue({ kind, gesture, start, at: position(event), remove: event.shiftKey });
  }

  model.on("msg:custom", (message) => {
    if (message.kind !== "ready") return;
    if (message.cursor) {
      cursor.style.left = `${canvas.offsetLeft + message.cursor[0] * canvas.clientWidth}px`;
      cursor.style.top = `${canvas.offsetTop + message.cursor[1] * canvas.clientHeight}px`;
      said.textContent = message.said;
    }
    inFlight = false;
    flush();
  });

  keys.textContent = model.get("shortcuts");
  said.role = "status";
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: `${model.get("alt")} ${keys.textContent}` });
  canvas.addEventListener("focus", () => queue({ kind: "key", key: "", shift: false }));
  canvas.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
    if (!KEYS.test(key) || ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return;
    event.preventDefault();
    if (!repeat || !waiting.length) queue({ kind: "key", key, shift: shiftKey });
  });

  // JupyterLab would take a shift-click as a selection of cells.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    down = { gesture: event.timeStamp, start: position(event), x: event.clientX, y: event.clientY };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!down) return;
    down.moved ||= Math.hypot(event.clientX - down.x, event.clientY - down.y) > DRAG_PX;
    if (down.moved) report("drag", event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (down && !down.moved) report("click", event);
    down = null;
  });
  canvas.addEventListener("pointercancel", () => (down = null));
}
