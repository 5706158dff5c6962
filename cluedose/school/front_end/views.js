// Draws the six kinds of widget that our screens are made of, with the elements and classes that
// JupyterLab gives them. A test compares the two. Jupyter's own front end is megabytes of script.
const models = new Map();
const loaded = new Map(); // promises of files, by address

const element = (name, className = "", more = {}) => Object.assign(document.createElement(name), { className, ...more });
const same = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
const fromBase64 = (text) => new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
const toBase64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

// The part of anywidget's model that our scripts use. Each view has its own, to drop with it.
class ViewModel {
  listeners = [];
  constructor(id) {
    this.id = id;
    this.shared = models.get(id);
    this.shared.views.add(this);
  }
  get(key) {
    return this.shared.state[key];
  }
  on(events, listener) {
    for (const event of events.split(" ")) this.listeners.push([event, listener]);
  }
  off(event, listener) {
    this.listeners = this.listeners.filter(([e, l]) => (event && e !== event) || (listener && l !== listener));
  }
  emit(event, ...parts) {
    for (const [e, listener] of [...this.listeners]) if (e === event) guarded(() => listener(...parts));
  }
  send(content, _, buffers = []) {
    post({ widget: this.id, content, buffers: buffers.map(toBase64) });
  }
  // Calls `paint` now, and again when one of these traits changes.
  follow(keys, paint) {
    for (const key of keys.split(" ")) this.on(`change:${key}`, paint);
    paint();
  }
  enter(key, value) {
    if (value === this.get(key)) return;
    this.shared.state[key] = value;
    post({ widget: this.id, value });
  }
}

function guarded(action) {
  try {
    return action();
  } catch (error) {
    reportError(error);
  }
}

function labelled(model, css, control) {
  const el = element("div", `jupyter-widgets widget-inline-hbox ${css}`);
  control.id = `field-${model.id}`;
  const label = element("label", "widget-label", { htmlFor: control.id });
  model.follow("description disabled", () => {
    label.textContent = model.get("description");
    label.style.display = label.textContent ? "" : "none";
    control.disabled = model.get("disabled");
  });
  el.append(label, control);
  return el;
}

function textField(model, css, input) {
  model.follow("value", () => (input.value = model.get("value")));
  model.follow("placeholder", () => (input.placeholder = model.get("placeholder")));
  input.addEventListener("input", () => model.get("continuous_update") && model.enter("value", input.value));
  input.addEventListener("change", () => model.enter("value", input.value));
  return labelled(model, css, input);
}

const VIEWS = {
  BoxView(model) {
    const el = element("div", "lm-Panel jupyter-widgets widget-container widget-box");
    let views = [];
    model.follow("children", () => {
      const old = views;
      views = model.get("children").map((name) => {
        const id = name.replace("IPY_MODEL_", "");
        const index = old.findIndex((view) => view.id === id);
        return index < 0 ? draw(id) : old.splice(index, 1)[0];
      });
      old.forEach((view) => view.remove());
      // An element that is moved loses the focus, so those that are in place are left alone.
      views.forEach((view, index) => el.children[index] === view.el || el.insertBefore(view.el, el.children[index] ?? null));
    });
    model.on("remove", () => views.forEach((view) => view.remove()));
    return el;
  },
  ButtonView(model) {
    const el = element("button", "jupyter-widgets jupyter-button widget-button");
    model.follow("description", () => (el.textContent = model.get("description")));
    model.follow("disabled", () => (el.disabled = model.get("disabled")));
    model.follow("tooltip", () => (el.title = model.get("tooltip") ?? ""));
    el.addEventListener("click", () => model.send({ event: "click" }));
    return el;
  },
  DropdownView(model) {
    const select = element("select");
    const choose = () => (select.selectedIndex = model.get("index") ?? -1);
    model.follow("_options_labels", () => {
      select.replaceChildren(...model.get("_options_labels").map((label) => new Option(label, label)));
      choose();
    });
    model.on("change:index", choose);
    select.addEventListener("change", () => model.enter("index", select.selectedIndex));
    return labelled(model, "widget-dropdown", select);
  },
  TextView(model) {
    const input = element("input", "widget-input", { type: "text" });
    input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      model.enter("value", input.value);
      model.send({ event: "submit" });
    });
    return textField(model, "widget-text", input);
  },
  TextareaView(model) {
    const input = element("textarea", "widget-input");
    model.follow("rows", () => (input.rows = model.get("rows") ?? 2));
    return textField(model, "widget-textarea", input);
  },
  AnyView(model) {
    const el = element("div");
    const life = new AbortController();
    model.on("remove", () => life.abort());
    rendering.push(() => {
      const stop = model.get("_esm").default.render({ model, el, signal: life.signal });
      if (typeof stop === "function") model.on("remove", stop);
    });
    return el;
  },
};
const rendering = []; // scripts that run once their elements stand in the page

function draw(id) {
  if (!models.has(id)) return { id, el: element("div", "", { hidden: true }), remove() { this.el.remove(); } };
  const model = new ViewModel(id);
  const el = VIEWS[model.get("_view_name")](model);
  let classes = [];
  el.classList.add("lm-Widget");
  model.follow("_dom_classes", () => {
    const now = model.get("_dom_classes");
    el.classList.remove(...classes.filter((css) => !now.includes(css)));
    el.classList.add(...(classes = now));
  });
  model.remove = () => {
    if (model.shared.views.delete(model)) model.emit("remove");
    el.remove();
  };
  return { id, el, remove: model.remove };
}

function loadStyle(href) {
  return new Promise((onload, onerror) => document.head.append(element("link", "", { rel: "stylesheet", href, onload, onerror })));
}

const LOADERS = {
  _esm: (url) => import(new URL(url, document.baseURI)),
  _css: loadStyle,
  house: async (url) => (await fetch(url)).json(),
};

// Puts the files that these widgets name in place of their addresses. Each is fetched once.
export async function loadFiles(widgets) {
  async function load(state, key) {
    if (!loaded.has(state[key])) loaded.set(state[key], LOADERS[key](state[key]));
    state[key] = await loaded.get(state[key]);
  }
  const named = (state) => Object.keys(LOADERS).filter((key) => state?.[key]);
  await Promise.all(Object.values(widgets).flatMap((state) => named(state).map((key) => load(state, key))));
}

function updateWidgets(widgets) {
  const changes = [];
  for (const [id, state] of Object.entries(widgets)) {
    const shared = models.get(id);
    if (state === null) {
      shared?.views.forEach((view) => view.remove());
      models.delete(id);
    } else if (shared) {
      for (const key in state) if (!same(shared.state[key], state[key])) changes.push([[...shared.views], key]);
      Object.assign(shared.state, state);
    } else if (state._view_name) models.set(id, { state, views: new Set() });
  }
  for (const [views, key] of changes) for (const view of views) if (view.shared.views.has(view)) view.emit(`change:${key}`);
}

function deliver({ widget, content, buffers }) {
  models.get(widget)?.views.forEach((view) => view.emit("msg:custom", content, buffers.map(fromBase64)));
}

