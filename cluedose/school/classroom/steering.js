// Follows the teacher, and raises the pupil's hand. steering_socket.py is the other end.
const steering = document.querySelector("#steering");
const pause = steering.querySelector(".cd-pause");
const question = steering.querySelector(".cd-question");
const hand = document.querySelector(".cd-raise");
const greeting = document.querySelector("[data-name]");
const whose = document.querySelector(".cd-whose");
const { stamp } = document.body.dataset;
const MEMORY = "cluedose-tab"; // see TabMemory in steering.py
let socket, retry;
let wanted = {};

function follow(state) {
  const isRenamed = greeting && state.name !== greeting.dataset.name;
  if (state.stamp !== stamp || isRenamed) return leave(() => location.replace(steering.dataset.reloadTo));
  if (!state.tab) return; // The tablet is asking who is there.
  sessionStorage.setItem(MEMORY, new URLSearchParams(state.tab));
  if (state.address !== location.pathname) return leave(() => location.assign(state.address));
  if (whose) whose.textContent = state.name;
  hand?.setAttribute("aria-pressed", state.hand);
  if (hand) hand.disabled = false;
  wanted = state;
  cover();
}

function leave(go) {
  hangUp(); // The next page reads the state anew.
  go();
  retry = setTimeout(connect, 5000);
}

// A question lies over the page in a frame, so all is as it was when the question ends.
function cover() {
  if (question.firstChild?.getAttribute("src") !== wanted.question) {
    const frame = Object.assign(document.createElement("iframe"), { title: question.getAttribute("aria-label") });
    question.replaceChildren(...(wanted.question ? [Object.assign(frame, { src: wanted.question })] : []));
  }
  const [top, other] = wanted.paused ? [pause, question] : [question, pause];
  other.close();
  if (!wanted.paused && !wanted.question) top.close();
  else if (!top.open) top.showModal();
}

function hangUp() {
  clearTimeout(retry);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function connect() {
  hangUp();
  const page = new URLSearchParams({ lang: document.documentElement.lang, stamp, address: location.pathname });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/steering?${page}&${sessionStorage.getItem(MEMORY) ?? ""}`);
  socket.onmessage = ({ data }) => follow(JSON.parse(data));
  socket.onclose = () => {
    if (hand) hand.disabled = true;
    retry = setTimeout(connect, 2000);
  };
}

hand?.addEventListener("click", ({ detail }) => {
  if (detail < 2 && socket.readyState === WebSocket.OPEN) socket.send(hand.getAttribute("aria-pressed") === "true" ? "hand down" : "hand up");
});
for (const dialog of [pause, question]) dialog.addEventListener("close", cover); // Escape ends neither
// A socket can look open long after the network has gone, as when a tablet wakes.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", hangUp);
connect();
