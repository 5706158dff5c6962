// Runs in the kernel's worker, where JupyterLite takes it for Pyodide's own module. It loads
// Pyodide with our packages, tells the page how far it has come, and starts site/kernel.py.
import { followDownloads } from "./downloads.js";

const tell = (message) => postMessage({ cluedose: message });
const fresh = async (url) => (await fetch(url, { cache: "no-cache" })).json();

function fail(error) {
  console.error(error);
  tell({ failed: true });
}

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
  const { python } = await fresh(new URL("site.json", import.meta.url));
  const folder = new URL(python.folder, import.meta.url).href;
  await followDownloads(folder, python.files, (fetched) => tell({ fetched: Math.min(1, fetched) }), fail);
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    fresh(`${folder}pyodide-lock.json`),
  ]);
  const places = { indexURL: folder, packageBaseUrl: folder, lockFileContents, createPyodideModule };
  const pyodide = await loadPyodide({ ...options, ...places, packages: python.packages });
  sendNoneAsNull(pyodide);

  const modules = ["pyodide_kernel", "numpy", "cluedose", "cluedose.school.site.kernel"];
  const [lite, , , ours] = modules.map((name, index) => {
    tell({ imported: index / modules.length });
    return pyodide.pyimport(name);
  });
  const loadCharts = python.charts ? () => pyodide.loadPackage("matplotlib", { messageCallback() {} }) : undefined;
  const kernel = ours.SiteKernel(lite.ipython_shell, (save) => tell({ save: JSON.parse(save) }), loadCharts);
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
