// Runs in the kernel's worker, where JupyterLite takes it for Pyodide's own module. It loads
// Pyodide with our packages, tells the page how far it has come, and starts site/kernel.py.
const WASM = "application/wasm"; // which some hosts do not know
const tell = (message) => postMessage({ cluedose: message });
const fresh = async (url) => (await fetch(url, { cache: "no-cache" })).json();

/** Pyodide reports no progress, so the bytes of what it fetches are counted as they pass. */
function countBytes(sizes, folder) {
  const [plainFetch, total] = [fetch, Object.values(sizes).reduce((a, b) => a + b)];
  let done = 0;
  async function follow(reader) {
    for (let part; !(part = await reader.read()).done; ) tell({ fetched: (done += part.value.length) / total });
  }
  self.fetch = async (url, options) => {
    if (!(String(url).replace(folder, "") in sizes)) return plainFetch(url, options);
    try {
      // With `integrity` among the options, a browser would hand over nothing until it had all.
      const response = await plainFetch(url);
      if (!response.ok) throw new Error(`${url}: ${response.status}`);
      follow(response.clone().body.getReader()).catch(fail);
      const mislabelled = String(url).endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
      return mislabelled ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
    } catch (error) {
      fail(error); // Pyodide would wait for ever, or go on without it
      throw error;
    }
  };
}

function fail(error) {
  console.error(error);
  tell({ failed: true });
}

async function load(options) {
  const { python } = await fresh(new URL("site.json", import.meta.url));
  const folder = new URL(python.folder, import.meta.url).href;
  countBytes(python.sizes, folder);
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    fresh(`${folder}pyodide-lock.json`),
  ]);
  const places = { indexURL: folder, packageBaseUrl: folder, lockFileContents, createPyodideModule };
  const pyodide = await loadPyodide({ ...options, ...places, packages: python.packages });

  // boltons saves files with fcntl, which the kernel is about to replace with an empty module.
  const modules = ["boltons.fileutils", "pyodide_kernel", "numpy", "cluedose", "cluedose.site.kernel"];
  const [, lite, , , ours] = modules.map((name, index) => {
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
