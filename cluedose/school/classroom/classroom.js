// A page that waits for a place asks again.
addEventListener("DOMContentLoaded", () => {
  if (document.querySelector("[data-retry]")) setTimeout(() => location.reload(), 5000);
});
