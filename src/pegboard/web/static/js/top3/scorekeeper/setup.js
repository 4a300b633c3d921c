/** The form that begins a sheet: who plays, and how the game is totalled. */

import { fill, find, h, set } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { t } from "../../lib/words.js";

/** @import { Book } from "./book.js" */

const MOST_PLAYERS = 8;

export const form = /** @type {HTMLFormElement} */ (find("#setup"));
const rows = find("#names");
const add = find("#add-player");
const first = /** @type {HTMLSelectElement} */ (find("#first"));

const inputs = () => [...rows.querySelectorAll("input")];
const typedNames = () => inputs().map(({ value }) => value.trim());

/** @param {string[]} names */
export function listPlayers(names) {
  const items = names.map((value, seat) => {
    const label = t("Player {number}", { number: seat + 1 });
    const field = {
      value,
      placeholder: label,
      "aria-label": label,
      maxlength: 30,
      autocomplete: "off",
    };
    const remove = () => {
      listPlayers(typedNames().filter((_, other) => other !== seat));
      add.focus();
    };
    const removal = t("Remove player {number}", { number: seat + 1 });
    return h("li", {}, h("input", field), names.length > 1 && iconButton("close", removal, remove));
  });
  fill(rows, items);
  add.hidden = names.length === MOST_PLAYERS;
  follow();
}

/** Keeps the choices that depend on others in step with them. */
function follow() {
  const chosen = first.selectedIndex;
  const starters = inputs().map(({ value, placeholder }, seat) =>
    h("option", { value: seat, selected: seat === chosen }, value.trim() || placeholder),
  );
  fill(first, starters);
  const length = new FormData(form).get("length");
  for (const option of ["attempts", "target"]) {
    set(find(`#${option}-field`), { hidden: option !== length });
    set(find(`#${option}`), { disabled: option !== length });
  }
}

/** @returns {Book} */
export function newBook() {
  const given = new FormData(form);
  const numbers = ["attempts", "target", "best_of", "first"].filter((name) => given.has(name));
  const options = Object.fromEntries(numbers.map((name) => [name, Number(given.get(name))]));
  return {
    players: typedNames(),
    options: { ...options, joker: given.has("joker") },
    games: [[]],
    draft: "",
  };
}

/**
 * Offers the same players and options again.
 * @param {Book} book
 */
export function offerAgain({ players, options }) {
  listPlayers(players);
  const length = "target" in options ? "target" : "attempts";
  for (const [name, value] of Object.entries({ ...options, length })) {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    if (typeof value === "boolean") field.checked = value;
    else field.value = value;
  }
  follow();
}

form.addEventListener("input", ({ target }) => target === first || follow());
add.addEventListener("click", () => {
  listPlayers([...typedNames(), ""]);
  inputs().at(-1)?.focus();
});
listPlayers(["", ""]);
