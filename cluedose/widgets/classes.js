
// In JupyterLab, anywidget drops the listener with which ipywidgets keeps a view's classes current.
function followClasses(model, el) {
  let last = [];
  function update() {
    el.classList.remove(...last);
    el.classList.add(...(last = model.get("_dom_classes")));
  }
  model.on("change:_dom_classes", update);
  update();
}
