// A lesson with code: keeps what the pupil writes in it, and moves it to and from a file.
//
// Only a lesson that has been changed is kept, so the others follow a new version of the site.
import { element } from "./surround.js";

const LARGEST_FILE = 20_000_000; // bytes; the charts of an installed Cluedose are in it
const source = (cell) => [cell.source].flat().join("");
const outline = ({ cells }) => JSON.stringify(cells.filter((cell) => source(cell).trim()).map(source));
const ANSWERS = "application/vnd.cluedose.answers+json"; // see lessons/saved_answers.py
const withOutputs = (wanted) => (cell) =>
  cell.cell_type === "code" ? { ...cell, outputs: (cell.outputs ?? []).filter(wanted), execution_count: null } : cell;
const withoutOutput = withOutputs(() => false);
const withAnswers = withOutputs((output) => output.data?.[ANSWERS]);

export class LessonCode {
  constructor(path, original, saves) {
    Object.assign(this, { path, original, saves, name: `notebooks/${path}` });
    const kept = saves.files[this.name];
    this.notebook = kept ? JSON.parse(kept.text) : original;
  }

  follow(panel) {
    this.panel = panel;
    panel.model.contentChanged.connect((model) => panel.isDisposed || this.keep(model.toJSON().cells), panel);
  }

  keep(cells) {
    // The original's metadata names the kernel of an installed Jupyter.
    const notebook = { ...this.original, cells: cells.map(withoutOutput) };
    if (outline(notebook) === outline(this.notebook)) return;
    this.notebook = notebook;
    this.saves.write(this.name, this.isChanged ? JSON.stringify(notebook) : null);
  }

  get isChanged() {
    return outline(this.notebook) !== outline(this.original);
  }

  download() {
    // With its output, which holds the answers that were tapped or typed.
    const cells = this.panel?.model?.toJSON().cells ?? this.notebook.cells;
    const href = URL.createObjectURL(new Blob([JSON.stringify({ ...this.notebook, cells }, null, 1)], { type: "application/x-ipynb+json" }));
    element("a", { href, download: this.path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** The cells of a file, if it is this lesson: a good part of it must be as in the original. */
  async cellsIn(file) {
    try {
      const { cells } = JSON.parse(await file.slice(0, LARGEST_FILE).text());
      const whole = (cell) => ["code", "markdown", "raw"].includes(cell.cell_type) && cell.source != null && cell.metadata;
      const theirs = new Set(cells.map(source));
      const same = this.original.cells.filter((cell) => theirs.has(source(cell)));
      return cells.every(whole) && same.length * 3 > this.original.cells.length ? cells.map(withAnswers) : null;
    } catch {
      return null;
    }
  }

  /** `reopen` is given cells that may hold answers, which our extension then offers to take up. */
  buttons(surround, close, reopen) {
    const replace = (cells) => {
      if (this.isChanged && !confirm(surround.words.replace)) return;
      if (this.isChanged) this.download();
      close();
      this.keep(cells);
      reopen(cells);
    };
    const input = element("input", { type: "file", hidden: true });
    input.onchange = async () => {
      const cells = await this.cellsIn(input.files[0]);
      input.value = "";
      cells ? replace(cells) : surround.notice("not_this_lesson");
    };
    return [
      surround.button("download", () => this.download()),
      surround.button("upload", () => input.click()),
      surround.button("start_over", () => replace(this.original.cells)),
      input,
    ];
  }
}
