// The site's page: one notebook at a time, all in the same Python, each with its own address.
import { LessonCode } from "./lesson_code.js";
import { Links } from "./link.js";
import { People } from "./people.js";
import { Saves } from "./saves.js";
import { Surround } from "./surround.js";
import { askWho } from "./who.js";

const HOME = "home/"; // the names of Python's saves begin so
const NOTEBOOKS = "notebooks/"; // and those of the lessons that have been changed
const [SCRIPTS, FETCHED, IMPORTED] = [0.2, 0.6, 0.9]; // how full the progress bar is after each
const SCRIPT_FILES = 120; // about so many make up JupyterLite
const PATIENCE_MS = 5000; // with a cell that is still running when its notebook is left
const NO_WIDGETS = { kernelConnectionOptions: { handleComms: false } }; // the notebook's connection gets them
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

async function fresh(path) {
  const answer = await fetch(new URL(path, import.meta.url), { cache: "no-cache" });
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
  return answer.json();
}

class Site {
  constructor(config) {
    this.config = config;
    this.links = new Links(config);
    this.surround = new Surround();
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
    this.countScripts();
    this.hearWorkers();
    this.jupyter = this.startJupyter();
    addEventListener("popstate", () => this.openAddress());
    addEventListener("click", (event) => this.followLink(event), true);
    addEventListener("contextmenu", (event) => event.stopPropagation(), true);
    addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && !this.app && this.fail(), true);
    addEventListener("beforeunload", (event) => this.saves.unstored.size && event.preventDefault());
    this.openAddress();
  }

  get pageKey() {
    return `${this.person?.id} ${this.link.page}`;
  }

  /** Resolves when the saves are up to date, and it is known whose they are. */
  async findPerson() {
    await this.saves.catchUp();
    const known = this.asking ? null : this.people.known();
    await (known ? this.workAs(known) : this.askWho());
  }

  askWho() {
    this.asking ??= askWho(this.people, this.surround.words).then(async (person) => {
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
    if (this.people.isSure) this.people.stillHere();
    else if (this.person) this.findPerson();
  }

  showName() {
    this.nameButton ??= this.surround.button("who", () => this.askWho());
    const name = (this.shownName = this.person.name);
    this.nameButton.textContent = name ? `${name} · ${this.surround.words.not_you}` : this.surround.words.who;
  }

  /** JupyterLite does not hand out the kernel's worker, so it is noticed as it is made. */
  hearWorkers() {
    const site = this;
    window.Worker = class extends Worker {
      constructor(...options) {
        super(...options);
        site.worker = null;
        this.addEventListener("message", ({ data }) => data.cluedose && site.hear(data.cluedose, this));
        this.addEventListener("error", () => site.worker || site.fail());
      }
    };
  }

  async hear({ fetched, imported, save, heard, failed }, worker) {
    if (save?.badStory) this.surround.notice("bad_link", { detail: "story" });
    else if (save && !this.stopped) {
      this.person.write(HOME + save.name, save.text);
      this.showName();
    }
    if (heard && heard === this.told) this.pythonHeard();
    if (failed) this.fail();
    if (fetched !== undefined) this.progress(fetched < 1 ? "fetching" : "starting", SCRIPTS, FETCHED, fetched);
    if (imported !== undefined) this.progress("starting", FETCHED, IMPORTED, imported);
    if (imported === 1) {
      await this.somebodyWorks;
      this.worker = worker;
      this.preparePython();
      this.uncoverWhenShown();
    }
  }

  countScripts() {
    let count = 0;
    new PerformanceObserver((files, observer) => {
      if (this.session) return observer.disconnect();
      this.progress("fetching", 0, SCRIPTS, Math.min(1, (count += files.getEntries().length) / SCRIPT_FILES));
    }).observe({ type: "resource" });
  }

  progress(key, from, to = from, share = 0) {
    if (!this.stopped) this.surround.loading(key, from + share * (to - from));
  }

  tellPython(message) {
    this.worker?.postMessage({ cluedose: message });
  }

  /** Resolves to true when Python has forgotten the last notebook, and knows of this one. */
  preparePython() {
    this.told = (this.told ?? 0) + 1;
    this.tellPython({ saves: pythonsOwn(this.person.files), link: { ...this.link, site: new URL("..", import.meta.url).href }, number: this.told });
    return new Promise((resolve) => (this.pythonHeard = () => resolve(true)));
  }

  async startJupyter() {
    while (!window.jupyterapp) await pause(20);
    const app = (this.app = window.jupyterapp);
    // JupyterLab asks this where a link in a notebook leads.
    app.serviceManager.contents.getDownloadUrl = async (path) => this.links.address(this.links.to(path, this.link));
    await app.started;
    const session = { path: "python", name: "python", type: "notebook", kernel: { name: "python" } };
    const connection = await app.serviceManager.sessions.startNew(session, NO_WIDGETS);
    this.session = connection.model;
    connection.dispose();
    await app.restored;
  }

  openAddress() {
    const { link, ignored } = this.links.read(location.search);
    this.open(link);
    if (ignored.length) this.surround.notice("bad_link", { detail: ignored.join(", ") });
  }

  followLink(event) {
    const anchor = event.target.closest?.(".jp-MarkdownOutput a");
    if (!anchor?.search || anchor.origin + anchor.pathname !== location.origin + location.pathname) return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(this.links.read(anchor.search).link);
  }

  go(link) {
    history.pushState(null, "", this.links.address(link));
    this.open(link);
  }

  open(link) {
    this.close();
    Object.assign(this, { link, stopped: false });
    ["bad_link", "not_this_lesson"].forEach(this.surround.hideNotice); // they were about the last page
    this.surround.speak(link.lang, this.config.words[link.lang]);
    this.worker ? this.progress("opening", IMPORTED) : this.progress("fetching", 0);
    this.opening = Promise.resolve(this.opening)
      .then(() => this.show(link))
      .catch((error) => this.fail(error));
  }

  async show(link) {
    const path = this.links.path(link);
    const takeOver = this.findPerson().then(() => this.tabs.postMessage(this.pageKey));
    const [original] = await Promise.all([fresh(`../files/${path}`), this.jupyter, takeOver]);
    if (link !== this.link || this.stopped) return;
    // Code that never ends cannot be interrupted in a browser, but a new page has a new Python.
    if (this.worker && !(await Promise.race([this.preparePython(), pause(PATIENCE_MS)]))) return location.reload();
    const code = this.config.noCode.includes(path) ? null : new LessonCode(path, original, this.person, this.config.exercises[path]);
    const { commands, serviceManager } = this.app;
    if (path.includes("/")) await serviceManager.contents.save(path.split("/")[0], { type: "directory" });
    const content = { ...original, cells: (code?.notebook ?? original).cells };
    await serviceManager.contents.save(path, { type: "notebook", format: "json", content });
    // A notebook joins the session that has its path.
    const connection = serviceManager.sessions.connectTo({ model: this.session, ...NO_WIDGETS });
    await connection.setPath(path);
    connection.dispose();
    const panel = await commands.execute("docmanager:open", { path });
    await panel.context.ready;
    if (link !== this.link || this.stopped) return panel.dispose();
    this.panel = panel;
    code?.follow(panel);
    const toStart = this.surround.button("home", () => this.go({ page: "start", lang: link.lang, story: link.story }));
    this.surround.bar.replaceChildren(
      ...(link.page === "start" ? [] : [toStart]),
      ...(code?.buttons(this.surround, () => this.close(), () => this.open(link)) ?? []),
      this.nameButton,
    );
    this.uncoverWhenShown();
  }

  async uncoverWhenShown() {
    const { panel, worker } = this;
    const current = () => panel && worker && panel === this.panel && worker === this.worker && !this.stopped;
    const shown = () => ["live", "reading"].includes(panel.node.dataset.cluedose) || panel.node.querySelector(".cluedose[lang]");
    if (current()) this.progress("opening", IMPORTED);
    while (current() && !shown()) await pause(30);
    if (!current()) return;
    this.surround.uncover();
    delete this.link.puzzle; // it is open now, and after a reload the pupil goes on where they were
    history.replaceState(null, "", this.links.address(this.link));
  }

  close() {
    const { panel } = this;
    this.panel = null;
    panel?.dispose();
  }

  giveWay() {
    this.stopped = true;
    this.close();
    this.tellPython({ link: this.link }); // which stops the bots
    this.surround.stop("elsewhere", "go_on_here", () => this.open(this.link));
  }

  fail(error) {
    if (error) console.error(error);
    this.stopped = true;
    this.surround.stop("failed", "try_again", () => location.reload());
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

new Site(await fresh("site.json"));
