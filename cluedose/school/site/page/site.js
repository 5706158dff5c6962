// What both kinds of page share: the address, the saves, who is working, and new versions.
// One page is open at a time, and those of one kind share the tab's Python. light.js shows the
// pages without code, and notebook.js the lessons with code.
import { isLesson, Links, ROOT } from "./link.js";
import { Offline } from "./offline.js";
import { People } from "./people.js";
import { Saves } from "./saves.js";
import { Surround } from "./surround.js";
import { askWho } from "./who.js";

export const HOME = "home/"; // the names of Python's saves begin so
const NOTEBOOKS = "notebooks/"; // and those of the lessons that have been changed
const HOMEWORK = "homework-link"; // the save that holds the latest such link
const [SCRIPTS, FETCHED, IMPORTED] = [0.2, 0.6, 0.9];
export const PROGRESS = { SCRIPTS, IMPORTED }; // how full the progress bar is after each step
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** The site has been published anew, and this version's files are gone from the host. */
class Withdrawn extends Error {}

export async function ownJson(path) {
  const answer = await fetch(new URL(path, import.meta.url));
  if (!answer.ok) throw new (answer.status === 404 ? Withdrawn : Error)(`${path}: ${answer.status}`);
  return answer.json();
}

/** A subclass has `isLight`, `show(link)`, `close()`, `stopPython()` and `tellPython(message)`. */
export class Site {
  constructor(config) {
    this.config = config;
    this.links = new Links(config);
    this.surround = new Surround(this.isLight);
    this.saves = new Saves({
      news: (files) => this.person && this.tellPython({ saves: pythonsOwn(this.person.among(files)) }),
      overtaken: () => this.giveWay(),
      stored: (whether) =>
        whether ? this.surround.hideNotice("not_stored") : this.surround.notice("not_stored", { lasting: true }),
    });
    this.people = new People(this.saves, () => this.person && this.askWho());
    this.somebodyWorks = new Promise((resolve) => (this.beginWork = resolve));
    for (const press of ["pointerdown", "keydown"]) addEventListener(press, () => this.notePress(), true);
    // Two tabs would each move the bots of one game, so a page goes on where it was opened last.
    this.tabs = new BroadcastChannel("cluedose-pages");
    this.tabs.onmessage = ({ data }) => data === this.pageKey && this.giveWay();
    this.offline = new Offline({ newVersion: () => this.offerNewVersion(), replaced: () => this.followNewVersion() });
    addEventListener("popstate", () => this.openAddress());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // It has missed saves.
    addEventListener("click", (event) => this.followLink(event), true);
    addEventListener("beforeunload", (event) => this.hasUnsavedWork && event.preventDefault());
  }

  get pageKey() {
    return `${this.person?.id} ${this.link?.page}`;
  }

  get hasUnsavedWork() {
    return this.saves.unstored.size > 0;
  }

  /** Resolves when Python has acted on all that the pupil has done. */
  async settled() {}

  /** Resolves when the saves are up to date, and it is known whose they are. */
  async findPerson() {
    await this.saves.catchUp();
    const known = this.asking ? null : this.people.known();
    await (known ? this.workAs(known) : this.askWho());
  }

  async takeOver() {
    await this.findPerson();
    this.tabs.postMessage(this.pageKey);
  }

  askWho() {
    this.asking ??= this.settled()
      .then(() => askWho(this.people, this.surround.words))
      .then(async (person) => {
        const isNewName = this.person?.id === person.id && this.shownName !== person.name;
        await this.workAs(person);
        this.asking = null;
        if (isNewName) this.open({ ...this.link }); // The start page shows it.
      });
    return this.asking;
  }

  /** Python holds one person's files and names, so another person gets another Python. */
  async workAs(person) {
    if (this.person && this.person.id !== person.id) {
      this.close();
      this.progress("opening", 0);
      location.reload();
      await new Promise(() => {}); // Nothing more happens on this page.
    }
    this.person = person;
    this.showName();
    this.beginWork();
  }

  notePress() {
    if (!this.asking) this.isInUse = true;
    if (this.people.isSure) this.people.stillHere();
    else if (this.person) this.findPerson();
  }

  showName() {
    this.nameButton ??= this.surround.button("who", () => this.askWho());
    const name = (this.shownName = this.person.name);
    this.nameButton.textContent = name ? `${name} · ${this.surround.words.not_you}` : this.surround.words.who;
  }

