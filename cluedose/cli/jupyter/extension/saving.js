// Keeps a pupil's work in the notebook's file, so that the file can be handed in.
const ANSWERS = "application/vnd.cluedose.answers+json"; // see lessons/saved_answers.py

const answersIn = (panel) =>
  [...panel.model.cells].flatMap((cell) => cell.outputs?.toJSON() ?? []).flatMap((output) => output.data?.[ANSWERS] ?? []);
const outline = ({ exercise, tries, restarts }) => JSON.stringify([exercise, tries, restarts]);

/** Saves when a cell is run (before, since it may never end, and after), and after each answer. */
export function saveWork(panel, NotebookActions) {
  const { context } = panel;
  let saving = false;
  let wanted = false;
  async function save() {
    if (!context.contentsModel.writable) return;
    wanted = true;
    if (saving) return; // a second save beside the first would be told that the file has changed
    saving = true;
    while (wanted && !context.isDisposed) {
      wanted = false;
      await context.save().catch(() => (wanted = false)); // JupyterLab has said why
    }
    saving = false;
  }
  const saveIfOurs = (_, { notebook }) => notebook === panel.content && save();
  NotebookActions.executionScheduled.connect(saveIfOurs, panel);
  NotebookActions.executed.connect(saveIfOurs, panel);

  let saved = new Set(answersIn(panel).map(outline));
  let timer = null;
  const soon = () => (clearTimeout(timer), (timer = setTimeout(saveIfAnswered, 300)));
  function saveIfAnswered() {
    if (panel.isDisposed) return;
    if (panel.node.dataset.cluedose === "running") return soon(); // some outputs are still missing
    const now = answersIn(panel).map(outline);
    if (now.every((answers) => saved.has(answers))) return;
    saved = new Set(now);
    save();
  }
  panel.model.contentChanged.connect(soon, panel);
}

/** Running would replace them with the answers kept here, so a teacher who only reads runs nothing. */
export async function keepAnswersFromElsewhere(panel, runner, notices) {
  const answers = answersIn(panel);
  if (!answers.length) return;
  async function call(name) {
    const { sessionContext } = panel;
    await sessionContext.ready;
    if (!sessionContext.session?.kernel) await sessionContext.changeKernel({ name: sessionContext.specsManager.specs.default });
    // Twice JSON is a string in Python too, whatever the notebook holds.
    const found = JSON.stringify(JSON.stringify(answers));
    const code = `print(__import__("cluedose.lessons.saved_answers", fromlist=["_"]).${name}(${found}))`;
    const future = sessionContext.session.kernel.requestExecute({ code, store_history: false });
    let printed = "";
    future.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
    await future.done;
    return printed.trim();
  }
  runner.pause();
  if ((await call("are_from_elsewhere").catch(console.warn)) === "False") return;
  panel.node.dataset.cluedose = "reading";
  await new Promise((pressed) => notices.show("answers", pressed));
  notices.hide("answers");
  await call("bring_here").catch(console.warn);
}
