// Follows the teacher, and raises the pupil's hand. steering_socket.py is the other end.
const steering = document.querySelector("#steering");
const pause = steering.querySelector("dialog");
const hand = document.querySelector(".cd-raise");
const greeting = document.querySelector("[data-name]");
let socket, retry;
let paused = false;

function follow({ stamp, name, go, ...state }) {
  if (go && go !== location.pathname) return location.assign(go);
  if (stamp !== steering.dataset.stamp || (greeting && name !== greeting.dataset.name)) return location.replace(location.pathname);
  hand?.setAttribute("aria-pressed", state.hand);
  if (hand) hand.disabled = false;
  showPause(state.paused);
}

function showPause(wanted) {
  paused = wanted;
  if (!paused) pause.close();
  else if (!pause.open) pause.showModal();
}

function hangUp() {
  clearTimeout(retry);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/steering?lang=${document.documentElement.lang}`);
  socket.onmessage = ({ data }) => follow(JSON.parse(data));
  socket.onclose = () => {
    if (hand) hand.disabled = true;
    retry = setTimeout(connect, 2000);
  };
}

hand?.addEventListener("click", ({ detail }) => {
  if (detail < 2 && socket.readyState === WebSocket.OPEN) socket.send(hand.getAttribute("aria-pressed") === "true" ? "hand down" : "hand up");
});
pause.addEventListener("close", () => showPause(paused)); // Escape does not end a pause
// A socket can look open long after the network has gone, as when a tablet wakes.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", hangUp);
connect();
