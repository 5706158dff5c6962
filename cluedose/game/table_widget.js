
// Plays the moments of table_widget.py around the board. Each moment says how the whole table looks,
// so any of them can be skipped. Meanwhile the game has the class cd-animating, and panels wait.
const PATIENCE_MS = 4000; // for Python's answer to a tap, before what was begun is taken back
const LONGEST_SPEECH_MS = 8000;
const STAYS_USABLE = ".cd-pad, .cd-tools, .cd-drawer, .cd-confirm";

function addElement(parent, className, tag = "div") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** Sends a new element from the middle of one to the middle of another, and removes it there. */
function fly(game, className, from, to, duration, { grow = 1, turnOver = false } = {}) {
  const frame = game.getBoundingClientRect();
  const at = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `translate(${x + width / 2 - frame.x}px, ${y + height / 2 - frame.y}px)`;
  };
  const stops = [
    { transform: `${at(from)} scale(1) rotate(-12deg) rotateY(0deg)`, easing: "ease-in-out" },
    { transform: `${at(to)} scale(${grow}) rotate(0deg) rotateY(0deg)`, offset: 0.8 },
    { transform: `${at(to)} scale(${grow}) rotate(0deg) rotateY(${turnOver ? 90 : 0}deg)` },
  ];
  const flying = addElement(game.querySelector(".cd-table"), `cd-flying ${className}`);
  const flight = flying.animate(stops, duration);
  flight.onfinish = flight.oncancel = () => flying.remove();
}

/** Keeps the hand of a first game on what it points at, with its words on the roomier side. */
function keepPointing(game) {
  function place() {
    const pointer = game.querySelector("[data-points-at]");
    if (!pointer) return;
    const candidates = pointer.dataset.pointsAt.split(",").flatMap((one) => [...game.querySelectorAll(one)]);
    const target = candidates.find((element) => element.getClientRects().length)?.getBoundingClientRect();
    pointer.hidden = !target;
    if (!target) return;
    const frame = game.getBoundingClientRect();
    const [x, y] = [target.x + target.width / 2 - frame.x, target.y + target.height / 2 - frame.y];
    const isAbove = y > frame.height * 0.62;
    const reach = Math.min(target.height * 0.3, 40);
    pointer.dataset.side = isAbove ? "above" : "below";
    Object.assign(pointer.style, { left: `${x}px`, top: `${y + (isAbove ? -reach : reach)}px` });
    const words = pointer.lastElementChild;
    const half = words.offsetWidth / 2 + 4;
    words.style.left = `${Math.min(Math.max(x, half), frame.width - half) - x}px`;
  }
  const changes = new MutationObserver(() => requestAnimationFrame(place));
  const sizes = new ResizeObserver(place);
  changes.observe(game, { subtree: true, childList: true, attributeFilter: ["class"] });
  sizes.observe(game);
  for (const name of ["animationend", "scroll"]) game.addEventListener(name, place, true);
  return () => [changes, sizes].forEach((observer) => observer.disconnect());
}

