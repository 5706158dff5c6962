// The lessons with code: it steers JupyterLite, and opens one notebook at a time in it.
import { LessonCode } from "./lesson_code.js";
import { ownJson, pause, PROGRESS, Site } from "./site.js";

const SCRIPT_FILES = 120; // about so many make up JupyterLite
const PATIENCE_MS = 5000; // with a cell that is still running when its notebook is left
const LONG_RUN_MS = 2000; // After so long, the pupil is offered to stop the code.
const NO_WIDGETS = { kernelConnectionOptions: { handleComms: false } }; // the notebook's connection gets them

class NotebookSite extends Site {
  constructor(config) {
    super(config);
    this.countScripts();
    this.hearWorkers();
    this.jupyter = this.startJupyter();
    addEventListener("contextmenu", (event) => event.stopPropagation(), true);
    addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && !this.app && this.fail(), true);
    this.openAddress();
  }

  get isLight() {
    return false;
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

  async hear(message, worker) {
    super.hear(message);
    if (message.heard && message.heard === this.told) this.pythonHeard();
    if (message.imported === 1) {
      await this.somebodyWorks;
      this.worker = worker;
      this.preparePython();
      this.uncoverWhenShown();
    }
  }

  countScripts() {
    let count = 0;
    new PerformanceObserver((files, observer) => {
      if (this.session || !this.link) return observer.disconnect();
      this.progress("fetching", 0, PROGRESS.SCRIPTS, Math.min(1, (count += files.getEntries().length) / SCRIPT_FILES));
    }).observe({ type: "resource" });
  }

  tellPython(message) {
    this.worker?.postMessage({ cluedose: message });
  }

  stopPython() {
    this.tellPython({ link: this.pythonsLink });
  }

  /** Resolves to true when Python has forgotten the last notebook, and knows of this one. */
  preparePython() {
    this.told = (this.told ?? 0) + 1;
    this.tellPython({ saves: this.pythonsSaves, link: this.pythonsLink, number: this.told });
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

  show(link) {
    this.worker ? this.progress("opening", PROGRESS.IMPORTED) : this.progress("fetching", 0);
    const opening = Promise.resolve(this.opening).then(() => this.openNotebook(link));
    this.opening = opening.catch(() => {});
    return opening;
  }

  async openNotebook(link) {
    const path = this.links.path(link);
    const paths = this.config.choices.lang.map((lang) => this.links.path({ ...link, lang }));
    const originals = Promise.all(paths.map(async (one) => [one, await ownJson(`notebooks/${one}`)]));
    const [byPath] = await Promise.all([originals, this.jupyter, this.takeOver()]);
    if (link !== this.link || this.stopped) return;
    const code = new LessonCode(path, Object.fromEntries(byPath), this.person, this.config.exercises[path]);
    // Code that never ends cannot be interrupted in a browser, but a new page has a new Python.
    if (this.worker && !(await Promise.race([this.preparePython(), pause(PATIENCE_MS)]))) return location.reload();
    const { commands, serviceManager } = this.app;
    if (path.includes("/")) await serviceManager.contents.save(path.split("/")[0], { type: "directory" });
    const content = { ...code.original, cells: code.notebook.cells };
    await serviceManager.contents.save(path, { type: "notebook", format: "json", content });
    // A notebook joins the session that has its path.
    const connection = serviceManager.sessions.connectTo({ model: this.session, ...NO_WIDGETS });
    await connection.setPath(path);
    connection.dispose();
    const panel = await commands.execute("docmanager:open", { path });
    await panel.context.ready;
    if (link !== this.link || this.stopped) return panel.dispose();
    this.panel = panel;
    code.follow(panel);
    this.offerToStop(panel);
    this.showBar(...code.buttons(this.surround, () => this.close(), () => this.open(link)));
    this.uncoverWhenShown();
  }

  /** Only a new Python ends a loop. The code and the answers are saved, and changed code then waits. */
  offerToStop(panel) {
    const { sessionContext } = panel;
    let timer;
    const withdraw = () => (clearTimeout(timer), this.surround.hideNotice("running"));
    const offer = () => this.surround.notice("running", { action: ["stop", () => sessionContext.restartKernel()], lasting: true });
    sessionContext.statusChanged.connect((_, status) => {
      withdraw();
      if (status === "busy" && this.worker) timer = setTimeout(offer, LONG_RUN_MS);
    }, panel);
    panel.disposed.connect(withdraw);
  }

  async uncoverWhenShown() {
    const { panel, worker } = this;
    const current = () => panel && worker && panel === this.panel && worker === this.worker && !this.stopped;
    const shown = () => ["live", "reading"].includes(panel.node.dataset.cluedose) || panel.node.querySelector(".cluedose[lang]");
    if (current()) this.progress("opening", PROGRESS.IMPORTED);
    while (current() && !shown()) await pause(30);
    if (!current()) return;
    this.uncover();
    this.app.shell.activateById(panel.id); // Until the notebook has had the focus, its keys do nothing.
  }

  close() {
    const { panel } = this;
    this.panel = null;
    panel?.dispose();
  }
}

new NotebookSite(await ownJson("site.json"));
