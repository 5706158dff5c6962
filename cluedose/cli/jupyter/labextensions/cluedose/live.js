// A JupyterLab extension that keeps the Cluedose notebooks live: it runs them when they are opened
// and after their kernel restarts, so that nobody needs to know of "Run All".
//
// It only ever runs code that the server finds, letter for letter, in a packaged notebook.
// A cell that somebody has changed or added waits for them to run it.
(() => {
  const STYLE = `
    .cluedose-notebook .jp-Notebook .jp-WindowedPanel-outer { padding-top: 0; }
    .cluedose-notebook .jp-CodeCell:not(.jp-mod-noOutputs):has(.jp-InputPlaceholder) :is(
      .jp-Cell-inputWrapper, .jp-OutputPrompt, .jp-OutputCollapser, .jp-OutputArea-promptOverlay
    ) { display: none; }
    .cluedose-notebook .jp-Cell:is(.jp-MarkdownCell.jp-mod-rendered, :has(.jp-InputPlaceholder))
      .jp-cell-toolbar { display: none; }
    .cluedose-notebook .jp-MarkdownOutput { max-width: 900px; font-size: 16px; }
    .cluedose-notebook .jp-MarkdownOutput :is(h1, h2) {
      font-family: Georgia, "Palatino Linotype", "DejaVu Serif", serif;
      font-weight: bold;
    }
    .cluedose-notebook .jp-MarkdownOutput h1 { color: #8f2d21; }
    [data-jp-theme-light="false"] .cluedose-notebook .jp-MarkdownOutput h1 { color: #e9b95a; }`;

  // anywidget gives each widget 2 s to start, and leaves it blank if a slow computer needs more.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 60000 : ms);

  const fileName = (path) => path.split("/").pop();
  const source = (cell) => cell.model.sharedModel.getSource();
  const sources = (panel) => panel.content.widgets.map(source).join("\0");
  const onDisk = new WeakMap(); // each panel's sources, as last loaded or saved

  /** The cells that may run unasked. A notebook is known by its name, or as a whole copy. */
  function ourCells(panel, packaged) {
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    const whole = JSON.stringify(cells.map(source).filter(Boolean));
    const originals = Object.entries(packaged).filter(
      ([path, code]) =>
        fileName(path) === fileName(panel.context.path) ||
        (code.length > 0 && JSON.stringify(code) === whole),
    );
    const known = new Set(originals.flatMap(([, code]) => code));
    return originals.length ? cells.filter((cell) => known.has(source(cell))) : null;
  }

  async function run(panel, packaged, CodeCell) {
    const { context, node, sessionContext } = panel;
    if (node.dataset.cluedose === "running") return;
    node.dataset.cluedose = "running";
    try {
      if (!sessionContext.session?.kernel) await sessionContext.changeKernel({ name: "python3" });
      await sessionContext.session?.kernel?.info; // it is written into the notebook's metadata
      const cells = ourCells(panel, packaged) ?? [];
      for (const cell of cells) cell.model.trusted = true;
      await Promise.allSettled(cells.map((cell) => CodeCell.execute(cell, sessionContext)));
      // Fresh output is nothing to save, or to ask about when the page is closed.
      if (sources(panel) === onDisk.get(panel)) context.model.dirty = false;
    } finally {
      node.dataset.cluedose = "live";
    }
  }

  async function keepLive(panel, packaged, CodeCell) {
    await panel.context.ready;
    await panel.revealed;
    if (!ourCells(panel, packaged)) return;
    const again = () => run(panel, packaged, CodeCell);
    panel.addClass("cluedose-notebook");
    const noteSaved = () => onDisk.set(panel, sources(panel));
    panel.context.saveState.connect((_, state) => state === "completed" && noteSaved());
    noteSaved();

    // A double tap would turn the text into Markdown source. Enter still does.
    const keepRendered = (event) => {
      if (event.target.closest(".jp-MarkdownOutput")) event.stopPropagation();
    };
    panel.node.addEventListener("dblclick", keepRendered, true);

    // A screen whose kernel is gone asks for this; cancelling the event says that we heard.
    panel.node.addEventListener("cluedose:resume", (event) => {
      event.preventDefault();
      again();
    });

    let restarted = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting") {
        restarted = true;
        panel.node.dataset.cluedose = "waiting";
      } else if (status === "idle" && restarted) {
        restarted = false;
        again();
      }
    });
    await panel.sessionContext.ready;
    await again();
  }

  function plugin({ INotebookTracker }, { CodeCell }, { ServerConnection }, { ILabShell }) {
    async function begin(app, notebooks, shell) {
      const server = app.serviceManager.serverSettings;
      const url = `${server.baseUrl}cluedose/packaged`;
      const answer = await ServerConnection.makeRequest(url, {}, server);
      if (!answer.ok) return;
      const { code, start } = await answer.json();
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      notebooks.forEach((panel) => keepLive(panel, code, CodeCell));
      notebooks.widgetAdded.connect((_, panel) => keepLive(panel, code, CodeCell));

      await app.restored;
      shell.collapseLeft(); // the board needs the whole width of a laptop
      shell.collapseRight();
      const bare = !location.pathname.includes("/tree/") && notebooks.size === 0;
      if (start && bare) await app.commands.execute("docmanager:open", { path: start });
    }
    return {
      id: "cluedose:live",
      autoStart: true,
      requires: [INotebookTracker, ILabShell],
      activate: (...parts) => void begin(...parts),
    };
  }

  // JupyterLab loads an extension as a module federation container: `init` is given the modules
  // that JupyterLab shares, and `get` returns ours. Written by hand, it needs no build.
  let shared;
  const borrow = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();
  (window._JUPYTERLAB ??= {}).cluedose = {
    init: (modules) => void (shared = modules),
    async get() {
      const parts = await Promise.all(["notebook", "cells", "services", "application"].map(borrow));
      return () => ({ __esModule: true, default: plugin(...parts) });
    },
  };
})();
