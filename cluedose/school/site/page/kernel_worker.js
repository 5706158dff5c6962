// Runs in the kernel's worker, where JupyterLite takes it for Pyodide's own module. It starts site/kernel.py.
import { fail, importAll, startPython, tell, tellJson } from "./python.js";

function swapped(value, from, to) {
  const swap = (inner) => swapped(inner, from, to);
  if (value === from) return to;
  if (Array.isArray(value)) return value.map(swap);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, swap(inner)]));
}

/** To Pyodide None is undefined, which JSON leaves out. In a kernel's messages it must be null. */
function sendNoneAsNull(pyodide) {
  const [{ toPy }, proxies] = [pyodide, pyodide.ffi.PyProxy.prototype];
  const { toJs } = proxies;
  pyodide.toPy = (value, options) => toPy(swapped(value, null, undefined), options);
  proxies.toJs = function (options) {
    return swapped(toJs.call(this, options), undefined, null);
  };
}

async function load(options) {
  const { pyodide, loadCharts } = await startPython("notebooks", options);
  sendNoneAsNull(pyodide);
  const [lite, , , ours] = importAll(pyodide, ["pyodide_kernel", "numpy", "cluedose.lessons", "cluedose.school.site.kernel"]);
  const kernel = ours.SiteKernel(lite.ipython_shell, tellJson, loadCharts);
  kernel.limit_output();
  lite.kernel_instance.lite_transform_manager.cleanup_transforms.append(kernel.before_cell);

  // No cell runs until the page has handed over the saves.
  await new Promise((heard) => {
    addEventListener("message", ({ data: { cluedose: message } }) => {
      if (!message) return;
      kernel.hear(JSON.stringify(message));
      tell({ heard: message.number });
      heard();
    });
    tell({ imported: 1 });
  });
  return pyodide;
}

export const loadPyodide = (options) => load(options).catch((error) => (fail(error), Promise.reject(error)));
