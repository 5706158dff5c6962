// Keeps the pupil's work in the browser's IndexedDB, as {text, date, stamp} by name.
//
// A tab never writes over something that it has not seen, and tells the other tabs what it writes.
const [DATABASE, VERSION, FILES] = ["cluedose", 1, "files"];
const TAB = Math.random().toString(36).slice(2);

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Saves {
  /** `on` has `news(files)`, `overtaken()` and `stored(whether)`. */
  constructor(on) {
    this.on = on;
    this.files = {};
    this.unstored = new Set();
    this.writes = 0;
    this.tabs = new BroadcastChannel("cluedose-saves");
    this.tabs.onmessage = ({ data }) => (Object.assign(this.files, data), on.news(data));
    this.ready = this.readAll().catch(() => on.stored(false));
  }

  connect() {
    this.database ??= (async () => {
      const opening = indexedDB.open(DATABASE, VERSION);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      return answer(opening);
    })();
    return this.database;
  }

  async readAll() {
    const files = (await this.connect()).transaction(FILES).objectStore(FILES);
    const [names, saved] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
    names.forEach((name, index) => (this.files[name] = saved[index]));
  }

  /** A text of null deletes the file. What cannot be stored stays in memory, and is tried again. */
  write(name, text) {
    const seen = this.files[name]?.stamp;
    this.files[name] = text === null ? null : { text, date: Date.now(), stamp: `${TAB} ${++this.writes}` };
    for (const other of this.unstored) if (other !== name) this.store(other);
    if (this.writes === 1) navigator.storage?.persist?.().catch(() => {});
    return this.store(name, seen);
  }

  async store(name, seen) {
    const file = this.files[name];
    try {
      const transaction = (await this.connect()).transaction(FILES, "readwrite");
      const ended = new Promise((end) => (transaction.oncomplete = transaction.onabort = end));
      const files = transaction.objectStore(FILES);
      const there = await answer(files.get(name));
      const unseen = there && there.stamp !== seen && !there.stamp.startsWith(TAB) && there.text !== file?.text;
      if (unseen && !this.unstored.has(name)) return (this.files[name] = there), this.on.overtaken();
      file ? files.put(file, name) : files.delete(name);
      if ((await ended).type === "abort") throw transaction.error;
      this.unstored.delete(name);
      this.tabs.postMessage({ [name]: file });
    } catch (error) {
      console.warn(error);
      this.database = null; // a browser may close the connection while the page sleeps
      this.unstored.add(name);
    }
    this.on.stored(this.unstored.size === 0);
  }
}
