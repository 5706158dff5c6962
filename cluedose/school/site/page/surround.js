// What the page shows around its content: a bar, notices, and a cover while it cannot be used.
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export class Surround {
  /** A light page can be used while Python loads, so there the cover is only a strip at the foot. */
  constructor(isLight) {
    this.isLight = isLight;
    this.picture = element("img", { alt: "", hidden: isLight });
    this.progress = element("progress", { value: 0 });
    this.status = element("p", { id: "cd-site-status", role: "status" });
    this.noted = element("p", { id: "cd-site-noted", role: "status" });
    this.action = element("div");
    this.progress.setAttribute("aria-labelledby", this.status.id);
    const parts = [this.picture, element("h1", {}, "Cluedose"), this.progress, this.status, this.noted, this.action];
    this.cover = element("div", { id: "cd-site-cover" }, ...parts);
    this.bar = element("nav");
    this.notices = element("div", { className: "cluedose-notices" });
    this.foot = element("footer", { id: "cd-site-offline", className: "cd-page", hidden: true });
    const top = element("header", { id: "cd-site-top" }, this.bar, this.notices);
    document.body.prepend(top);
    document.body.append(this.foot, this.cover);
    document.body.classList.add("cluedose-site");
    new ResizeObserver(() => {
      document.body.style.setProperty("--cd-site-top", `${top.offsetHeight}px`);
      dispatchEvent(new Event("resize")); // JupyterLab then places its parts again
    }).observe(top);
  }

  speak(lang, words) {
    this.words = words;
    document.documentElement.lang = this.cover.lang = this.bar.lang = this.notices.lang = lang;
    this.foot.textContent = words.offline;
    if (!this.isLight) this.picture.src = new URL(`manor-${lang}.svg`, import.meta.url);
  }

  showBar(left, right) {
    this.bar.replaceChildren(...left, element("span"), ...right);
  }

  showOffline(isKept) {
    this.foot.hidden = !isKept;
  }

  /** Say that a tap is waiting for Python. */
  showNoted(isWaiting) {
    this.noted.textContent = isWaiting ? this.words.noted : "";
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
    this.cover.className = this.isLight && !buttons.length ? "cd-site-strip" : "";
    this.cover.hidden = false;
  }

  uncover() {
    this.cover.hidden = true;
  }

  /** `action` is a button's key and what it does. A lasting notice cannot be closed. */
  notice(key, { detail = "", lasting = false, action } = {}) {
    if (lasting && document.getElementById(`cd-site-${key}`)) return; // or it is read aloud again
    this.hideNotice(key);
    const line = element("p", { id: `cd-site-${key}`, role: "alert" }, `${this.words[key]} ${detail}`);
    if (action) line.append(this.button(...action));
    if (!lasting) line.append(this.button("close", () => line.remove()));
    this.notices.append(line);
  }

  hideNotice(key) {
    document.getElementById(`cd-site-${key}`)?.remove();
  }
}
