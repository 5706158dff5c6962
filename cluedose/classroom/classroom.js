// Follows the tablet's light or dark setting, and brings a page back when it has lost its kernel.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", follow);
  follow();

  // Everything is saved as it happens, so the way back is always to load the page again.
  const reload = () => location.reload();
  document.addEventListener("cluedose:resume", (event) => {
    event.preventDefault();
    reload();
  });
  addEventListener("pageshow", (event) => event.persisted && reload());

  function pause() {
    const dialog = document.getElementById("paused");
    dialog.onclose = reload;
    if (!dialog.open) dialog.showModal();
  }
  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      // It also closes when the pupil follows a link, and then there is nothing to say.
      this.addEventListener("close", () => setTimeout(pause, 1500));
    }
  };
  addEventListener("DOMContentLoaded", () => {
    if (document.querySelector("[data-now]")) pause();
    if (document.querySelector("[data-retry]")) setTimeout(reload, 5000);
  });
})();