function playTable(model, el, game) {
  const root = game.closest(".cluedose");
  const [around, stage, own] = ["cd-seats-around", "cd-stage", "cd-own-seat"].map((name) => addElement(el, name));
  const board = drawBoard(stage, model, pick);
  const middle = addElement(stage, "cd-middle-of-board");
  const banner = addElement(stage, "cd-replay-banner");
  const forReaders = addElement(el, "cd-unseen");
  forReaders.setAttribute("role", "status");
  let queue = [];
  let current = null; // the moment on show
  let timer = null; // that ends it
  let impatience = null;
  let [film, seats] = [null, null];

  const seatAt = (number) => el.querySelector(`[data-seat="${number}"]`);
  const tell = (name, detail) => root.dispatchEvent(new CustomEvent(`cluedose:${name}`, { detail }));
  const isAnimating = () => game.classList.contains("cd-animating");

  function drawSeats() {
    if (seats === model.get("seats")) return;
    seats = model.get("seats");
    [around.innerHTML, own.innerHTML] = [seats.around, seats.own];
    if (current) markSeats(current);
  }

  function markSeats({ roles, on_turn, out, seat: acting }) {
    const { badges, pawns } = seats;
    for (const [number, role] of roles.entries()) {
      const seat = seatAt(number);
      if (!seat) continue; // It was at the last game's table.
      seat.classList.toggle("cd-on-turn", number === on_turn);
      seat.classList.toggle("cd-acts", number === acting);
      seat.classList.toggle("cd-is-out", out.includes(number));
      if (seat.dataset.role !== role) seat.querySelector(".cd-said").innerHTML = badges[role] ?? "";
      seat.dataset.role = role;
    }
    board.mark(pawns[on_turn], out.map((number) => pawns[number]));
  }

  function show(moment, ms) {
    const moves = ms > 0 && !prefersStill();
    // Set on the whole game, this would have every element's style worked out again.
    for (const part of [middle, around, own]) part.style.setProperty("--cd-moment", `${ms}ms`);
    if (moment.middle !== current?.middle || moment.kind === "opened") middle.innerHTML = moment.middle;
    current = moment;
    el.dataset.moment = moves ? moment.kind : "";
    banner.textContent = moment.label ?? "";
    markSeats(moment);
    const cards = [...middle.querySelectorAll(".cd-laid > *")];
    for (const [index, card] of cards.entries()) card.classList.toggle("cd-shown", index === moment.shown);
    const pawn = seats.pawns[moment.seat];
    for (const [piece, spot] of Object.entries(moment.spots)) {
      const route = piece === pawn && moment.route.length ? moment.route : null;
      board.move(piece, spot, route, moves && moment.kind !== "began" ? (route ? ms : ms * 0.7) : 0);
    }
    if (!moves) return;
    const seat = seatAt(moment.seat);
    if (moment.kind === "passed" || moment.kind === "picking")
      fly(game, "cd-question-mark", seatAt(moment.asked_by), seat, moment.kind === "passed" ? ms * 0.45 : ms);
    if (moment.kind !== "showed") return;
    // The card turns over only for the one who asked.
    const isMine = moment.shown !== null && seats.names[moment.on_turn] === film.viewer;
    if (isMine) fly(game, "cd-back", seat, cards[moment.shown], ms * 0.6, { grow: 2, turnOver: true });
    else fly(game, "cd-back", seat, seatAt(moment.on_turn), ms * 0.8);
  }

  function next() {
    if (!queue.length) return settle();
    const moment = queue.shift();
    game.querySelector(".cd-prompt")?.setAttribute("data-caption", moment.caption);
    show(moment, moment.ms);
    tell("sound", moment);
    const speech = { words: moment.spoken, ended: null }; // frame.js fills in when it has ended
    if (moment.spoken && model.get("read_aloud")) tell("say", speech);
    const wait = (timer = setTimeout(async () => {
      if (speech.ended) await Promise.race([speech.ended, new Promise((done) => setTimeout(done, LONGEST_SPEECH_MS))]);
      if (timer === wait) next();
    }, moment.ms));
  }

  /** Go straight to the last moment, and let the waiting panels change. */
  function settle() {
    clearTimeout(timer);
    const last = queue.at(-1) ?? current;
    [queue, timer] = [[], null];
    for (const flying of el.querySelectorAll(".cd-flying")) flying.remove();
    show({ ...last, label: "" }, 0);
    board.finish();
    board.update();
    game.classList.remove("cd-animating");
    for (const panel of game.querySelectorAll(".cd-waits")) panel.dispatchEvent(new Event("cluedose:settled"));
  }

  function follow() {
    const [before, now] = [film, model.get("film")];
    if (!now.moments) return;
    board.build(); // Traits that change together are told of in any order.
    drawSeats();
    if (now.number === before?.number) return void (isAnimating() || board.update());
    film = now;
    clearTimeout(impatience);
    if (!before) board.update();
    const spoken = now.moments.map((moment) => moment.spoken).join(" ").trim();
    if (before && spoken && now.how !== "still") forReaders.textContent = spoken;
    // What one player was shown must not be played for the next.
    if (now.how !== "live" || now.viewer !== before?.viewer) [queue, timer] = [[], void clearTimeout(timer)];
    const last = now.moments.length - 1;
    if (now.how === "replay")
      queue = now.moments.map((moment, at) => (at < last ? { ...moment, label: now.label } : { ...moment, ms: 0, kind: "began", spoken: "" }));
    else queue.push(...now.moments);
    // A page that has just been loaded shows how things stand.
    const isWanted = now.how === "replay" || !prefersStill() || model.get("read_aloud");
    const isWatched = !document.hidden && (before || now.how === "opening");
    if (!isWanted || !isWatched || !queue.some((moment) => moment.ms)) return settle();
    game.classList.add("cd-animating");
    board.light([]);
    if (!timer) next();
  }

  function pick(place) {
    const walk = model.get("walks")[place];
    model.send(walk?.to ?? place);
    if (!walk?.ms) return;
    board.light([]);
    board.move(walk.pawn, walk.spot, walk.route, walk.ms);
    impatience = setTimeout(settle, PATIENCE_MS);
  }

  function skipAt(event) {
    if (!isAnimating() || event.target.closest(STAYS_USABLE) || !game.getClientRects().length) return;
    if (event.type === "keydown" && !["Enter", " ", "Escape"].includes(event.key)) return;
    if (event.type === "click" && event.target.closest(".cd-strip [data-pick]")) return;
    // What lay under the finger belongs to a moment that has passed.
    event.stopPropagation();
    event.preventDefault();
    tell("say", { words: "" });
    settle();
    model.send("skip");
  }

  /** The die rolls, and the cards that were not picked fall away, before Python has answered. */
  function beginAtOnce({ target }) {
    const begun = target.closest(".cd-do-roll") ?? (target.closest(".cd-do-suggest") && game.querySelector(".cd-tray"));
    begun?.classList.add("cd-begun");
    if (begun) setTimeout(() => begun.classList.remove("cd-begun"), PATIENCE_MS);
  }

  const listening = new AbortController();
  const { signal } = listening;
  game.addEventListener("click", skipAt, { capture: true, signal });
  root.addEventListener("keydown", skipAt, { capture: true, signal });
  game.addEventListener("click", beginAtOnce, { signal });
  for (const trait of ["film", "seats", "scene"]) model.on(`change:${trait}`, follow);
  follow();
  const stopPointing = keepPointing(game);
  return () => {
    clearTimeout(timer);
    clearTimeout(impatience);
    listening.abort();
    stopPointing();
  };
}

function render({ model, el }) {
  let [stop, frame] = [null, null];
  function attach() {
    const game = el.closest(".cluedose .cd-game");
    if (game) stop = playTable(model, el, game);
    else frame = requestAnimationFrame(attach);
  }
  attach();
  return () => {
    cancelAnimationFrame(frame);
    stop?.();
  };
}

export default { render };
