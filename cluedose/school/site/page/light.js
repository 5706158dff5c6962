// The pages without code: the classroom's front end, with a worker in place of its websocket.
//
// A screen is first drawn as it was when the site was built, unless the pupil has a save that it
// would read. Python then builds the same widgets under the same ids, so early taps find them.
import { loadFiles, main, sendWith, showUpdate, showWaiting, startAfresh, unanswered } from "./front_end.js";
import { HOME, ownJson, pause, PROGRESS, Site } from "./site.js";
import { element } from "./surround.js";

const STORY = `${HOME}settings/story.txt`;
const HEAD_START_MS = 2000; // for the first screens, before Python's download takes the network

class LightSite extends Site {
  constructor(config) {
    super(config);
    this.pageNumber = 0;
    this.outbox = []; // until there is a worker
    this.updates = Promise.resolve(); // They are taken in order, though one may wait for a script.
    sendWith((message) => this.sendTap(message));
    main.addEventListener("click", (event) => this.noteClick(event), true);
    this.openAddress();
  }

  get isLight() {
    return true;
  }

  get hasUnsavedWork() {
    return super.hasUnsavedWork || (unanswered.size > 0 && !this.hasPython && !this.stopped);
  }

  async settled() {
    while (unanswered.size && !this.stopped) await pause(30);
  }

  startPython() {
    if (this.worker) return;
    this.worker = new Worker(new URL("light_worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data.cluedose);
    this.worker.onerror = () => this.fail();
    this.outbox.splice(0).forEach((message) => this.tellPython(message));
  }

  tellPython(message) {
    if (this.worker) this.worker.postMessage({ cluedose: message });
    else this.outbox.push(message);
  }

  stopPython() {
    this.tellPython({ close: true });
    this.hasGivenSaves = false; // Another tab goes on with them.
  }

  hear(message) {
    super.hear(message);
    if (message.imported === 1) this.hasPython = true;
    if (message.update) this.updates = this.updates.then(() => this.take(message.update)).catch((error) => this.fail(error));
  }

  close() {
    this.pageNumber += 1;
    startAfresh();
    main.replaceChildren();
    delete main.dataset.cluedose;
  }

  async show(link) {
    const number = this.pageNumber;
    const isCurrent = () => number === this.pageNumber;
    if (!this.hasPython) this.progress("fetching", PROGRESS.SCRIPTS);
    else this.surround.uncover();
    setTimeout(() => this.startPython(), this.offline.isServing ? 0 : HEAD_START_MS);
    const takeOver = this.takeOver();
    const page = await ownJson(`pages/${link.lang}/${link.page}.json`);
    if (!isCurrent()) return;
    this.layOut(page);
    await takeOver;
    if (!isCurrent()) return;
    this.showBar();
    // They are given once, since Python may be about to change them for a tap on the last page.
    const saves = this.hasGivenSaves ? {} : this.pythonsSaves;
    this.hasGivenSaves = true;
    this.tellPython({ saves, open: { page: number, link: this.pythonsLink, cells: page.cells } });
    if (page.rows) this.showEarlyHomework(page.rows);
    if (!this.hasPython) await this.showEarlyScreens(isCurrent).catch(console.warn);
    this.startPython();
  }

  layOut({ title, layout }) {
    const { link, links } = this;
    const { words } = this.surround;
    document.title = link.page === "start" ? "Cluedose" : `Cluedose: ${title}`;
    const slot = () => element("div", { className: "cd-output" }, element("p", { className: "cd-page cd-loading" }, words.loading));
    main.replaceChildren(...layout.map((html) => (html === null ? slot() : element("div", { className: "cd-page cd-prose", innerHTML: html }))));
    main.dataset.page = link.page;
    const here = `https://notebooks.invalid/${links.path({ ...link, page: "start" })}`; // only to resolve against
    for (const anchor of main.querySelectorAll("a[href$='.ipynb']:not([href*=':'])")) {
      anchor.href = links.address(links.to(new URL(anchor.getAttribute("href"), here).pathname.slice(1), link));
    }
    document.getElementById("failed").content.firstElementChild.textContent = words.screen_failed;
    scrollTo(0, 0);
  }

  async showEarlyScreens(isCurrent) {
    const { link } = this;
    const story = link.story ?? this.person.files[STORY]?.text ?? this.config.choices.story[0];
    // A tap on the last page may still change the saves.
    if (unanswered.size || link.puzzle !== undefined || link.skill || !this.config.choices.story.includes(story)) return;
    const variant = link.story && link.page === "start" ? `only-${story}` : story;
    const screens = await ownJson(`pages/${link.lang}/${link.page}.${variant}.json`);
    await Promise.all(screens.map(({ widgets }) => loadFiles(widgets)));
    this.startPython();
    const saved = Object.keys(this.person.files).filter((name) => this.person.files[name]);
    const isAsBuilt = ({ reads }) => !reads.some((read) => saved.some((name) => name.startsWith(HOME + read)));
    for (const screen of screens.filter(isAsBuilt)) {
      if (!isCurrent() || this.hasPython) return;
      showUpdate(screen);
      await pause(0); // so that the first is seen before the last is drawn
    }
  }

  /** The list can be used at once. Python adds what is done, and tells of a part that it does not know. */
  showEarlyHomework(rows) {
    const list = element("ol", { className: "cd-page cd-assignment" });
    for (const part of this.link.homework?.split(".") ?? []) {
      const [, name, code] = part.match(/^(puzzle-\d)-([\p{L}\d-]+)$/u) ?? [part, part];
      if (Object.hasOwn(rows, name)) list.insertAdjacentHTML("beforeend", rows[name].replaceAll("CODE", code));
    }
    for (const anchor of list.querySelectorAll("a")) {
      anchor.href = this.links.address({ ...this.links.read(anchor.search).link, story: this.link.story });
    }
    main.querySelector(".cd-output").replaceChildren(list);
  }

  /** A second tap on a button that is waiting for Python is only impatience. */
  noteClick(event) {
    this.clicked = event.target.closest("button, [role=button]");
    if (this.clicked?.matches("[data-noted]:not(.cd-repeat, .cd-box)")) event.stopPropagation();
    if (this.clicked?.dataset.copy) this.copy(this.clicked);
  }

  async copy(button) {
    getSelection().selectAllChildren(button.closest(".cd-panel").querySelector(".cd-to-copy"));
    await navigator.clipboard?.writeText(button.dataset.copy); // Without https it is only selected.
    if (navigator.clipboard) button.textContent = this.surround.words.copied;
  }

  sendTap(message) {
    message.page = this.pageNumber;
    this.tellPython(message);
    this.startPython();
    if (main.dataset.cluedose !== "live" && "content" in message) {
      this.clicked?.toggleAttribute("data-noted", true);
      this.surround.showNoted(true);
    }
  }

  async take(update) {
    await loadFiles(update.widgets ?? {});
    unanswered.delete(update.done);
    showWaiting();
    if (!unanswered.size) {
      main.querySelectorAll("[data-noted]").forEach((button) => button.removeAttribute("data-noted"));
      this.surround.showNoted(false);
    }
    if (update.page !== this.pageNumber) return;
    // What is being typed is newer than what Python says of that field.
    for (const message of unanswered.values()) {
      const state = "value" in message && message.page === update.page && update.widgets?.[message.widget];
      if (state) delete state[typeof message.value === "string" ? "value" : "index"];
    }
    showUpdate(update);
    if (update.live && !main.dataset.cluedose) {
      main.dataset.cluedose = "live";
      this.uncover();
    }
  }
}

new LightSite(await ownJson("site.json"));
