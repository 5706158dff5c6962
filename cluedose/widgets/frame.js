// Looks after the screen that it sits in: keys, focus, double taps, speech, downloads, saving and a dead kernel.
const PATIENCE_MS = 4000;
const WIDGET = "application/vnd.jupyter.widget-view+json";
const same = (a, b) => a["text/plain"] === b["text/plain"];
const usable = (e) => e.isConnected && !e.disabled && e.getClientRects().length > 0;

function guardKeysAndTaps(root) {
  // Without this mark on the focused element, typing "d d" deletes the cell. Saving is let through.
  let marked = null;
  function noShortcuts({ target, key, ctrlKey, metaKey }) {
    marked?.removeAttribute("data-lm-suppress-shortcuts");
    marked = (ctrlKey || metaKey) && key.toLowerCase() === "s" ? null : target;
    marked?.setAttribute("data-lm-suppress-shortcuts", "true");
  }
  root.addEventListener("keydown", noShortcuts, true);
  root.tabIndex = -1;
  // The second tap of a double tap would land on whatever the first one brought up.
  const swallow = (event) => {
    if (event.detail > 1 && !event.target.closest(".cd-repeat, input, textarea")) event.stopPropagation();
  };
  root.addEventListener("click", swallow, true);
  // So would a key that is held down.
  root.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button:not(.cd-repeat)")) event.preventDefault();
  });
  // In a list of fields, Enter goes on to the next, and from the last to the button that uses them.
  root.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.matches(".cd-enter-moves-on input")) return;
    const fields = [...root.querySelectorAll(".cd-enter-moves-on input")].filter(usable);
    const next = fields[fields.indexOf(target) + 1] ?? [...root.querySelectorAll("button.cd-primary")].find(usable);
    setTimeout(() => next?.focus()); // Any sooner, and the same key would press the button.
  });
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
      if (on) button.setAttribute("aria-pressed", on);
      else button.removeAttribute("aria-pressed");
    }
    const question = root.querySelector(".cd-confirm .cd-do-no");
    if (question && !question.parentElement.contains(document.activeElement)) return question.focus();
    if (!focused || (focused !== root && usable(focused))) return;
    const first = (selector) => [...root.querySelectorAll(selector)].find(usable);
    (first(".cd-next button, button.cd-next, .cd-game .cd-target[tabindex='0']") ?? first("button.cd-primary") ?? root).focus({ preventScroll: true });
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
    const why = root.closest(".cluedose-temporary") ? words.asleep_temporary : words.asleep;
    root.classList.add("cd-dead");
    el.replaceChildren(offerToResume(why, words.resume, words));
  }
  function ask() {
    timer ??= setTimeout(fallAsleep, PATIENCE_MS);
    try {
      model.send("there?");
    } catch {
      fallAsleep();
    }
  }
  // A kernel that is busy with a cell answers late, so here silence means nothing.
  function knock() {
    try {
      if (!document.hidden && !root.matches(".cd-lesson, .cd-dead")) model.send("there?");
    } catch {
      fallAsleep();
    }
  }
  model.on("msg:custom", wake);
  model.on("comm_live_update", ask);
  root.addEventListener("click", (event) => el.contains(event.target) || ask(), true);
  // The answer also brings a story that was chosen in another tab meanwhile.
  const inView = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && knock());
  inView.observe(root);
  addEventListener("focus", knock);
  document.addEventListener("visibilitychange", knock);
  ask();
  return () => {
    clearTimeout(timer);
    inView.disconnect();
    removeEventListener("focus", knock);
    document.removeEventListener("visibilitychange", knock);
  };
}

// Running the cell again resumes from the autosave. Our JupyterLab and the classroom do that on
// this event; anywhere else the player is told how.
function offerToResume(why, label, words) {
  const note = Object.assign(document.createElement("div"), { className: "cd-asleep" });
  const button = Object.assign(document.createElement("button"), { textContent: label });
  button.className = "jupyter-button cd-primary";
  button.addEventListener("click", () => {
    const unheard = note.dispatchEvent(new CustomEvent("cluedose:resume", { bubbles: true, cancelable: true }));
    if (unheard) button.replaceWith(words.run_again);
  });
  note.setAttribute("role", "alert");
  note.append(Object.assign(document.createElement("p"), { textContent: why }), button);
  return note;
}

// The screen is about to be closed, and JupyterLab then hides its output, so this stands beside it.
function sayOpenElsewhere(root, words) {
  const frame = Object.assign(document.createElement("div"), { className: "cluedose cd-elsewhere", lang: root.lang });
  frame.append(offerToResume(words.elsewhere, words.go_on_here, words));
  (root.closest(".jp-OutputArea-output") ?? root).after(frame);
}

// Only a voice of the device's own will do: any other sends the words away to be spoken.
function readAloud(root, model) {
  const speech = window.speechSynthesis;
  const ours = (voice) => voice.localService && voice.lang.split(/[-_]/)[0] === model.get("lang");
  const voices = () => speech?.getVoices().filter(ours) ?? [];
  const offer = () => root.classList.toggle("cd-has-voice", voices().length > 0);
  /** Stops what is being said, and returns a promise of the end of these words, if they can be said. */
  function say(words) {
    const voice = voices().find((voice) => voice.default) ?? voices()[0];
    if (!voice) return null;
    speech.cancel();
    if (!words) return null;
    return new Promise((onend) => speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, onend, onerror: onend })));
  }
  function speak(event) {
    const words = event.target.closest("[data-say]")?.dataset.say;
    if (words && say(words)) event.stopPropagation(); // it may sit in a button
  }
  root.addEventListener("click", speak, true);
  root.addEventListener("cluedose:say", ({ detail }) => (detail.ended = say(detail.words)));
  speech?.addEventListener("voiceschanged", offer);
  model.on("change:lang", offer);
  offer();
  return () => speech?.removeEventListener("voiceschanged", offer);
}

// While the screen lives, it hides the output that stands for it in the saved notebook. The kernel
// updates that output, but cannot find it on a page that has been reloaded, so then it is done here.
function keepSavedOutput(root, model) {
  const area = root.closest(".jp-OutputArea");
  area?.classList.add("cd-has-live-screen");
  function update() {
    const data = model.get("saved_output");
    if (!data["text/plain"]) return;
    for (const { outputs } of model.widget_manager.context?.model.cells ?? []) {
      const all = outputs?.toJSON() ?? [];
      const at = all.findIndex((output) => output.data?.[WIDGET]?.model_id === model.get("screen_id")) + 1;
      if (at && all[at]?.data && !same(all[at].data, data)) outputs.set(at, { ...all[at], data });
    }
  }
  model.on("change:saved_output", update);
  update();
  return () => area?.classList.remove("cd-has-live-screen");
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
    model.on("msg:custom", (message) => message === "elsewhere" && sayOpenElsewhere(root, model.get("words")));
    guardKeysAndTaps(root);
    stops.push(keepFocus(root), readAloud(root, model), showWhatScrolls(root), playProofs(root));
    // The light front end has no kernel, and watches its own connection.
    if (!root.closest(".cd-light")) stops.push(watchKernel(root, model, el), keepSavedOutput(root, model));
  }
  model.on("msg:custom", (message, buffers) => message.name && download(message, buffers));
  attach();
  return () => {
    cancelAnimationFrame(frame);
    for (const stop of stops) stop();
  };
}

export default { render };
