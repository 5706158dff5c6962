// Runs in a worker: loads Pyodide with our packages, and tells the page how far it has come.
import { followDownloads } from "./downloads.js";
import { ROOT } from "./link.js";

export const tell = (message) => postMessage({ cluedose: message });
export const tellJson = (text) => tell(JSON.parse(text));

export function fail(error) {
  console.error(error);
  tell({ failed: true });
}

/** `kind` is "light" or "notebooks". `loadCharts` is left out if the site has no matplotlib. */
export async function startPython(kind, options = {}) {
  const about = await (await fetch(new URL("python.json", import.meta.url))).json();
  const { packages, files } = about[kind];
  const folder = ROOT + about.folder;
  followDownloads(folder, files, (fetched) => tell({ fetched }), fail);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  const places = { indexURL: folder, packageBaseUrl: folder, lockFileContents: about.lock, createPyodideModule };
  const pyodide = await loadPyodide({ ...options, ...places, packages });
  pyodide.runPython(`
import os, site, sys
os.environ["CLUEDOSE_HOME"] = "/home/pyodide/saves"
sys.path.append(site.getsitepackages()[0] + "/anyascii.zip")`);
  const loadCharts = about.charts ? () => pyodide.loadPackage("matplotlib", { messageCallback() {} }) : undefined;
  return { pyodide, loadCharts, assets: about.assets };
}

export function importAll(pyodide, modules) {
  return modules.map((name, index) => {
    tell({ imported: index / modules.length });
    return pyodide.pyimport(name);
  });
}
