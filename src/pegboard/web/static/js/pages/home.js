/** Home: a game in one tap, and the games that I have not finished. */

import { api } from "../lib/api.js";
import { attempt, openDialog } from "../lib/dialog.js";
import { fill, find, h } from "../lib/dom.js";
import { remember } from "../lib/memory.js";
import { myName, openTable, usualLevel } from "../lib/tables.js";
import { list, t } from "../lib/words.js";
import { BOTS, nameOf } from "../table/names.js";

/**
 * @typedef {object} Unfinished
 * @property {string} id
 * @property {string} game
 * @property {string} status
 * @property {boolean} my_turn
 * @property {number[]} scores
 * @property {import("../table/contract.js").Seat[]} seats
 * @property {number} seat
 */

// More than these would push the games themselves off a phone's screen.
const SHOWN_AT_FIRST = 3;

for (const offer of document.querySelectorAll("[data-game]")) {
  const game = String(offer.getAttribute("data-game"));
  const level = usualLevel(game);
  find(".play small", offer).textContent = BOTS[level];
  find(".play", offer).onclick = attempt(() => openTable({ game, seats: ["me", `bot:${level}`] }));
  find(".invite", offer).onclick = attempt(() => (myName() ? invite(game) : askName(game)));
}

// Also after Back, or on waking, when a browser shows the page as it was left.
addEventListener("pageshow", findUnfinished);
addEventListener("visibilitychange", () => document.hidden || findUnfinished());

async function findUnfinished() {
  const { tables } = await api("/api/me/tables").catch(() => ({ tables: [] }));
  showUnfinished(tables, SHOWN_AT_FIRST);
}

/** @param {string} game */
function invite(game) {
  return openTable({ game, seats: ["me", "open"] });
}

/** @param {string} game */
function askName(game) {
  const name = h("input", {
    id: "my-name",
    autofocus: true,
    autocomplete: "nickname",
    maxlength: 40,
  });
  const onsubmit = attempt(async () => {
    remember("name", name.value.trim());
    await invite(game);
  });
  const note = h("small", {}, t("Your friend will see it on the invitation."));
  openDialog(
    t("Invite a friend"),
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", { class: "field" }, h("span", {}, t("Your name")), name, note),
      h("button", { id: "get-link", class: "button primary" }, t("Get the link")),
    ),
  );
}

/**
 * @param {Unfinished[]} tables
 * @param {number} most
 */
function showUnfinished(tables, most) {
  const section = find("#unfinished");
  const rows = tables.slice(0, most).map(row);
  section.hidden = tables.length === 0;
  fill(find("ul", section), rows);
  section.querySelector("button")?.remove();
  if (tables.length <= most) return;
  const onclick = () => {
    showUnfinished(tables, Infinity);
    section.querySelectorAll("a")[most]?.focus();
  };
  section.append(
    h(
      "button",
      { class: "button quiet", onclick },
      t("Show all {count}", { count: tables.length }),
    ),
  );
}

/** @param {Unfinished} table */
function row({ id, game, status, my_turn, scores, seats, seat }) {
  const others = seats.flatMap(({ kind }, other) =>
    other === seat || kind === "open" ? [] : [nameOf(seats, other)],
  );
  const title = find(`#${game}-title`).textContent;
  const side = seats[seat]?.side ?? 0;
  const mineFirst = [scores[side], ...scores.filter((_, other) => other !== side)];
  const which = h(
    "span",
    { class: "which" },
    h(
      "b",
      {},
      others.length > 0 ? t("{game} with {names}", { game: title, names: list(others) }) : title,
    ),
    h(
      "span",
      { class: "muted" },
      status === "waiting" ? t("Waiting for players") : mineFirst.join(" – "),
    ),
  );
  const turn = my_turn && h("span", { class: "tag strong" }, t("Your turn"));
  return h("li", {}, h("a", { href: `/t/${id}` }, which, turn));
}
