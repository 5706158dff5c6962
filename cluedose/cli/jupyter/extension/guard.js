// Keeps the notebooks that show no code whole, whatever a child presses.
import { codeCells, source } from "./shipped.js";

const HIDDEN = { source_hidden: true };
const outline = (cells) => JSON.stringify(cells.map((cell) => [cell.cell_type, cell.source]));

function replaceCells(panel, cells) {
  const shared = panel.model.sharedModel;
  shared.deleteCellRange(0, shared.cells.length);
  shared.insertCells(0, cells.map((cell) => ({ ...structuredClone(cell), outputs: [], execution_count: null })));
  panel.content.activeCellIndex = 0;
}

export function isNoCode(panel, original, shipped) {
  const cells = codeCells(panel);
  return cells.every((cell) => shipped.has(cell)) && (cells.length > 0 || original.isStart);
}

/** Undo what stray keys do to an unguarded notebook, where that loses nothing that anybody wrote. */
export function mend(panel, shipped) {
  const prose = new Set(shipped.notebooks.flatMap(({ cells }) => cells).map((cell) => cell.source));
  function mended(cell) {
    const { id, metadata, source } = cell;
    const code = source.replace(/^#+ /, ""); // the keys 1 to 6 make a heading of it
    if (cell.cell_type !== "code" && shipped.code.has(code))
      return { id, cell_type: "code", source: code, metadata: { ...metadata, jupyter: HIDDEN } };
    const misread = cell.cell_type !== "markdown" && prose.has(source) && !shipped.code.has(source);
    return misread ? { id, cell_type: "markdown", source, metadata } : cell;
  }
  const cells = panel.model.toJSON().cells;
  const whole = cells.filter((cell) => cell.source.trim()).map(mended);
  if (whole.length && outline(whole) !== outline(cells)) replaceCells(panel, whole);
}

/** Other changes may be a teacher's, so the original comes back only if asked, and after a copy. */
export function offerOriginal(app, panel, original, notices, then) {
  const { context } = panel;
  const code = original.cells.filter((cell) => cell.cell_type === "code").map((cell) => cell.source);
  if (JSON.stringify(code) === JSON.stringify(codeCells(panel).map(source))) return;
  notices.show("changed", async () => {
    notices.hide("changed");
    await context.save();
    await app.serviceManager.contents.copy(context.path, context.path.split("/").slice(0, -1).join("/"));
    replaceCells(panel, original.cells);
    await context.save();
    then();
  });
}

export function guard(panel, runner) {
  if (panel.hasClass("cluedose-no-code")) return;
  panel.addClass("cluedose-no-code");
  panel.toolbar.hide();
  // JupyterLab takes letters for shortcuts, unless the focused element has this mark.
  let marked = null;
  function noShortcuts({ target, key, ctrlKey, metaKey }) {
    marked?.removeAttribute("data-lm-suppress-shortcuts");
    marked = (ctrlKey || metaKey) && key.toLowerCase() === "s" ? null : target;
    marked?.setAttribute("data-lm-suppress-shortcuts", "true");
  }
  panel.node.addEventListener("keydown", noShortcuts, true);
  panel.node.addEventListener("contextmenu", (event) => event.stopPropagation());

  // Menus and the command palette still reach the cells. Whatever they change is put back.
  const whole = panel.model.toJSON().cells;
  let timer = null;
  function putBack() {
    if (panel.isDisposed) return;
    const now = panel.content.widgets.map((cell) => ({ cell_type: cell.model.type, source: source(cell) }));
    const changed = outline(now) !== outline(whole);
    if (changed) replaceCells(panel, whole);
    for (const cell of panel.content.widgets) {
      cell.inputHidden = cell.model.type === "code";
      if (cell.model.type === "code") cell.outputHidden = cell.outputsScrolled = false;
      else Object.assign(cell, { rendered: true, headingCollapsed: false });
    }
    const cleared = codeCells(panel).some((cell) => !cell.model.outputs.length && cell.model.executionCount === null);
    if (changed || (cleared && !runner.busy && panel.sessionContext.session?.kernel?.status === "idle")) runner.runShipped();
  }
  const soon = () => (clearTimeout(timer), (timer = setTimeout(putBack, 100)));
  panel.model.sharedModel.changed.connect(soon, panel);
  panel.model.contentChanged.connect(soon, panel);
  panel.context.saveState.connect((_, state) => state === "completed" && soon());
  new MutationObserver(soon).observe(panel.content.node, { attributeFilter: ["class"] });
  putBack();
}
