// The site's page: one notebook at a time, all in the same Python, each with its own address.
import { LessonCode } from "./lesson_code.js";
import { Links } from "./link.js";
import { Saves } from "./saves.js";
import { Surround } from "./surround.js";

const HOME = "home/"; // the names of Python's saves begin so
const [FETCHED, IMPORTED] = [0.5, 0.9]; // how full the progress bar is after each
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
      news: (files) => this.tellPython({ saves: pythonsOwn(files) }),
      overtaken: () => this.giveWay(),
      stored: (whether) =>
        whether ? this.surround.hideNotice("not_stored") : this.surround.notice("not_stored", { lasting: true }),
    });
    // Two tabs would each move the bots of one game, so a page goes on where it was opened last.
    this.tabs = new BroadcastChannel("cluedose-pages");
    this.tabs.onmessage = ({ data }) => data === this.link.page && this.giveWay();
    this.hearWorkers();
    this.jupyter = this.startJupyter();
    addEventListener("popstate", () => this.openAddress());
    for (const kind of ["pointerdown", "click"]) addEventListener(kind, (event) => this.followLink(event), true);
    addEventListener("contextmenu", (event) => event.stopPropagation(), true);
    addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && !this.app && this.fail(), true);
    addEventListener("beforeunload", (event) => this.saves.unstored.size && event.preventDefault());
    this.openAddress();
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

  async hear({ fetched, imported, save, failed }, worker) {
    if (save && !this.stopped) this.saves.write(HOME + save.name, save.text);
    if (failed) this.fail();
    if (fetched !== undefined && !this.stopped) this.surround.loading("fetching", fetched * FETCHED);
    if (imported !== undefined && !this.stopped) this.surround.loading("starting", FETCHED + imported * (IMPORTED - FETCHED));
    if (imported === 1) {
      await this.saves.ready;
      this.worker = worker;
      this.preparePython();
      this.uncoverWhenShown();
    }
  }

  tellPython(message) {
    this.worker?.postMessage({ cluedose: message });
  }

  preparePython() {
    this.tellPython({ saves: pythonsOwn(this.saves.files), link: this.link });
    if (this.worker) delete this.link.puzzle; // it is opened once
  }

  async startJupyter() {
    while (!window.jupyterapp) await pause(20);
    const app = (this.app = window.jupyterapp);
    await app.started;
    this.kernel = await app.serviceManager.kernels.startNew({ name: "python" }, { handleComms: false });
    await app.restored;
  }

  openAddress() {
    const { link, ignored } = this.links.read(location.search);
    history.replaceState(null, "", this.links.address(link));
    this.open(link);
    if (ignored.length) this.surround.notice("bad_link", { detail: ignored.join(", ") });
  }

  /** JupyterLite links to a notebook's file. It gets the page's address, which can be copied too. */
  followLink(event) {
    const anchor = event.target.closest?.(".jp-MarkdownOutput a");
    if (!anchor) return;
    anchor.link ??= this.links.to(anchor.href.split("/files/").pop(), this.link);
    if (!anchor.link) return;
    anchor.href = this.links.address(anchor.link);
    if (event.type !== "click") return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(anchor.link);
  }

  go(link) {
    history.pushState(null, "", this.links.address(link));
    this.open(link);
  }

  open(link) {
    // Code that never ends cannot be interrupted in a browser. A new page has a new Python.
    if (this.panel && this.kernel.status === "busy") return location.reload();
    this.close();
    Object.assign(this, { link, stopped: false });
    this.tabs.postMessage(link.page);
    this.surround.speak(link.lang, this.config.words[link.lang]);
    this.worker ? this.surround.loading("opening", IMPORTED) : this.surround.loading("fetching", 0);
    this.opening = Promise.resolve(this.opening)
      .then(() => this.show(link))
      .catch((error) => this.fail(error));
  }

  async show(link) {
    const path = this.links.path(link);
    const [original] = await Promise.all([fresh(`../files/${path}`), this.jupyter, this.saves.ready]);
    if (link !== this.link || this.stopped) return;
    const code = this.config.noCode.includes(path) ? null : new LessonCode(path, original, this.saves);
    this.preparePython();
    const { commands, serviceManager } = this.app;
    if (path.includes("/")) await serviceManager.contents.save(path.split("/")[0], { type: "directory" });
    await serviceManager.contents.save(path, { type: "notebook", format: "json", content: code?.notebook ?? original });
    const panel = await commands.execute("docmanager:open", { path, kernel: { id: this.kernel.id } });
    await panel.context.ready;
    // While it is there, links to it lead to a copy in memory and do not say its path.
    panel.disposed.connect(() => serviceManager.contents.delete(path));
    if (link !== this.link || this.stopped) return panel.dispose();
    this.panel = panel;
    code?.follow(panel);
    const toStart = this.surround.button("home", () => this.go({ page: "start", lang: link.lang, story: link.story }));
    this.surround.bar.replaceChildren(
      ...(link.page === "start" ? [] : [toStart]),
      ...(code?.buttons(this.surround, () => this.close(), () => this.open(link)) ?? []),
    );
    this.uncoverWhenShown();
  }

  async uncoverWhenShown() {
    const { panel, worker } = this;
    const current = () => panel && worker && panel === this.panel && worker === this.worker && !this.stopped;
    const shown = () => panel.node.dataset.cluedose === "live" || panel.node.querySelector(".cluedose[lang]");
    if (current()) this.surround.loading("opening", IMPORTED);
    while (current() && !shown()) await pause(30);
    if (current()) this.surround.uncover();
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

function pythonsOwn(files) {
  const own = Object.entries(files).filter(([name]) => name.startsWith(HOME));
  return Object.fromEntries(own.map(([name, file]) => [name.slice(HOME.length), file]));
}

new Site(await fresh("site.json"));
