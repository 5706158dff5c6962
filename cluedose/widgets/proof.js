
// Plays the proofs of pictures/proof.py on their notepads, a step at a time. Step 0 is the outline.
const PROOF_SIGNS = { has: "✓", lacks: "✕" };
const NARROW_PROOF = 520; // pixels, as in proof.css

/** The marks on the notepad after so many steps. What was only supposed is rubbed out afterwards. */
function marksAfter(steps, count) {
  const now = steps[count - 1].label;
  const isRubbedOut = ({ label }) => !now.startsWith(label.slice(0, label.lastIndexOf(".") + 1));
  return steps.slice(0, count).filter((step) => !isRubbedOut(step))
    .flatMap((step) => step.fills.map((mark) => ({ mark, supposed: step.label.includes(".") })));
}

function showStep(player, wanted) {
  const items = [...player.querySelectorAll("[data-step]")];
  const steps = items.map((item) => JSON.parse(item.dataset.step));
  const at = wanted > items.length ? 0 : Math.max(0, wanted);
  player.dataset.at = at;
  player.classList.toggle("cd-stepping", at > 0);
  for (const [index, item] of items.entries()) item.classList.toggle("cd-this-step", index + 1 === at);
  for (const part of player.querySelectorAll("details")) part.open = part.contains(items[at - 1] ?? null);
  const count = player.querySelector(".cd-proof-count");
  if (count) count.textContent = `${at} / ${items.length}`;

  const boxes = [...player.querySelectorAll("[data-card]")];
  const boxOf = ([card, holder]) => boxes.find(({ dataset }) => dataset.card === card && dataset.holder === holder);
  for (const box of boxes) Object.assign(box, { className: "cd-box", textContent: "" });
  if (!at) return;
  for (const { mark, supposed } of marksAfter(steps, at)) {
    const box = boxOf(mark);
    box.textContent += PROOF_SIGNS[mark[2]]; // At a clash, a box may get both.
    box.classList.add(`cd-${mark[2]}`, supposed ? "cd-supposed" : "cd-proved");
  }
  const { uses, fills } = steps[at - 1];
  for (const mark of uses) boxOf(mark)?.classList.add("cd-used");
  for (const mark of fills) boxOf(mark).classList.add("cd-just-filled");
  // The notepad shows as many rows as there is room for: the proof's, this part's or this step's.
  const ofPart = steps.filter((_, index) => items[index].parentElement === items[at - 1].parentElement);
  const cardsOf = (some) => new Set(some.flatMap((step) => [...step.uses, ...step.fills]).map(([card]) => card));
  const most = player.clientWidth < NARROW_PROOF ? 5 : 13;
  const cards = [steps, ofPart].map(cardsOf).find(({ size }) => size <= most) ?? cardsOf([steps[at - 1]]);
  for (const box of boxes) box.closest("tr").classList.toggle("cd-other-row", !cards.has(box.dataset.card));
  for (const table of player.querySelectorAll("table")) table.hidden = !table.querySelector("tbody tr:not(.cd-other-row)");
}

function playProofs(root) {
  root.addEventListener("click", (event) => {
    const player = event.target.closest(".cd-proof-player:not(.cd-one-step)");
    if (!player) return;
    const items = [...player.querySelectorAll("[data-step]")];
    const [button, summary, item] = ["[data-by]", "summary", "[data-step]"].map((one) => event.target.closest(one));
    if (button) {
      showStep(player, Number(player.dataset.at ?? 0) + Number(button.dataset.by));
      if (!usable(button)) [...player.querySelectorAll("[data-by='1']")].find(usable).focus({ preventScroll: true });
    } else if (summary && player.contains(summary)) {
      event.preventDefault();
      const part = summary.parentElement;
      showStep(player, part.open ? 0 : items.findIndex((each) => part.contains(each)) + 1);
    } else if (item) showStep(player, items.indexOf(item) + 1);
  });
  // A proof of one step has no outline to begin with.
  const begin = () => root.querySelectorAll(".cd-one-step:not([data-at])").forEach((player) => showStep(player, 1));
  const changes = new MutationObserver(begin);
  changes.observe(root, { subtree: true, childList: true });
  begin();
  return () => changes.disconnect();
}
