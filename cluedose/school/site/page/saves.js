// Keeps the pupil's work in the browser's IndexedDB, as {text, date, stamp} by name.
//
// A tab never writes over something that it has not seen, and tells the other tabs what it writes.
// A browser drops the unfinished writes of a page that is left. So each change is first noted in
// localStorage, which takes it at once, and the next page to open finishes it.
const [DATABASE, VERSION, FILES] = ["cluedose", 1, "files"];
const NOTE = `cluedose-change-${VERSION} `;
const TAB = Math.random().toString(36).slice(2);

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function withNotes(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn(error); // it may be forbidden or full, and IndexedDB work all the same
  }
}

export class Saves {
  /** `on` has `news(files)`, `overtaken()` and `stored(whether)`. */
  constructor(on) {
    this.on = on;
    this.files = {};
    this.changes = new Map(); // by name, the latest that is not stored yet
    this.unstored = new Set(); // the names of those that the browser has refused
    this.writes = 0;
    this.tabs = new BroadcastChannel("cluedose-saves");
    this.tabs.onmessage = ({ data }) => {
      if (Object.values(data).some((file) => file?.stamp.startsWith(TAB))) return; // it finished ours
      Object.assign(this.files, data);
      on.news(data);
    };
    this.ready = this.readAll().catch(() => on.stored(false));
  }

  connect() {
    this.database ??= (async () => {
      const opening = indexedDB.open(DATABASE, VERSION);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      const database = await answer(opening);
      database.onversionchange = () => database.close(); // or a newer site would wait for this tab
      return database;
    })();
    return this.database;
  }

  async readAll() {
    const files = (await this.connect()).transaction(FILES).objectStore(FILES);
    const [names, saved] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
    names.forEach((name, index) => (this.files[name] = saved[index]));
  }

  /** Store what other pages have left unfinished. Resolves when `files` is up to date. */
  async catchUp() {
    await this.ready;
    for (const key of withNotes(Object.keys) ?? []) {
      const change = key.startsWith(NOTE) && withNotes((notes) => JSON.parse(notes.getItem(key)));
      if (!change || this.changes.has(change.name)) continue;
      this.begin(change);
      await this.store(change);
    }
  }

  /** A text of null deletes the file. What cannot be stored stays in memory, and is tried again.
   * Resolves to false if the browser has refused it. */
  write(name, text) {
    const [stamp, earlier] = [`${TAB} ${++this.writes}`, this.changes.get(name)];
    const file = text === null ? null : { text, date: Date.now(), stamp };
    const change = { name, stamp, file, seen: [...(earlier?.seen ?? []), this.files[name]?.stamp] };
    withNotes((notes) => notes.setItem(NOTE + stamp, JSON.stringify(change)));
    if (earlier) this.end(earlier);
    this.begin(change);
    for (const other of this.unstored) this.store(this.changes.get(other));
    if (this.writes === 1) navigator.storage?.persist?.().catch(() => {});
    return this.store(change);
  }

  begin(change) {
    this.changes.set(change.name, change);
    this.files[change.name] = change.file;
  }

  end(change) {
    withNotes((notes) => notes.removeItem(NOTE + change.stamp));
    if (this.changes.get(change.name) !== change) return;
    this.changes.delete(change.name);
    this.unstored.delete(change.name);
  }

  async store(change) {
    const { name, stamp, file, seen } = change;
    try {
      const transaction = (await this.connect()).transaction(FILES, "readwrite");
      const ended = new Promise((end) => (transaction.oncomplete = transaction.onabort = end));
      const files = transaction.objectStore(FILES);
      const there = await answer(files.get(name));
      const isOurs = stamp.startsWith(TAB);
      const known = !there || seen.includes(there.stamp) || (isOurs && there.stamp.startsWith(TAB));
      if (known || there.text === file?.text) {
        file ? files.put(file, name) : files.delete(name);
        if ((await ended).type === "abort") throw transaction.error;
        this.tabs.postMessage({ [name]: file });
      } else {
        this.files[name] = there;
        if (isOurs) this.on.overtaken();
      }
      this.end(change);
    } catch (error) {
      console.warn(error);
      this.database = null; // a browser may close the connection while the page sleeps
      if (this.changes.has(name)) this.unstored.add(name);
    }
    this.on.stored(this.unstored.size === 0);
    return !this.unstored.has(name);
  }
}
