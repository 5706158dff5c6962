// Shows HTML from the kernel, reports clicks on [data-pick], and lets arrow keys roam a sheet.
// What the words point at has the class cd-follow, and is scrolled into view.
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Scrolls no further than it must to show the answer to a tap. What matters most comes last.
function reveal(el) {
  const root = el.closest(".cluedose");
  if (!el.firstChild || !root?.contains(document.activeElement)) return;
  const parts = [el, ...root.querySelectorAll(".cd-in-view"), ...root.querySelectorAll(".cd-gist")];
  if (root.offsetHeight < innerHeight) parts.unshift(root);
  for (const part of parts) part.scrollIntoView({ block: "nearest" });
}

function render({ model, el }) {
  followClasses(model, el);
  let [lastPick, isBehind, wasTapped] = [null, false, false];
  const classes = model.get("_dom_classes");
  if (classes.includes("cd-live")) el.setAttribute("role", "status");
  if (classes.includes("cd-scroll")) el.tabIndex = 0;

  // While a turn is animated, a panel with the class cd-waits gives nothing away. But it answers
  // its own taps, and puts secrets away at once.
  function paintOrWait() {
    const hidesSecret = el.querySelector(".cd-secret") && !model.get("html").includes('class="cd-secret');
    isBehind = el.matches(".cd-animating .cd-waits") && !hidesSecret && !wasTapped;
    wasTapped = false;
    if (!isBehind) paint();
  }

  function paint() {
    const hadFocus = el.contains(document.activeElement) && document.activeElement !== el;
    el.innerHTML = model.get("html");
    for (const button of el.querySelectorAll("button:is(.cd-on, .cd-off)"))
      button.setAttribute("aria-pressed", button.matches(".cd-on"));
    const last = [...el.querySelectorAll("[data-pick]")].find((e) => e.dataset.pick === lastPick);
    // A sheet is one stop for the Tab key, not a hundred.
    const boxes = [...el.querySelectorAll("button.cd-box")];
    const stop = boxes.includes(last) ? last : boxes[0];
    for (const box of boxes) box.tabIndex = box === stop ? 0 : -1;
    if (hadFocus) last?.focus({ preventScroll: true });
    else if (el.isConnected) requestAnimationFrame(() => el.querySelector(".cd-follow")?.scrollIntoView({ block: "nearest", inline: "center" }));
  }

  el.addEventListener("focusin", (event) => (lastPick = event.target.dataset.pick ?? lastPick));
  el.addEventListener("click", (event) => {
    const picked = event.target.closest("[data-pick]");
    wasTapped = Boolean(picked && el.closest(".cd-animating"));
    if (picked) model.send(JSON.parse(picked.dataset.pick));
  });
  el.addEventListener("keydown", (event) => {
    const box = event.target;
    if (!ARROWS[event.key] || !box.matches("button.cd-box")) return;
    const rows = [...el.querySelectorAll("tbody tr")].map((tr) => [...tr.querySelectorAll("button")]);
    const row = rows.findIndex((boxes) => boxes.includes(box));
    const [down, right] = ARROWS[event.key];
    const next = rows[row + down]?.[rows[row].indexOf(box) + right];
    event.preventDefault();
    if (!next) return;
    [box.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  el.addEventListener("cluedose:settled", () => isBehind && paintOrWait());
  model.on("change:html", paintOrWait);
  // A little later, when the other panels have changed too.
  if (classes.includes("cd-reveal")) model.on("change:html", () => setTimeout(reveal, 80, el));
  paint();
}

export default { render };
