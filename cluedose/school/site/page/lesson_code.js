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
const answersIn = (cells) => cells.flatMap((cell) => cell.outputs ?? []).flatMap((output) => output.data?.[ANSWERS] ?? []);

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // the exercise itself says that its file is damaged, and rescues it
  }
}

/** The lines that only the first text has, paired with those that only the second has. */
function translatedLines(from, to) {
  const [fromLines, toLines] = [from.split("\n"), to.split("\n")];
  const onlyFrom = fromLines.filter((line) => !toLines.includes(line));
  const onlyTo = toLines.filter((line) => !fromLines.includes(line));
  return new Map(onlyFrom.length === onlyTo.length ? onlyFrom.map((line, index) => [line, onlyTo[index]]) : []);
}

/** A pupil's cells in another language: what is ours is translated, and what they wrote stays. */
export function translated(cells, from, to) {
  return cells.map((cell) => {
    const [was, becomes] = [from, to].map((notebook) => notebook.cells.find(({ id }) => id === cell.id));
    if (!was || !becomes) return cell;
    if (source(cell) === source(was)) return { ...cell, source: source(becomes) };
    const lines = translatedLines(source(was), source(becomes));
    return { ...cell, source: source(cell).split("\n").map((line) => lines.get(line) ?? line).join("\n") };
  });
}

export class LessonCode {
  /**
   * `originals` has the lesson in each language, by path. `exercises` are the names that the
   * answers of its exercises are saved under.
   */
  constructor(path, originals, saves, exercises = []) {
    Object.assign(this, { path, originals, original: originals[path], saves, exercises, name: `notebooks/${path}` });
    const kept = saves.files[this.name];
    this.notebook = kept ? JSON.parse(kept.text) : this.original;
    if (!kept) this.moveFromOtherLanguage();
  }

  /** A lesson is kept in one language at a time. Where the first release kept two, each stays. */
  moveFromOtherLanguage() {
    const other = Object.keys(this.originals).find((path) => this.saves.files[`notebooks/${path}`]);
    if (!other) return;
    const { cells } = JSON.parse(this.saves.files[`notebooks/${other}`].text);
    const stored = this.keep(translated(cells, this.originals[other], this.original));
    stored?.then((isStored) => isStored && this.saves.write(`notebooks/${other}`, null));
  }

  follow(panel) {
    this.panel = panel;
    panel.model.contentChanged.connect((model) => {
      if (!panel.isDisposed) this.keep(model.toJSON().cells.map(this.awaitsOwner ? withAnswers : withoutOutput));
    }, panel);
  }

  /** Whether it holds an opened file's answers, and the pupil has yet to say whose they are. */
  get awaitsOwner() {
    return answersIn(this.notebook.cells).length > 0 && !["running", "live"].includes(this.panel?.node.dataset.cluedose);
  }

  keep(cells) {
    const kept = (notebook) => outline(notebook) + JSON.stringify(answersIn(notebook.cells));
    // The original's metadata names the kernel of an installed Jupyter.
    const notebook = { ...this.original, cells };
    if (kept(notebook) === kept(this.notebook)) return;
    this.notebook = notebook;
    return this.saves.write(this.name, kept(notebook) === kept(this.original) ? null : JSON.stringify(notebook));
  }

  /** The saved answers as outputs, since an exercise that has not run yet has none of its own. */
  savedAnswers() {
    const outputs = [];
    for (const [name, file] of Object.entries(this.saves.files)) {
      const exercise = name.match(/^home\/answers(?:-brought)?\/([0-9a-f]{20})[-.]/)?.[1];
      const saved = file && this.exercises.includes(exercise) && parsed(file.text);
      if (!saved?.tries?.length) continue;
      const data = { "text/plain": "", [ANSWERS]: { ...saved, exercise, marks: [] } };
      outputs.push({ output_type: "display_data", metadata: {}, data });
    }
    return outputs;
  }

  get isChanged() {
    return outline(this.notebook) !== outline(this.original);
  }

  download() {
    const cells = structuredClone(this.panel?.model?.toJSON().cells ?? this.notebook.cells);
    if (!this.awaitsOwner) cells.findLast((cell) => cell.cell_type === "code")?.outputs.push(...this.savedAnswers());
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
      const shared = (original) => original.cells.filter((cell) => theirs.has(source(cell))).length;
      const likest = Object.values(this.originals).reduce((one, other) => (shared(other) > shared(one) ? other : one), this.original);
      if (!cells.every(whole) || shared(likest) * 3 <= likest.cells.length) return null;
      return translated(cells, likest, this.original).map(withAnswers);
    } catch {
      return null;
    }
  }

  /** A file's cells may hold answers, which our extension offers to take up when they are opened. */
  buttons(surround, close, reopen) {
    const replace = (cells) => {
      if (this.isChanged && !confirm(surround.words.replace)) return;
      if (this.isChanged) this.download();
      close();
      this.keep(cells);
      reopen();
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
