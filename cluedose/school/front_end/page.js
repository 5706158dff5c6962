
// Fills the page's slots from the updates that Python sends, and numbers the messages that go back.
// It is served after views.js. The transport is the classroom's connection.js or the site's light.js.
export const main = document.querySelector("main");
export const unanswered = new Map(); // messages by number, kept until Python has acted on them
const filled = new Map(); // for each slot that is filled, its widget's id or its HTML
const slots = () => main.querySelectorAll(".cd-output");
let lastNumber = 0;
let send;

export function sendWith(transport) {
  send = transport;
}

function post(message) {
  unanswered.set(++lastNumber, { ...message, number: lastNumber });
  showWaiting();
  send(unanswered.get(lastNumber));
}

export function showWaiting() {
  document.body.classList.toggle("cd-waiting", unanswered.size > 0);
}

// The update's files must have been loaded, by `loadFiles`.
export function showUpdate({ widgets = {}, outputs = {}, messages = [], event, detail }) {
  updateWidgets(widgets);
  for (const [index, output] of Object.entries(outputs)) fill(slots()[index], output);
  while (rendering.length) guarded(rendering.shift());
  messages.forEach(deliver);
  showWaiting();
  if (event) document.dispatchEvent(new CustomEvent(`cluedose:${event}`, { detail }));
}

// Python builds the page again from the saves. Each screen's room is kept, so nothing jumps.
export function startAfresh() {
  for (const slot of filled.keys()) slot.style.minHeight = `${slot.offsetHeight}px`;
  for (const { views } of models.values()) views.forEach((view) => view.remove());
  models.clear();
  filled.clear();
  main.setAttribute("aria-busy", true);
}

function fill(slot, { widget, html }) {
  if (filled.has(slot) && filled.get(slot) === (widget ?? html)) return;
  if (widget) slot.replaceChildren(draw(widget).el);
  else slot.innerHTML = html ?? document.getElementById("failed").innerHTML;
  slot.style.minHeight = "";
  filled.set(slot, widget ?? html);
  main.setAttribute("aria-busy", filled.size < slots().length);
}
