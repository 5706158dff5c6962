// Lines above a notebook, each with at most one button. They do not scroll away.
export class Notices {
  constructor(panel, words, Widget) {
    this.words = words;
    this.header = panel.contentHeader;
    this.lines = new Map();
    this.widget = new Widget();
    this.widget.addClass("cluedose-notices");
    this.list = this.widget.node.appendChild(document.createElement("div"));
    this.header.addWidget(this.widget);
    // JupyterLab places its parts by their least heights, and ours depends on how the words wrap.
    const observer = new ResizeObserver(() => {
      this.widget.node.style.minHeight = `${this.list.offsetHeight}px`;
      this.header.fit();
    });
    observer.observe(this.list);
    panel.disposed.connect(() => observer.disconnect());
  }

  show(key, action) {
    if (this.lines.has(key)) return;
    const line = document.createElement("p");
    line.setAttribute("role", "status");
    line.append(Object.assign(document.createElement("span"), { textContent: this.words[key] }));
    if (action) {
      const textContent = this.words[`${key}_button`];
      line.append(Object.assign(document.createElement("button"), { textContent, onclick: action }));
    }
    this.lines.set(key, this.list.appendChild(line));
  }

  hide(key) {
    this.lines.get(key)?.remove();
    this.lines.delete(key);
  }
}
