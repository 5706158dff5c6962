// The house is one image. Over it lies an SVG, measured in squares, with all that can change.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_MS = 90;
const LEAP_MS = 380;
const FINGER_PX = 44;
// JupyterLab looks for this on the focused element itself. Without it, "d d" deletes the cell.
const NO_SHORTCUTS = { "data-lm-suppress-shortcuts": "true" };

function add(parent, tag, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

function addIcon(parent, markup, x, y, size) {
  add(parent, "svg", { x: x - size / 2, y: y - size / 2, width: size, height: size, viewBox: "0 0 64 64" })
    .append(...new DOMParser().parseFromString(markup, "image/svg+xml").documentElement.children);
}

const standing = ([x, y, size]) => `translate(${x.toFixed(2)}px, ${y.toFixed(2)}px) scale(${size.toFixed(2)})`;
const isAt = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < 0.01;
const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Draws the board in an element. `pick` is told of each place that is tapped. */
function drawBoard(el, model, pick) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "cd-board";
  root.dataset.lmSuppressShortcuts = "true";
  let drawn, overlay, lights, stars, pieces, targets, walked, touched;

  function build() {
    const house = model.get("house");
    if (!house.svg || house === drawn) return;
    drawn = house;
    const [, , wide, high] = house.frame;
    root.style.setProperty("--cd-board-ratio", wide / high);
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(house.svg)}`;
    root.replaceChildren(image);
    overlay = add(root, "svg", { viewBox: house.frame.join(" "), role: "group", tabindex: -1, ...NO_SHORTCUTS });
    overlay.setAttribute("aria-label", house.name);
    for (const [place, d] of Object.entries(house.outlines)) {
      add(overlay, "path", { d, class: "cd-place", "data-at": place });
    }
    lights = add(overlay, "g");
    pieces = { layer: add(overlay, "g", { class: "cd-pieces" }), nodes: new Map() };
    stars = add(overlay, "g", { class: "cd-stars" });
    targets = [];
    update();
  }

  function update(animated = false) {
    const scene = model.get("scene");
    if (!overlay || !scene.pieces) return;
    const walk = scene.walk?.id === walked ? null : scene.walk;
    walked = scene.walk?.id;
    for (const [id, piece] of Object.entries(scene.pieces)) {
      if (!pieces.nodes.has(id)) addPiece(id, piece);
      pieces.nodes.get(id).node.setAttribute("aria-label", piece.name);
      const route = walk?.pawn === id ? walk.points : null;
      move(id, piece.spot, route, animated ? (route ? STEP_MS * (route.length + 2) : LEAP_MS) : 0);
    }
    const having = (trait) => Object.keys(scene.pieces).filter((id) => scene.pieces[id][trait]);
    mark(having("turn")[0], having("out"));
    if (JSON.stringify(scene.targets) !== JSON.stringify(targets)) light(scene.targets);
  }

  function addPiece(id, { pawn, spot }) {
    const node = add(pieces.layer, "g", { class: "cd-piece", role: "img", "data-piece": id });
    if (pawn) add(node, "circle", { class: "cd-turn-ring", r: 0.52, cy: 0.04 });
    else add(node, "circle", { class: "cd-shadow", r: 0.53, cx: 0.02, cy: 0.05 });
    addIcon(node, model.get("house").icons[id], 0, 0, 1);
    node.style.transform = standing(spot);
    pieces.nodes.set(id, { node, spot });
  }

  function mark(onTurn, out) {
    for (const [id, { node }] of pieces.nodes) {
      node.classList.toggle("cd-on-turn", id === onTurn);
      node.classList.toggle("cd-out", out.includes(id));
      if (id === onTurn && node.nextSibling) pieces.layer.append(node); // in front of the others
    }
  }

  /** A piece hops along its route. With none, it is lifted over the walls. */
  function move(id, to, route, duration) {
    const piece = pieces.nodes.get(id);
    if (!piece || isAt(piece.spot, to)) return;
    const stops = [piece.spot, ...(route ?? []).map(([x, y]) => [x, y - 0.1, to[2]]), to]
      .filter((stop, index, all) => !index || !isAt(stop, all[index - 1]));
    piece.spot = to;
    piece.node.style.transform = standing(to);
    for (const animation of piece.node.getAnimations()) animation.cancel();
    if (!duration || prefersStill()) return;
    const [lift, grow] = route ? [0.22, 1.15] : [0.6, 2.2];
    const between = ([x, y], [nextX, nextY, size]) => [(x + nextX) / 2, (y + nextY) / 2 - lift, size * grow];
    const frames = stops.flatMap((stop, index) => (index ? [between(stops[index - 1], stop), stop] : [stop]));
    piece.node.animate(frames.map((frame) => ({ transform: standing(frame) })), { duration, easing: route ? "linear" : "ease-in-out" });
  }

  function finish() {
    for (const { node } of pieces.nodes.values()) node.getAnimations().forEach((animation) => animation.finish());
  }

  function light(wanted) {
    const { outlines, icons, rooms } = model.get("house");
    const focused = lights.contains(document.activeElement);
    // Left on the page itself, the next keys would be the notebook's shortcuts. And a focus that is
    // lost even for a moment has JupyterLab style the whole cell again.
    if (focused) (root.closest(".cluedose[tabindex]") ?? overlay).focus({ preventScroll: true });
    targets = wanted;
    lights.replaceChildren();
    stars.replaceChildren();
    for (const node of overlay.querySelectorAll(".cd-place")) {
      const lit = targets.some((each) => each.place === node.dataset.at);
      node.classList.toggle("cd-unlit", targets.length > 0 && !lit && rooms.includes(node.dataset.at));
    }
    const first = targets.find((each) => each.advised) ?? targets.find((each) => each.room) ?? targets[0];
    for (const target of targets) {
      const [x, y] = target.middle;
      const node = add(lights, "g", {
        class: `cd-target ${target.room ? "cd-lit-room" : "cd-lit-square"}`,
        role: "button",
        tabindex: target === first ? 0 : -1, // one stop for Tab; the arrow keys reach the rest
        "aria-label": target.name,
        "data-place": target.place,
        ...NO_SHORTCUTS,
      });
      add(node, "title").textContent = target.name;
      if (target.room) {
        add(node, "path", { class: "cd-edge", d: outlines[target.place] });
        add(node, "path", { class: "cd-light", d: outlines[target.place] });
      }
      const size = target.room ? 1.1 : 0.84;
      const tile = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: size / 5 };
      add(node, "rect", { class: target.room ? "cd-step" : "cd-light", ...tile });
      if (target.advised) addIcon(stars, icons.star, x, y, size * 1.1);
      else addIcon(node, icons.footprints, x, y, size * 0.72);
    }
    if (focused) lights.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  }

  // A square is smaller than a fingertip, so a touch beside a lit one counts as a touch on it.
  function nearTouch({ clientX, clientY }) {
    const away = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return Math.max(Math.abs(x + width / 2 - clientX), Math.abs(y + height / 2 - clientY));
    };
    const [nearest] = [...lights.querySelectorAll(".cd-lit-square")].sort((a, b) => away(a) - away(b));
    return nearest && away(nearest) <= FINGER_PX / 2 ? nearest : null;
  }

  function step(from, [right, down]) {
    const nodes = [...lights.children];
    const here = nodes.indexOf(from);
    const [x, y] = targets[here].middle;
    const cost = ({ middle }) => {
      const ahead = (middle[0] - x) * right + (middle[1] - y) * down;
      const aside = Math.abs((middle[0] - x) * down + (middle[1] - y) * right);
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    };
    // Left and right go through every target in turn, so none can be out of reach.
    const order = [...targets].sort((a, b) => a.middle[0] - b.middle[0] || a.middle[1] - b.middle[1]);
    const next = right
      ? order.at((order.indexOf(targets[here]) + right) % order.length)
      : targets.reduce((best, each) => (cost(each) < cost(best) ? each : best), targets[here]);
    const node = nodes[targets.indexOf(next)];
    from.tabIndex = -1;
    node.tabIndex = 0;
    node.focus({ preventScroll: true });
  }

  // Safari's click does not say that it was a touch.
  root.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));

  root.addEventListener("click", (event) => {
    if (!overlay || event.detail > 1) return; // the second half of a double tap
    const lit = event.target.closest(".cd-target") ?? (touched ? nearTouch(event) : null);
    const place = lit?.dataset.place ?? event.target.dataset.at;
    if (place) pick(place);
  });

  root.addEventListener("keydown", (event) => {
    const target = event.target.closest(".cd-target");
    if (!target || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key in ARROWS) step(target, ARROWS[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) pick(target.dataset.place);
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:house", build);
  build();
  return { build, update, mark, move, light, finish };
}

function renderBoard({ model, el }) {
  const board = drawBoard(el, model, (place) => model.send(place));
  model.on("change:scene", () => board.update(true));
}
