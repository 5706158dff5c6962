// ipywidgets' own FileUpload sends the whole file, and a large one breaks the kernel's connection.
function render({ model, el }) {
  followClasses(model, el);
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  const relabel = () => (button.textContent = model.get("label"));
  input.multiple = model.get("multiple");
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    for (const file of [...input.files])
      model.send(file.name, undefined, [await file.slice(0, model.get("limit") + 1).arrayBuffer()]);
    input.value = "";
  });
  model.on("change:label", relabel);
  relabel();
  el.append(button, input);
}

export default { render };
