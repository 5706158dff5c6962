// What was shipped with Cluedose, and which of it an open notebook holds.
export const source = (cell) => cell.model.sharedModel.getSource();
export const codeCells = (panel) =>
  panel.content.widgets.filter((cell) => cell.model.type === "code" && source(cell).trim());
const fileName = (path) => path.split("/").pop();

export class Shipped {
  constructor({ code, notebooks, words, temporary }) {
    Object.assign(this, { code: new Set(code), notebooks, words, temporary });
  }

  /** Whether a cell's code is, letter for letter, that of some release. */
  has(cell) {
    return this.code.has(source(cell));
  }

  hasNameOf(panel, original) {
    return fileName(original.path) === fileName(panel.context.path);
  }

  /** The notebook that this is a copy of: one with its name, or else most of its code is ours. */
  originalOf(panel) {
    const named = this.notebooks.filter((original) => this.hasNameOf(panel, original));
    const cells = codeCells(panel);
    if (!named.length && cells.filter((cell) => this.has(cell)).length * 2 <= cells.length) return null;
    const texts = new Set(panel.content.widgets.map(source));
    // Much code is the same in all languages, so it counts for less than the text and the path.
    const weight = (cell) => (cell.cell_type === "markdown" ? 1 : 0.0001);
    const likeness = ({ cells, path }) =>
      cells.filter((cell) => texts.has(cell.source)).reduce((sum, cell) => sum + weight(cell), 0) +
      (`/${panel.context.path}`.endsWith(`/${path}`) ? path.length : 0) / 100;
    return (named.length ? named : this.notebooks).reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
  }
}
