// A text that goes to the kernel whole, when it is sent, and stays in the field if it is refused.
function render({ model, el }) {
  followClasses(model, el);
  const long = model.get("long");
  const form = document.createElement("form");
  const field = document.createElement(long ? "textarea" : "input");
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  Object.assign(field, { spellcheck: false, autocomplete: "off", autocapitalize: "off", maxLength: model.get("limit") + 1 });
  let sent = null;
  let edited = false;

  function relabel() {
    const words = model.get("words");
    field.setAttribute("aria-label", words.label);
    [field.placeholder, button.textContent] = [words.example ?? "", words.send];
  }
  function selectLine(number) {
    const lines = field.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
    field.focus();
    field.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    field.scrollTop = (field.scrollHeight * start) / field.value.length - field.clientHeight / 2;
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (sent !== null) return; // Enter twice must not write the line twice
    [sent, edited] = [field.value, false];
    model.send({ text: sent });
    if (!long) field.value = ""; // so that the next line can be begun at once
  });
  model.on("msg:custom", ({ taken, line }) => {
    if (sent !== null && !taken && !long) field.value = sent + field.value;
    if (sent !== null && line && long) selectLine(line);
    sent = null;
  });
  model.on("change:words", relabel);
  model.on("change:text", () => edited || (field.value = model.get("text")));
  // Edits reach the kernel before the tap that follows them. On a tablet that tap moves no focus.
  function hold({ target, type }) {
    if (!edited || (type === "pointerdown" && target === field)) return;
    edited = false;
    model.send({ unsent: field.value });
  }
  // They also reach it at a pause in the typing, so that a reload does not lose them.
  let pause;
  field.addEventListener("input", () => {
    edited = long;
    clearTimeout(pause);
    pause = setTimeout(() => edited && model.send({ unsent: field.value }), 700);
  });
  field.addEventListener("blur", hold);
  document.addEventListener("pointerdown", hold, true);
  field.value = model.get("text");
  relabel();
  form.append(field, button);
  el.append(form);

  // JupyterLab cancels Enter in every field inside a cell, unless the event never gets there.
  const letEnterThrough = (event) => event.target.closest(".cd-cardboard") && event.stopPropagation();
  document.addEventListener("beforeinput", letEnterThrough, true);
  return () => {
    clearTimeout(pause);
    document.removeEventListener("beforeinput", letEnterThrough, true);
    document.removeEventListener("pointerdown", hold, true);
  };
}

export default { render };
