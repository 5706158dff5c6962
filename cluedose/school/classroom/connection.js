// Keeps the page in touch with the server, where channel.py is the other end. It is served after the front end.
const PATIENCE_MS = 8000; // for a sign of life
const SLOWEST_UPLOAD = 20; // bytes in a millisecond
const UNSENT = `cluedose-unsent ${location.pathname}`;
let socket = null;
let page = ""; // the server's name for this page, to ask for it again
let attached = false; // the socket is open, and the server has said which page it leads to
let failures = 0;
let broken = false;
const notice = document.getElementById("not-counted");
let work = Promise.resolve(); // messages are taken in order, though one may wait for a script
let retry, doubt;

function explain(why) {
  for (const dialog of document.querySelectorAll("body > dialog")) {
    if (dialog.id !== why) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
}

sendWith((message) => {
  if (!attached) return;
  socket.send(JSON.stringify(message));
  check();
});

// Taps were meant for the page that they were made on. The server skips those that it has had.
function catchUp(isSamePage) {
  if (!isSamePage && unanswered.size) {
    notice.hidden = false;
    unanswered.clear();
  }
  for (const message of unanswered.values()) socket.send(JSON.stringify({ ...message, again: true }));
  attached = true;
  showWaiting();
}

// A socket can look open long after the network has gone, as when a tablet wakes.
function check() {
  doubt ??= setTimeout(() => {
    if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
    doubt = setTimeout(() => dropped({}), PATIENCE_MS + (socket?.bufferedAmount ?? 0) / SLOWEST_UPLOAD);
  }, 1000);
}

function hangUp(code) {
  clearTimeout(retry);
  clearTimeout(doubt);
  doubt = null;
  attached = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close(code);
  socket = null;
}

function connect() {
  hangUp(4001);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/live${location.pathname}?page=${page}&stamp=${document.body.dataset.stamp}&${history.state?.query ?? ""}`);
  socket.onclose = dropped;
  socket.onmessage = ({ data }) => {
    clearTimeout(doubt);
    doubt = null;
    const update = JSON.parse(data);
    unanswered.delete(update.done);
    if (update.page) catchUp(update.page === page);
    work = work.then(() => take(update)).catch(giveUp);
  };
  check();
}

// A browser does not fetch a failed script twice, so the page is loaded again once it can be.
function giveUp(error) {
  reportError(error);
  broken = true;
  dropped({});
}

function dropped({ code, reason }) {
  hangUp(4001);
  // By the teacher. A pupil's page is loaded again by steering.js, if need be, and else rebuilt.
  if (reason === "changed") {
    unanswered.clear(); // the press that changed the page is not answered
    return void (retry = setTimeout(connect, 300));
  }
  if (code === 4000) explain(reason);
  else if (failures++) explain(page ? "lost" : "blocked");
  // A page that the server has put to rest waits for the pupil, or tabs would chase each other out.
  if (reason !== "paused") retry = setTimeout(connect, Math.min(300 * 2 ** failures, 4000) + (code === 4000) * 4000);
}

async function take(update) {
  if (update.page) {
    if (broken) return location.reload();
    if (update.page !== page) startAfresh();
    [page, failures] = [update.page, 0];
    explain(null);
  }
  await loadFiles(update.widgets ?? {});
  showUpdate(update);
  if (update.dropped) notice.hidden = false;
}

function wake() {
  if (document.hidden) return;
  if (socket) check();
  else connect();
}

for (const dialog of document.querySelectorAll("body > dialog")) {
  dialog.querySelector("button").addEventListener("click", connect);
  dialog.addEventListener("cancel", connect);
}
notice.querySelector("button").addEventListener("click", () => (notice.hidden = true));
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", () => {
  if (unanswered.size && !attached) sessionStorage.setItem(UNSENT, "yes"); // to be told when this page is next opened
  hangUp(1000);
});
notice.hidden = !sessionStorage.getItem(UNSENT);
sessionStorage.removeItem(UNSENT);
setInterval(() => socket && wake(), 15000);
connect();
