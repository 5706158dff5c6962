// Tablets show no scroll bars. So each edge of a box that has more behind it gets a shadow, and an
// arrow that scrolls there.
const LEAST_HIDDEN = 6; // pixels; less than this is only padding
const TOWARDS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** How many pixels of a box's content lie behind each of its edges. */
function hiddenIn(box) {
  const [high, wide] = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
  if (high < LEAST_HIDDEN && wide < LEAST_HIDDEN) return {};
  const style = getComputedStyle(box);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  // A reversed column begins at its end, and counts its scrolling backwards from there.
  const up = box.scrollTop + (style.flexDirection === "column-reverse" ? high : 0);
  return {
    ...(scrolls(style.overflowY) && { up, down: high - up }),
    ...(scrolls(style.overflowX) && { left: box.scrollLeft, right: wide - box.scrollLeft }),
  };
}

/** The part of a box that the boxes around it do not cut off, measured from the screen's corner. */
function visiblePart(box, root) {
  const frames = [];
  for (let outer = box; outer !== root; outer = outer.parentElement)
    if (getComputedStyle(outer).overflow !== "visible") frames.push(outer.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.max(...frames.map((frame) => frame[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.min(...frames.map((frame) => frame[side])));
  const corner = root.getBoundingClientRect();
  return { left: left - corner.left - root.clientLeft, top: top - corner.top - root.clientTop, width: right - left, height: bottom - top };
}

function scrollSign(box, side) {
  const sign = Object.assign(document.createElement("div"), { className: `cd-more cd-more-${side}`, box, side });
  const arrow = sign.appendChild(Object.assign(document.createElement("span"), { className: "cd-repeat" }));
  const [across, down] = TOWARDS[side];
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  arrow.onclick = () => box.scrollBy({ left: across * box.clientWidth * 0.7, top: down * box.clientHeight * 0.7, behavior });
  return sign;
}

function showWhatScrolls(root) {
  const signs = Object.assign(document.createElement("div"), { className: "cd-scroll-signs" });
  signs.setAttribute("aria-hidden", "true"); // a screen reader reads the whole box anyway
  let timer = null;
  function update() {
    timer = null;
    const wanted = [];
    for (const box of root.querySelectorAll("div, ol, ul")) {
      for (const [side, pixels] of Object.entries(hiddenIn(box))) {
        const place = pixels >= LEAST_HIDDEN && visiblePart(box, root);
        if (place && place.width > 0 && place.height > 0) wanted.push({ box, side, place });
      }
    }
    const unused = new Set(signs.children);
    for (const { box, side, place } of wanted) {
      const sign = [...unused].find((old) => old.box === box && old.side === side) ?? signs.appendChild(scrollSign(box, side));
      unused.delete(sign);
      for (const [name, pixels] of Object.entries(place)) sign.style[name] = `${pixels}px`;
    }
    for (const sign of unused) sign.remove();
    if (!wanted.length) signs.remove();
    else if (!signs.isConnected) root.append(signs);
  }
  const soon = () => (timer ??= setTimeout(update, 60));
  const changes = new MutationObserver((records) => records.some(({ target }) => !signs.contains(target)) && soon());
  changes.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "open"] });
  const sizes = new ResizeObserver(soon);
  sizes.observe(root);
  for (const name of ["scroll", "animationend", "load"]) root.addEventListener(name, soon, true);
  return () => {
    clearTimeout(timer);
    changes.disconnect();
    sizes.disconnect();
  };
}
