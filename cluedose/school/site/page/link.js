// What an address asks for, such as ?lesson=3&lang=sv or ?puzzle=owl&level=2&story=cake.
export const ROOT = new URL("../..", import.meta.url); // Our scripts lie in cluedose/VERSION.
const NOTEBOOK_PAGE = "lab/index.html";
const pageOf = (path) => path.split("/").pop().replace(".ipynb", "");
const lessonOf = (page) => parseInt(page, 10) + (page.match(/^\d+([a-z])-/)?.[1] ?? ""); // such as "3" or "8b"
export const isLesson = ({ page }) => lessonOf(page) !== "NaN";

export class Links {
  constructor({ lang, notebooks, choices, lightPages }) {
    Object.assign(this, { lang, notebooks, choices, lightPages });
    this.pages = [...notebooks[lang].map(pageOf), ...lightPages];
  }

  /** `ignored` lists the parts that we cannot use, such as a level with no puzzle. Other names are not ours. */
  read(search) {
    const [link, ignored] = [{ page: "start", lang: this.lang }, []];
    for (const [typedName, typed] of new URLSearchParams(search)) {
      const [name, value] = [typedName.toLowerCase(), typed.trim().toLowerCase()];
      const named = (page) => page === value.replace(".ipynb", "") || lessonOf(page) === value.replace(/^0/, "");
      if (name === "puzzle") {
        link.puzzle = typed;
      } else if (name === "homework") {
        link.homework = value;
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
    if (link.skill) link.page = "training";
    if (link.homework) link.page = "homework";
    if (link.puzzle !== undefined) link.page = "puzzles";
    else ignored.push(...["level", "cards"].filter((name) => name in link).map((name) => `${name}=${link[name]}`));
    return { link, ignored };
  }

  /** Whether the page shows no code, and so does without JupyterLite. */
  isLight({ page }) {
    return this.lightPages.includes(page);
  }

  search({ page, ...rest }) {
    const parts = { ...(isLesson({ page }) ? { lesson: lessonOf(page) } : { page }), ...rest };
    return `?${new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== undefined))}`;
  }

  address(link) {
    return ROOT.pathname + (this.isLight(link) ? "" : NOTEBOOK_PAGE) + this.search(link);
  }

  /** Whether an anchor leads to one of our pages. */
  isOurs({ origin, pathname, search }) {
    return Boolean(search) && ["", "index.html", NOTEBOOK_PAGE].some((file) => origin + pathname === ROOT + file);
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
