// Keeps a pupil's work in the notebook's file, so that the file can be handed in.
const ANSWERS = "application/vnd.cluedose.answers+json"; // see lessons/saved_answers.py

const answersIn = (cells) => cells.flatMap((cell) => cell.outputs ?? []).flatMap((output) => output.data?.[ANSWERS] ?? []);
const answersOn = (panel) => answersIn(panel.model.toJSON().cells);
const timesOf = ({ tries }) => tries.map((tried) => tried[3]);
const outline = ({ exercise, tries }) => JSON.stringify([exercise, tries]);

/** Another tab may have saved answers, which this one has too. A child is not asked which to keep. */
async function overlookOtherOutput(app, { context, model }) {
  const { contents } = app.serviceManager;
  const onDisk = await contents.get(context.path, { content: false, hash: true });
  if (onDisk.hash === context.contentsModel.hash) return;
  const { cells } = (await contents.get(context.path, { type: "notebook", content: true })).content;
  const written = (cells) => JSON.stringify(cells.map((cell) => cell.source));
  const ours = new Set(answersIn(model.toJSON().cells).flatMap(timesOf));
  const nothingLost = written(cells) === written(model.toJSON().cells) && answersIn(cells).flatMap(timesOf).every((time) => ours.has(time));
  // JupyterLab has no public way to say so. Without this one, it asks.
  if (nothingLost) context._updateContentsModel?.(onDisk);
}

/** Saves when a cell is run (before, since it may never end, and after), and after each answer. */
export function saveWork(app, panel, NotebookActions) {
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
      await overlookOtherOutput(app, panel).catch(console.warn);
      await context.save().catch(() => (wanted = false)); // JupyterLab has said why
    }
    saving = false;
  }
  const saveIfOurs = (_, { notebook }) => notebook === panel.content && save();
  NotebookActions.executionScheduled.connect(saveIfOurs, panel);
  NotebookActions.executed.connect(saveIfOurs, panel);

  let saved = new Set(answersOn(panel).map(outline));
  let timer = null;
  const soon = () => (clearTimeout(timer), (timer = setTimeout(saveIfAnswered, 300)));
  function saveIfAnswered() {
    if (panel.isDisposed) return;
    if (panel.node.dataset.cluedose === "running") return soon(); // some outputs are still missing
    const now = answersOn(panel).map(outline);
    if (now.every((answers) => saved.has(answers))) return;
    saved = new Set(now);
    save();
  }
  panel.model.contentChanged.connect(soon, panel);
}

/** Running would replace them with the answers kept here, so a teacher who only reads runs nothing. */
export async function keepAnswersFromElsewhere(panel, runner, notices) {
  const answers = answersOn(panel);
  if (!answers.length) return;
  async function call(name) {
    const { sessionContext } = panel;
    await runner.haveKernel();
    // Twice JSON is a string in Python too, whatever the notebook holds.
    const found = JSON.stringify(JSON.stringify(answers));
    const code = `print(__import__("cluedose.lessons.answers_from_elsewhere", fromlist=["_"]).${name}(${found}))`;
    const future = sessionContext.session.kernel.requestExecute({ code, store_history: false });
    let printed = "";
    future.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
    await future.done;
    return printed.trim();
  }
  runner.pause();
  if ((await call("are_from_elsewhere").catch(console.warn)) === "False") return;
  panel.node.dataset.cluedose = "reading";
  const mine = await new Promise((pressed) => {
    notices.show("answers", () => pressed(true));
    notices.show("not_my_answers", () => pressed(false));
  });
  notices.hide("answers");
  notices.hide("not_my_answers");
  if (mine) await call("bring_here").catch(console.warn);
}
