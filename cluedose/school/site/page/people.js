// The people who share this browser, and which of them is working in this tab. It draws nothing.
//
// Each has a folder among the saves. The first one's is the top, where the work of a site that knew
// no people lies. A name stands in one place: the file that the homework takes it from.
const FIRST = "first";
const FOLDER = /^people\/([0-9a-f]{16})\//;
const SENDER = "home/settings/homework.json"; // see homework/session.py
const REMEMBERED = "cluedose-working-1";
const LONG_BREAK_MS = 45 * 60 * 1000; // after so long, it may be somebody else
export const LONGEST_NAME = 24; // see pupil_name.py

const ownerOf = (name) => name.match(FOLDER)?.[1] ?? FIRST;
const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Return what `read` returns, or null if storage is forbidden or holds something damaged. */
function orNull(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

/** One person's part of the saves. It has `files` and `write`, as `Saves` has. */
export class OwnSaves {
  constructor(saves, id) {
    Object.assign(this, { saves, id, folder: id === FIRST ? "" : `people/${id}/` });
  }

  get files() {
    return this.among(this.saves.files);
  }

  /** This person's files among everybody's, by their names within the folder. */
  among(files) {
    const own = Object.entries(files).filter(([name]) => ownerOf(name) === this.id);
    return Object.fromEntries(own.map(([name, file]) => [name.slice(this.folder.length), file]));
  }

  write(name, text) {
    return this.saves.write(this.folder + name, text);
  }

  /** It is empty until one has been given. */
  get name() {
    const name = orNull(() => JSON.parse(this.saves.files[this.folder + SENDER].text).name);
    return typeof name === "string" ? name : "";
  }

  giveName(name) {
    return this.write(SENDER, JSON.stringify({ format: "cluedose-homework", version: 1, name, id: newId() }));
  }
}

export class People {
  /** `changedHands()` is called when somebody else has begun to work in another tab. */
  constructor(saves, changedHands) {
    this.saves = saves;
    this.working = orNull(() => JSON.parse(sessionStorage.getItem(REMEMBERED))); // {id, time}
    this.tabs = new BroadcastChannel("cluedose-people");
    this.tabs.onmessage = ({ data: id }) => {
      if (!this.working || id === this.working.id) return;
      this.remember(null);
      changedHands();
    };
  }

  /** Everybody who has saved anything, in the order of their names. */
  get all() {
    const saved = Object.keys(this.saves.files).filter((name) => this.saves.files[name]);
    const people = [...new Set(saved.map(ownerOf))].map((id) => new OwnSaves(this.saves, id));
    return people.sort((one, other) => one.name.localeCompare(other.name) || one.id.localeCompare(other.id));
  }

  /** Whether somebody has worked in this tab so lately that it must be the same person. */
  get isSure() {
    return Math.abs(Date.now() - this.working?.time) < LONG_BREAK_MS;
  }

  /** Return who is working, or null if that must be asked. In an empty browser it is the first. */
  known() {
    const { all } = this;
    if (!all.length) return this.choose(new OwnSaves(this.saves, FIRST));
    const isThere = this.working?.id === FIRST || all.some(({ id }) => id === this.working?.id);
    return this.isSure && isThere ? new OwnSaves(this.saves, this.working.id) : null;
  }

  choose(person) {
    this.remember({ id: person.id, time: Date.now() });
    this.tabs.postMessage(person.id);
    return person;
  }

  /** Note that the same person is still at work. */
  stillHere() {
    if (this.isSure) this.remember({ ...this.working, time: Date.now() });
  }

  isTaken(name) {
    return this.all.some((person) => person.name.toLowerCase() === name.toLowerCase());
  }

  /** Return a new person, who has no work. */
  async add(name) {
    const person = new OwnSaves(this.saves, this.all.length ? newId() : FIRST);
    await person.giveName(name);
    return person;
  }

  remember(working) {
    this.working = working;
    orNull(() => sessionStorage.setItem(REMEMBERED, JSON.stringify(working)));
  }
}
