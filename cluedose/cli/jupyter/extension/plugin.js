// Finds our notebooks among those that are opened, so that nobody needs to know of "Run All".
import { guard, isNoCode, mend, offerOriginal } from "./guard.js";
import { Notices } from "./notices.js";
import { Runner } from "./running.js";
import { keepAnswersFromElsewhere, saveWork } from "./saving.js";
import { Shipped } from "./shipped.js";

async function adopt(app, panel, shipped, { CodeCell, NotebookActions, Widget }) {
  const original = shipped.originalOf(panel);
  if (!original) return;
  const notices = new Notices(panel, shipped.words[original.lang], Widget);
  const runner = new Runner(panel, shipped, notices, CodeCell, NotebookActions);
  panel.addClass("cluedose-notebook");
  panel.node.lang = original.lang;
  if (shipped.temporary) {
    const download = () => panel.context.save().then(() => panel.context.download());
    notices.show("temporary", original.noCode && !/(^|\/)\d/.test(original.path) ? null : download); // a lesson holds its answers
  }
  // A double tap would turn the text into Markdown source.
  const keepRendered = (event) => event.target.closest(".jp-MarkdownOutput") && event.stopPropagation();
  panel.node.addEventListener("dblclick", keepRendered, true);

  function guardIfNoCode() {
    if (!isNoCode(panel, original, shipped)) return;
    panel.toggleClass("cluedose-start", original.isStart);
    guard(panel, runner);
    fitBars(app.shell);
  }
  if (original.noCode && shipped.hasNameOf(panel, original)) {
    mend(panel, shipped);
    offerOriginal(app, panel, original, notices, () => (guardIfNoCode(), runner.runShipped()));
    guardIfNoCode();
  } else if (original.noCode) {
    // A duplicate is a teacher's to adapt, so it does not keep the original's locks.
    const locked = [...panel.model.cells].filter((cell) => cell.getMetadata("editable") === false);
    for (const cell of locked) cell.setMetadata("editable", true);
  }
  await keepAnswersFromElsewhere(panel, runner, notices);
  await runner.start();
}

/** A child needs only the tabs. The start page keeps the menus and the files, for the teacher. */
function fitBars(shell) {
  const bare = shell.currentWidget?.node.matches(".cluedose-no-code:not(.cluedose-start)") ?? false;
  if (bare === document.body.classList.contains("cluedose-bare")) return;
  document.body.classList.toggle("cluedose-bare", bare);
  if (bare) collapseSides(shell);
  const measureAgain = (widget) => (widget.fit(), [...widget.children()].forEach(measureAgain));
  measureAgain(shell);
}

function collapseSides(shell) {
  shell.collapseLeft(); // the board needs the whole width of a laptop
  shell.collapseRight();
}

export async function plugin(packaged, borrow) {
  const modules = ["@jupyterlab/notebook", "@jupyterlab/cells", "@lumino/widgets"];
  const jupyter = Object.assign({}, ...(await Promise.all(modules.map(borrow))));
  const shipped = new Shipped(packaged);

  async function begin(app, notebooks) {
    const href = new URL("notebook.css", import.meta.url).href;
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    const styled = new Promise((done) => (sheet.onload = sheet.onerror = done));
    document.head.append(sheet);
    document.body.classList.toggle("cluedose-temporary", shipped.temporary);
    async function opened(panel) {
      await Promise.all([panel.context.ready, panel.revealed, styled]);
      saveWork(app, panel, jupyter.NotebookActions);
      await adopt(app, panel, shipped, jupyter);
    }
    notebooks.forEach(opened);
    notebooks.widgetAdded.connect((_, panel) => opened(panel));
    app.shell.currentChanged.connect(() => fitBars(app.shell));

    await app.restored;
    collapseSides(app.shell);
    const nothingAsked = /\/lab\/?$|\/workspaces\/[^/]+\/?$/.test(location.pathname) && notebooks.size === 0;
    if (packaged.start && nothingAsked) await app.commands.execute("docmanager:open", { path: packaged.start });
  }
  return {
    id: "cluedose:live",
    autoStart: true,
    requires: [jupyter.INotebookTracker],
    activate: (...parts) => void begin(...parts),
  };
}
