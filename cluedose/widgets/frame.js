// Looks after the screen that it sits in: keys, focus, double taps, downloads and a dead kernel.
const PATIENCE_MS = 4000;
const usable = (e) => e.isConnected && !e.disabled && e.getClientRects().length > 0;

function guardKeysAndTaps(root) {
  // Without this, typing "d d" deletes the cell. JupyterLab looks for it on the focused element itself.
  root.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  root.tabIndex = -1;
  // The second tap of a double tap would land on whatever the first one brought up.
  const swallow = (event) => {
    if (event.detail > 1 && !event.target.closest(".cd-repeat, input, textarea")) event.stopPropagation();
  };
  root.addEventListener("click", swallow, true);
}

// When the focused control goes away, the keyboard moves on to what comes next. If the notebook
// takes the focus for its cell, where letters are shortcuts, it is taken back.
function keepFocus(root) {
  let focused = null;
  let queued = false;
  let leaving = false; // by the user's own wish
  const point = (event) => (focused = root.contains(event.target) ? (focused ?? root) : null);
  const press = (event) => (leaving = ["Tab", "Escape"].includes(event.key));
  function track({ target }) {
    if (root.contains(target)) focused = target;
    else if (focused && !leaving && target.contains(root)) (usable(focused) ? focused : root).focus({ preventScroll: true });
    else focused = null;
    leaving = false;
  }
  function tidy() {
    queued = false;
    for (const button of root.querySelectorAll("button.jupyter-button")) {
      const on = button.matches(".cd-on") ? "true" : button.matches(".cd-off") ? "false" : null;
      if (button.ariaPressed !== on) button.ariaPressed = on;
    }
    if (!focused || (focused !== root && usable(focused))) return;
    const first = (selector) => [...root.querySelectorAll(selector)].find(usable);
    (first(".cd-next button, button.cd-next") ?? first("button.cd-primary") ?? root).focus({ preventScroll: true });
  }
  const observer = new MutationObserver(() => {
    if (!queued) setTimeout(tidy, 40);
    queued = true;
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "style", "disabled"] });
  document.addEventListener("focusin", track);
  document.addEventListener("pointerdown", point, true);
  root.addEventListener("keydown", press);
  tidy();
  return () => {
    observer.disconnect();
    document.removeEventListener("focusin", track);
    document.removeEventListener("pointerdown", point, true);
  };
}

// A screen whose kernel is gone still looks alive. It asks only when there is reason to doubt,
// since a steady heartbeat would keep idle kernels from being ended.
function watchKernel(root, model, el) {
  let timer = null;
  const wake = () => {
    clearTimeout(timer);
    timer = null;
    root.classList.remove("cd-dead");
    el.replaceChildren();
  };
  function fallAsleep() {
    const words = model.get("words");
    const note = Object.assign(document.createElement("div"), { className: "cd-asleep", role: "alert" });
    const button = Object.assign(document.createElement("button"), { textContent: words.resume });
    button.className = "jupyter-button cd-primary";
    button.addEventListener("click", () => resume(root) || button.replaceWith(words.run_again));
    note.append(Object.assign(document.createElement("p"), { textContent: words.asleep }), button);
    root.classList.add("cd-dead");
    el.replaceChildren(note);
  }
  function ask() {
    timer ??= setTimeout(fallAsleep, PATIENCE_MS);
    try {
      model.send("there?");
    } catch {
      fallAsleep();
    }
  }
  model.on("msg:custom", wake);
  model.on("comm_live_update", ask);
  root.addEventListener("click", (event) => el.contains(event.target) || ask(), true);
  ask();
  return () => clearTimeout(timer);
}

// Running the cell again resumes from the autosave. Our JupyterLab and the classroom do that on
// this event; anywhere else the player is told how.
function resume(root) {
  return !root.dispatchEvent(new CustomEvent("cluedose:resume", { bubbles: true, cancelable: true }));
}

function download({ name, type }, [data]) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function render({ model, el }) {
  const stops = [];
  let frame = null;
  function attach() {
    const root = el.closest(".cluedose");
    if (!root) return void (frame = requestAnimationFrame(attach));
    const setLanguage = () => (root.lang = model.get("lang"));
    model.on("change:lang", setLanguage);
    setLanguage();
    // A :has() rule could find this out, but would have the whole notebook restyled at each change.
    if (root.matches(".cd-lesson")) root.closest(".jp-Notebook")?.classList.add("cd-with-lesson");
    guardKeysAndTaps(root);
    stops.push(keepFocus(root));
    // The classroom has no kernel, and watches its own connection.
    if (!root.closest(".cd-classroom")) stops.push(watchKernel(root, model, el));
  }
  model.on("msg:custom", (message, buffers) => message.name && download(message, buffers));
  attach();
  return () => {
    cancelAnimationFrame(frame);
    for (const stop of stops) stop();
  };
}

export default { render };
