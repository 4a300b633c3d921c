/** The bar above the game: where I am, my connection, and the menu. */

import { announce } from "../lib/announce.js";
import { openDialog } from "../lib/dialog.js";
import { find, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { openSettings } from "../lib/settings-dialog.js";
import { t } from "../lib/words.js";

/** @import { Snapshot, Table } from "./contract.js" */

export class Bar {
  #items = h("div", { class: "menu-items" });
  #button = iconButton("menu", t("Menu"), () => this.#openMenu());
  /** @type {HTMLDialogElement | null} */
  #menu = null;

  constructor() {
    this.#button.id = "menu";
    find("#bar").append(this.#button);
    this.addToMenu(t("Settings"), openSettings);
  }

  /** @param {Table} table */
  follow(table) {
    table.on("draw", (snapshot) => {
      find("#standing").textContent = standing(snapshot);
    });
  }

  /** @param {boolean} up */
  connected(up) {
    const warning = find("#offline");
    if (warning.hidden === up) return;
    warning.hidden = up;
    announce(up ? t("Connected again.") : (warning.textContent ?? ""));
  }

  /** @param {HTMLElement} button */
  add(button) {
    this.#button.before(button);
  }

  /**
   * @param {string} label
   * @param {(event: Event) => void} choose
   */
  addToMenu(label, choose) {
    const onclick = (/** @type {Event} */ event) => {
      this.#menu?.close();
      choose(event);
    };
    return this.#items.appendChild(
      h("button", { type: "button", class: "button", onclick }, label),
    );
  }

  #openMenu() {
    for (const rank of [".minor", ".last"])
      this.#items.append(...this.#items.querySelectorAll(rank));
    const about = /** @type {HTMLTemplateElement} */ (find("#about")).content.cloneNode(true);
    this.#menu = openDialog(t("Menu"), [this.#items, about], { kind: "menu" });
  }
}

/** @param {Snapshot} snapshot */
function standing({ status, seat, match }) {
  if (status === "waiting") return "";
  const game = t("Game {number} of {games}", { number: match.game, games: match.best_of });
  return [seat === null && t("You are watching"), match.best_of > 1 && game]
    .filter(Boolean)
    .join(" · ");
}
