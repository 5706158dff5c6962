// What the page shows around the notebook: a bar, notices, and a cover while it cannot be used.
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export class Surround {
  constructor() {
    this.picture = element("img", { alt: "" });
    this.progress = element("progress", { value: 0 });
    this.status = element("p", { id: "cd-site-status", role: "status" });
    this.action = element("div");
    this.progress.setAttribute("aria-labelledby", this.status.id);
    const title = element("h1", {}, "Cluedose");
    this.cover = element("div", { id: "cd-site-cover" }, this.picture, title, this.progress, this.status, this.action);
    this.bar = element("nav");
    this.notices = element("div", { className: "cluedose-notices" });
    const top = element("header", { id: "cd-site-top" }, this.bar, this.notices);
    document.body.append(top, this.cover);
    document.body.classList.add("cluedose-site");
    new ResizeObserver(() => {
      document.body.style.setProperty("--cd-site-top", `${top.offsetHeight}px`);
      dispatchEvent(new Event("resize")); // JupyterLab then places its parts again
    }).observe(top);
  }

  speak(lang, words) {
    this.words = words;
    document.documentElement.lang = this.cover.lang = this.bar.lang = this.notices.lang = lang;
    this.picture.src = new URL(`manor-${lang}.svg`, import.meta.url);
  }

  button(key, onclick) {
    return element("button", { className: `cd-site-${key}`, onclick }, this.words[key]);
  }

  /** Cover the notebook, with how far the loading has come. */
  loading(key, share) {
    this.showCover(key);
    this.progress.value = share;
  }

  /** Cover the notebook until the button is pressed. */
  stop(key, buttonKey, action) {
    this.showCover(key, this.button(buttonKey, action));
  }

  showCover(key, ...buttons) {
    if (this.status.textContent !== this.words[key]) this.status.textContent = this.words[key];
    this.action.replaceChildren(...buttons);
    this.progress.hidden = buttons.length > 0;
    this.cover.hidden = false;
  }

  uncover() {
    this.cover.hidden = true;
  }

  notice(key, { detail = "", lasting = false } = {}) {
    if (lasting && document.getElementById(`cd-site-${key}`)) return; // or it is read aloud again
    this.hideNotice(key);
    const line = element("p", { id: `cd-site-${key}`, role: "alert" }, `${this.words[key]} ${detail}`);
    if (!lasting) line.append(this.button("close", () => line.remove()));
    this.notices.append(line);
  }

  hideNotice(key) {
    document.getElementById(`cd-site-${key}`)?.remove();
  }
}
