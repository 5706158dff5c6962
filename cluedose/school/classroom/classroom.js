// Every page follows the tablet's light or dark setting, and one that waits for a place asks again.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", follow);
  follow();
  addEventListener("DOMContentLoaded", () => {
    if (document.querySelector("[data-retry]")) setTimeout(() => location.reload(), 5000);
  });
})();
