// JupyterLab loads an extension as a module federation container: `init` is given the modules that
// JupyterLab shares, and `get` returns our plugins. Written by hand, it needs no build.
//
// All that the extension knows is in packaged.json, which lab_extension.py writes beside it. The
// copy that pip installs has no such file, and only looks after old browsers.
(function () {
  const here = document.currentScript.src;
  const beside = (name) => new URL(name, here).href;
  let shared;

  // anywidget gives each widget 2 s to start, and leaves it blank if a slow computer needs more.
  const timeout = AbortSignal.timeout;
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 60000 : ms);

  async function borrow(name) {
    return (await Object.values(shared[name])[0].get())();
  }

  async function plugins() {
    const answer = await fetch(beside("packaged.json"), { cache: "no-cache" });
    if (!answer.ok) return [];
    const { plugin } = await import(beside("plugin.js"));
    return [await plugin(await answer.json(), borrow)];
  }

  const oldBrowsers = import(beside("old_browsers.js"));
  window._JUPYTERLAB = window._JUPYTERLAB || {};
  window._JUPYTERLAB.cluedose = {
    init: (modules) => void (shared = modules),
    async get() {
      const [ours] = await Promise.all([plugins(), oldBrowsers]);
      return () => ({ __esModule: true, default: ours });
    },
  };
})();
