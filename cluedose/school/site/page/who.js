// The dialog that asks who is working. people.js keeps the answer.
import { LONGEST_NAME } from "./people.js";
import { element } from "./surround.js";

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

function freeCodeName(people, words) {
  const name = `${anyOf(words.code_names.split(" "))} ${10 + Math.floor(Math.random() * 90)}`;
  return people.isTaken(name) ? freeCodeName(people, words) : name;
}

/** Two may have given their homework the same name. */
function labelOf(person, named) {
  const number = named.filter(({ name }) => name === person.name).indexOf(person) + 1;
  return number > 1 ? `${person.name} (${number})` : person.name;
}

/** Resolves to the person who has been chosen. The page cannot be used until then. */
export function askWho(people, words) {
  const { all } = people;
  const [named, unnamed] = [all.filter(({ name }) => name), all.find(({ name }) => !name)];
  const input = element("input", { maxLength: LONGEST_NAME, autocomplete: "off" });
  const trouble = element("p", { role: "alert" });
  const dialog = element("dialog", { id: "cd-site-who", ariaLabel: words.who });
  dialog.dataset.lmSuppressShortcuts = "true";

  return new Promise((resolve) => {
    const choose = (person) => {
      dialog.remove();
      resolve(people.choose(person));
    };
    /** Without `person` it is a newcomer, who gets a code name if none is typed. */
    const giveName = async (person) => {
      const name = input.value.trim().replace(/\s+/g, " ");
      if (name && people.isTaken(name)) return (trouble.textContent = words.name_taken);
      dialog.inert = true; // or a double tap would make two people
      if (!person) return choose(await people.add(name || freeCodeName(people, words)));
      if (name) await person.giveName(name);
      choose(person);
    };
    const button = (label, onclick, className = "") => element("button", { type: "button", className, onclick }, label);
    const answers = [button(words.new_here, () => giveName(), "cd-site-new")];
    if (unnamed) answers.unshift(button(words.my_work, () => giveName(unnamed), "cd-site-mine"));
    input.onkeydown = ({ key }) => {
      // Enter must not choose between the work that is here and a blank start.
      if (key === "Enter") unnamed ? (trouble.textContent = words.choose_one) : giveName();
    };
    dialog.append(
      element("h2", { tabIndex: -1, autofocus: true }, words.who),
      element("div", {}, ...named.map((person) => button(labelOf(person, named), () => choose(person), "cd-site-person"))),
      element("p", {}, words[unnamed ? "unnamed_work" : "kept_apart"]),
      element("label", {}, words.first_name, input),
      trouble,
      element("div", {}, ...answers),
    );
    dialog.oncancel = (event) => event.preventDefault();
    dialog.onclose = () => dialog.isConnected && dialog.showModal(); // a second Escape closes it anyway
    document.body.append(dialog);
    dialog.showModal();
  });
}
