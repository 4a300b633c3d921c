/** The offer of a rematch, which takes everyone to the new table once all have accepted. */

import { announce } from "../lib/announce.js";
import { attempt } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { list, t, tn } from "../lib/words.js";

/** @import { Table } from "./contract.js" */

/** @param {Table} table */
export function rematchOffer(table) {
  const note = h("p", { class: "rematch-note", hidden: true });
  const button = h("button", { id: "rematch", class: "button primary" });
  let awaited = false;

  button.onclick = attempt(async () => {
    const { rematch } = table.latest.table;
    if (rematch.table) location.assign(`/t/${rematch.table}`);
    else await table.ask("rematch", { seeding: true });
  });

  table.on("snapshot", ({ status, table: { rematch, mine, seats } }) => {
    if (status !== "over" || mine.length === 0) return;
    // Whoever comes back later to look at the old game is left to look.
    if (rematch.table && awaited) location.assign(`/t/${rematch.table}`);
    awaited = !rematch.table;

    const accepted = !rematch.table && mine.some((seat) => rematch.accepted.includes(seat));
    const others = seats.flatMap(({ kind }, seat) =>
      kind === "person" && !mine.includes(seat) ? [seat] : [],
    );
    const names = others
      .filter((seat) => rematch.accepted.includes(seat) !== accepted)
      .map(table.name);
    const who = { names: list(names) };
    const text = accepted
      ? t("Waiting for {names} to accept.", who)
      : tn("{names} would like a rematch.", "{names} would like a rematch.", names.length, who);
    note.hidden = names.length === 0 || rematch.table !== null;
    if (!note.hidden && note.textContent !== text) announce(text);
    fill(note, text);
    fill(button, rematch.table ? t("Go to the rematch") : t("Play again"));
    button.setAttribute("aria-disabled", String(accepted));
  });
  return { note, button };
}
