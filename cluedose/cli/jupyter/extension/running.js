// Runs a notebook when it is opened and after its kernel restarts.
//
// Only shipped code runs unasked. Other code waits for one button, even if Jupyter trusts the
// notebook: a stranger's is trusted once it has been saved, and a pupil's loop may never end.
import { codeCells, source } from "./shipped.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const DROPPING_MS = 300; // After an error, the kernel drops what comes for a moment.
const showsWidget = (cell) => cell.model.outputs.toJSON().some((output) => output.data?.[WIDGET]);

export class Runner {
  constructor(panel, shipped, notices, CodeCell, NotebookActions) {
    Object.assign(this, { panel, shipped, notices, CodeCell });
    this.waiting = new Set(); // the cells that the button would run
    this.round = 0;
    const noteSaved = () => (this.onDisk = this.sources());
    panel.context.saveState.connect((_, state) => state === "completed" && noteSaved());
    noteSaved();
    this.toRun = new Set(); // the cells that are left of our own run
    this.asked = new Set(); // the cells that the user has set running, until each is done
    NotebookActions.executionScheduled.connect((_, { cell, notebook }) => {
      this.stopWaiting(cell);
      if (notebook === panel.content) this.asked.add(cell);
    }, panel);
    NotebookActions.executed.connect((_, { cell, error }) => this.noteDone(cell, error), panel);
  }

  /** Jupyter empties all the cells that it is asked to run, and drops those after an error. They are run here. */
  async noteDone(cell, error) {
    if (!this.asked.delete(cell) || !error?.errorName) return;
    const cells = codeCells(this.panel);
    // JupyterLite never answers those that it drops, so a run of ours is begun again too.
    const dropped = cells.filter((other, index) => this.toRun.has(other) || (this.asked.has(other) && index > cells.indexOf(cell)));
    this.asked.clear();
    if (!dropped.length || error.errorName === "KeyboardInterrupt") return;
    const round = ++this.round;
    this.panel.node.dataset.cluedose = "running";
    await new Promise((done) => setTimeout(done, DROPPING_MS));
    if (round === this.round && !this.panel.isDisposed) this.run(dropped);
  }

  get busy() {
    return this.panel.node.dataset.cluedose !== "live";
  }

  async start() {
    const { node, sessionContext } = this.panel;
    this.pause();
    // A screen that no longer works asks for this; cancelling the event says that we heard.
    node.addEventListener("cluedose:resume", (event) => {
      event.preventDefault();
      const asked = this.split().changed.some((cell) => cell.node.contains(event.target));
      asked ? this.run(codeCells(this.panel)) : this.runShipped();
    });
    let restarted = false;
    sessionContext.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting") {
        restarted = true;
        this.pause();
      } else if (status === "idle" && restarted) {
        restarted = false;
        this.runShipped();
      }
    });
    await sessionContext.ready;
    await this.runShipped();
  }

  pause() {
    this.round += 1;
    this.asked.clear();
    this.toRun.clear();
    this.panel.node.dataset.cluedose = "waiting";
    this.showWidgetsAsText(codeCells(this.panel));
  }

  /** A widget of another kernel says "model not found". Untrusted, it shows its own words. */
  showWidgetsAsText(cells) {
    this.quietly(() => cells.filter(showsWidget).forEach((cell) => (cell.model.trusted = false)));
  }

  /** A cell in view may need the ones above it. A hidden one stands alone. */
  split() {
    const cells = { shipped: [], changed: [] };
    for (const cell of codeCells(this.panel)) {
      const free = this.shipped.has(cell) && (cell.inputHidden || !cells.changed.length);
      cells[free ? "shipped" : "changed"].push(cell);
    }
    return cells;
  }

  runShipped() {
    const { shipped, changed } = this.split();
    this.waiting = new Set(changed);
    if (changed.length) this.notices.show("waiting", () => this.run(codeCells(this.panel)));
    else this.notices.hide("waiting");
    return this.run(shipped);
  }

  stopWaiting(cell) {
    this.waiting.delete(cell);
    if ([...this.waiting].every((other) => other.isDisposed)) this.notices.hide("waiting");
  }

  /** Starts one if there is none. After a restart of the server, the page may not know that yet. */
  async haveKernel() {
    const { sessionContext } = this.panel;
    await sessionContext.ready;
    if (sessionContext.session?.kernel?.connectionStatus !== "connected") await sessionContext.sessionManager.refreshRunning();
    if (!sessionContext.session?.kernel) await sessionContext.changeKernel({ name: sessionContext.specsManager.specs.default });
    await sessionContext.session?.kernel?.info; // it is written into the notebook's metadata
  }

  async run(cells) {
    const { node, sessionContext } = this.panel;
    const round = ++this.round;
    const chosen = new Map(cells.map((cell) => [cell, source(cell)]));
    const toRun = (this.toRun = new Set(cells));
    node.dataset.cluedose = "running";
    cells.forEach((cell) => this.stopWaiting(cell));
    try {
      await this.haveKernel(); // with the server still down it throws, and the screen keeps its button
      // One at a time: the kernel drops all that is queued behind an error.
      for (const [cell, code] of chosen) {
        if (round !== this.round) return;
        if (cell.isDisposed || source(cell) !== code) continue;
        const done = this.CodeCell.execute(cell, sessionContext);
        cell.model.trusted = true;
        await done.catch(console.warn);
        toRun.delete(cell);
      }
    } finally {
      if (round === this.round && !this.panel.isDisposed) {
        toRun.clear();
        this.forgetOutputChanges();
        node.dataset.cluedose = "live";
      }
    }
  }

  sources() {
    return JSON.stringify(this.panel.content.widgets.map((cell) => [cell.model.type, source(cell)]));
  }

  /** Fresh output is nothing to save, or to ask about when the page is closed. */
  forgetOutputChanges() {
    if (this.sources() === this.onDisk) this.panel.context.model.dirty = false;
  }

  quietly(change) {
    const { model } = this.panel.context;
    const dirty = model.dirty;
    change();
    model.dirty = dirty;
  }
}
