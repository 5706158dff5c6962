// Runs before any widget. It adds what Safari 16.2 lacks, and tells older browsers so.
// It is written in the JavaScript of 2009, since those browsers must be able to read it.
(function () {
  function provide(owner, name, value) {
    if (owner[name]) return;
    Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  function anySignal(signals) {
    var any = new AbortController();
    Array.from(signals).forEach(function (signal) {
      function follow() {
        any.abort(signal.reason);
      }
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow, { once: true, signal: any.signal });
    });
    return any.signal;
  }

  function withResolvers() {
    var made = {};
    made.promise = new this(function (resolve, reject) {
      made.resolve = resolve;
      made.reject = reject;
    });
    return made;
  }

  function canParse(address, base) {
    try {
      return Boolean(base === undefined ? new URL(address) : new URL(address, base));
    } catch (error) {
      return false;
    }
  }

  function isDrawn() {
    return this.getClientRects().length > 0;
  }

  // The scripts of JupyterLab 4.7 need this, which came in Safari 16.4.
  function looksBehind() {
    try {
      return new RegExp("(?<=a)b").test("ab");
    } catch (error) {
      return false;
    }
  }

  // The site's Pyodide is tested from Chrome 112, which is the first to read nested style rules.
  function isBeforeChrome112() {
    return Boolean(window.chrome) && !CSS.supports("selector(&)");
  }

  function sayTooOld() {
    var safari = inJupyter ? "Safari 16.4 (iPadOS 16.4)" : "Safari 16.2 (iPadOS 16.2)";
    var chrome = inJupyter ? "112" : "111"; // the site's Pyodide needs the later
    var note = document.createElement("div");
    note.id = "cd-too-old";
    note.setAttribute("role", "alert");
    note.style.cssText =
      "position:fixed;top:0;left:0;right:0;z-index:100000;padding:8px 24px;" +
      "background:#fff4d6;color:#222;border-bottom:3px solid #8f2d21;font:18px/1.4 sans-serif";
    note.innerHTML =
      '<p lang="en">This browser is too old for Cluedose. Ask a grown-up to update it. ' +
      "You need at least " + safari + ", Chrome or Edge " + chrome + ", or Firefox 121.</p>" +
      '<p lang="sv">Den här webbläsaren är för gammal för Cluedose. Be en vuxen uppdatera den. ' +
      "Du behöver minst " + safari + ", Chrome eller Edge " + chrome + ", eller Firefox 121.</p>";
    note.onclick = function () {
      document.body.removeChild(note); // whoever wants to may try anyway
    };
    document.body.appendChild(note);
  }

  var inJupyter = document.getElementById("jupyter-config-data");
  // Together, these two first came in the versions that the message names.
  var newEnough =
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (newEnough) {
    provide(AbortSignal, "any", anySignal); // these two for anywidget
    provide(Promise, "withResolvers", withResolvers);
    provide(URL, "canParse", canParse); // and these for JupyterLab
    provide(Element.prototype, "checkVisibility", isDrawn);
  }
  if (newEnough && (!inJupyter || (looksBehind() && !isBeforeChrome112()))) return;
  if (document.body) sayTooOld();
  else document.addEventListener("DOMContentLoaded", sayTooOld);
})();