  /** The way back, then these buttons, the other languages and the name. */
  showBar(...buttons) {
    const { link, surround, person } = this;
    const { lang, story } = link;
    const ways = link.page === "start" ? [] : [surround.button("home", () => this.go({ page: "start", lang, story }))];
    if (link.homework && person && person.files[HOMEWORK]?.text !== this.links.search(link)) person.write(HOMEWORK, this.links.search(link));
    const homework = person?.files[HOMEWORK]?.text;
    if (homework && !link.homework) ways.push(surround.button("homework", () => this.go({ ...this.links.read(homework).link, lang })));
    const others = isLesson(link) || link.homework ? this.config.choices.lang.filter((other) => other !== lang) : [];
    const languages = others.map((other) =>
      Object.assign(surround.button("language", () => this.go({ ...link, lang: other })), { lang: other, textContent: this.config.words[other].language }),
    );
    surround.showBar(ways, [...buttons, ...languages, ...(person ? [this.nameButton] : [])]);
  }

  /** Take a message from Python's worker. */
  hear({ fetched, imported, save, badStory, failed }) {
    if (badStory) this.surround.notice("bad_link", { detail: "story" });
    if (save && !this.stopped) {
      this.person.write(HOME + save.name, save.text);
      this.showName();
    }
    if (failed) this.fail();
    if (fetched !== undefined) this.progress(fetched < 1 ? "fetching" : "starting", SCRIPTS, FETCHED, fetched);
    if (imported !== undefined) this.progress("starting", FETCHED, IMPORTED, imported);
  }

  progress(key, from, to = from, share = 0) {
    if (!this.stopped) this.surround.loading(key, from + share * (to - from));
  }

  get pythonsSaves() {
    return pythonsOwn(this.person.files);
  }

  get pythonsLink() {
    return { ...this.link, site: ROOT.href };
  }

  /** The page is in use. After a reload the pupil goes on where they were, whatever the link began with. */
  uncover() {
    this.surround.uncover();
    for (const name of ["puzzle", "level", "cards", "skill"]) delete this.link[name];
    history.replaceState(null, "", this.links.address(this.link));
    this.offline.keep(this.isLight ? "light" : "notebooks").then((isKept) => this.surround.showOffline(isKept));
  }

  openAddress() {
    const { link, ignored } = this.links.read(location.search);
    // The file is named, since a browser may have kept the first release's page for the bare folder.
    const otherKind = this.isLight ? "lab/index.html" : "index.html";
    if (this.links.isLight(link) !== this.isLight) {
      this.close();
      return location.replace(ROOT + otherKind + location.search);
    }
    this.open(link);
    if (ignored.length) this.surround.notice("bad_link", { detail: ignored.join(", ") });
  }

  followLink(event) {
    const anchor = event.target.closest?.("a:not([target]), .jp-MarkdownOutput a");
    if (!anchor || !this.links.isOurs(anchor)) return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(this.links.read(anchor.search).link);
  }

  async go(link) {
    const address = this.links.address(link);
    if (this.links.isLight(link) !== this.isLight || this.hasFailed) {
      await this.settled();
      return location.assign(address);
    }
    history.pushState(null, "", address);
    this.open(link);
  }

  open(link) {
    if (this.isOutdated || this.hasFailed) return location.reload();
    const isFirst = !this.link;
    this.close();
    Object.assign(this, { link, stopped: false });
    ["bad_link", "not_this_lesson"].forEach(this.surround.hideNotice); // they were about the last page
    this.surround.speak(link.lang, this.config.words[link.lang]);
    if (this.person) this.showName();
    this.showBar();
    this.show(link).catch((error) => (error instanceof Withdrawn && !isFirst ? location.reload() : this.fail(error)));
  }

  giveWay() {
    this.stopped = true;
    this.close();
    this.stopPython();
    this.surround.stop("elsewhere", "go_on_here", () => this.open(this.link));
  }

  fail(error) {
    if (error) console.error(error);
    this.stopped = this.hasFailed = true;
    this.surround.stop("failed", "try_again", () => location.reload());
    this.offline.useNewVersion(); // It may be that this version's files can no longer be had.
  }

  /** A whole new version has been fetched. Somebody who is at work chooses when to change. */
  offerNewVersion() {
    if (!document.hidden && (!this.isInUse || this.hasFailed)) return this.offline.useNewVersion();
    this.surround.notice("new_version", { action: ["update", () => this.offline.useNewVersion()] });
  }

  /** The browser now serves another version than this page's. A tab that is out of sight can wait. */
  async followNewVersion() {
    this.isOutdated = true;
    await this.settled();
    const reloadIfSeen = () => document.hidden || (this.stopped && !this.hasFailed) || location.reload();
    document.addEventListener("visibilitychange", reloadIfSeen);
    reloadIfSeen();
  }
}

/** The changed lessons are among them, for the homework: see homework/unchecked_code.py. */
function pythonsOwn(files) {
  const own = {};
  for (const [name, file] of Object.entries(files)) {
    if (name.startsWith(HOME)) own[name.slice(HOME.length)] = file;
    if (name.startsWith(NOTEBOOKS)) own[`lesson-code/${name.slice(NOTEBOOKS.length).replace("/", "-")}`] = file;
  }
  return own;
}
