// Serves one version of the site from the device. offline.py writes it after copies.js and `FILES`,
// which gives each file's hash and its group: "light", "notebooks", or "" to keep it once it is used.
//
// A new version is installed beside this one, with every group that this one has kept. It takes
// over when a page asks it to, or when no page is left.
const ROOT = self.registration.scope;
const GROUPS = ["light", "notebooks"];
const SIDE_BY_SIDE = 4; // downloads
const copies = new Copies(ROOT);
const keeping = {}; // promises, by group

async function download(path) {
  return copies.download(fetch, new URL(path, ROOT).href, FILES[path].hash);
}

async function keepAll(group) {
  const paths = Object.keys(FILES).filter((path) => FILES[path].group === group);
  async function keepSome() {
    for (let path; (path = paths.pop()); ) {
      if (!(await copies.find(FILES[path].hash))) await copies.put(FILES[path].hash, await download(path));
    }
  }
  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, keepSome));
  await copies.put(group, new Response()); // A later version keeps this group too.
}

function keep(group) {
  return (keeping[group] ??= keepAll(group).finally(() => delete keeping[group]));
}

async function install() {
  for (const group of GROUPS) if (group === "light" || (await copies.find(group))) await keep(group);
}

async function activate() {
  await self.clients.claim();
  await copies.deleteAllBut([...GROUPS, ...Object.values(FILES).map(({ hash }) => hash)]);
  await caches.delete(`cluedose ${ROOT}python/`); // where the first release kept Python
}

async function serve(path, event) {
  const copy = await copies.find(FILES[path].hash);
  if (copy) return copy;
  const response = await download(path);
  event.waitUntil(copies.put(FILES[path].hash, response.clone()).catch(console.warn));
  return response;
}

function pathOf({ url }) {
  const path = url.split(/[?#]/)[0].slice(ROOT.length).replaceAll("%40", "@");
  return url.startsWith(ROOT) ? path.replace(/(^|\/)$/, "$1index.html") : "";
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const path = pathOf(event.request);
  if (event.request.method !== "GET" || !Object.hasOwn(FILES, path)) return;
  // If the browser has thrown the copies away and the site has changed, the host's page is whole.
  const orFromHost = (error) => (event.request.mode === "navigate" ? fetch(event.request) : Promise.reject(error));
  event.respondWith(serve(path, event).catch(orFromHost));
});
addEventListener("message", (event) => {
  const { data, ports } = event;
  if (data.takeOver) self.skipWaiting();
  if (data.keep) event.waitUntil(keep(data.keep).then(() => ports[0].postMessage(true), () => ports[0].postMessage(false)));
});
