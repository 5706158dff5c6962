// What an address asks for, such as ?lesson=3&lang=sv or ?puzzle=owl&level=2&story=cake.
const pageOf = (path) => path.split("/").pop().replace(".ipynb", "");
const lessonOf = (page) => parseInt(page, 10) + (page.match(/^\d+([a-z])-/)?.[1] ?? ""); // such as "3" or "8b"

export class Links {
  constructor({ lang, notebooks, choices }) {
    Object.assign(this, { lang, notebooks, choices });
    this.pages = notebooks[lang].map(pageOf);
  }

  /** `ignored` lists the parts that we cannot use, such as a level with no puzzle. Other names are not ours. */
  read(search) {
    const [link, ignored] = [{ page: "start", lang: this.lang }, []];
    for (const [typedName, typed] of new URLSearchParams(search)) {
      const [name, value] = [typedName.toLowerCase(), typed.trim().toLowerCase()];
      const named = (page) => page === value.replace(".ipynb", "") || lessonOf(page) === value.replace(/^0/, "");
      if (name === "puzzle") {
        link.puzzle = typed;
      } else if (name === "path" && Object.values(this.notebooks).flat().includes(typed)) {
        Object.assign(link, this.to(typed, link)); // as in any JupyterLite
      } else if (name === "page" || name === "lesson") {
        this.pages.some(named) ? (link.page = this.pages.find(named)) : ignored.push(`${name}=${typed}`);
      } else if (name === "story" && /^story\d+x[a-z2-7]+$/.test(value)) {
        link.story = value; // somebody's own, which Python checks
      } else if (Object.hasOwn(this.choices, name)) {
        this.choices[name].map(String).includes(value) ? (link[name] = value) : ignored.push(`${name}=${typed}`);
      }
    }
    if (link.puzzle !== undefined) link.page = "puzzles";
    else ignored.push(...["level", "cards"].filter((name) => name in link).map((name) => `${name}=${link[name]}`));
    return { link, ignored };
  }

  address({ page, lang, story }) {
    const parts = lessonOf(page) === "NaN" ? { page } : { lesson: lessonOf(page) };
    return `${location.pathname}?${new URLSearchParams({ ...parts, lang, ...(story && { story }) })}`;
  }

  path({ page, lang }) {
    return this.notebooks[lang].find((path) => pageOf(path) === page);
  }

  /** The link to a notebook. A story that was fixed stays so. */
  to(path, { story }) {
    const lang = Object.keys(this.notebooks).find((one) => this.notebooks[one].includes(path));
    return { page: pageOf(path), lang: lang ?? this.lang, story };
  }
}
