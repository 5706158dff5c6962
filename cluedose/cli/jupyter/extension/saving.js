// Saves a notebook when its user runs a cell: before, since the code may never end, and after.
export function saveWhenRun(panel, NotebookActions) {
  const { context } = panel;
  let saving = false;
  let wanted = false;
  async function save(_, { notebook }) {
    if (notebook !== panel.content || !context.contentsModel.writable) return;
    wanted = true;
    if (saving) return; // a second save beside the first would be told that the file has changed
    saving = true;
    while (wanted && !context.isDisposed) {
      wanted = false;
      await context.save().catch(() => (wanted = false)); // JupyterLab has said why
    }
    saving = false;
  }
  NotebookActions.executionScheduled.connect(save, panel);
  NotebookActions.executed.connect(save, panel);
}
