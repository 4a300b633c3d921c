/** Tells of what happens to the table itself, and of my turn in the tab's title. */

import { announce } from "../lib/announce.js";
import { isRushing } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./contract.js" */

/** @param {Table} table */
export function news(table) {
  table.on("event", ({ kind, seat }) => {
    if (isRushing()) return;
    const name = table.name(seat);
    if (kind === "sat" || kind === "bot_sat") announce(t("{name} sat down.", { name }));
    if (kind === "sat") sound("turn");
    const hosting = table.latest.table.mine.includes(table.latest.table.host);
    if (kind === "invited_back" && !hosting)
      table.notice(t("The host has invited {name} back to their seat.", { name }));
    if (kind === "handed_over") {
      const left =
        table.drawn.table.seats[seat]?.name || t("Player {number}", { number: seat + 1 });
      table.notice(t("A bot now plays for {name}.", { name: left }));
    }
  });
}

/** @param {Table} table */
export function tabTitle(table) {
  const plain = document.title;
  const mine = `● ${t("Your turn")} · ${plain}`;

  function retitle() {
    // Out of sight the page may be standing at a pause, and the server's word is what counts.
    const { legal } = document.hidden ? table.latest : table.drawn;
    const title = legal.length > 0 ? mine : plain;
    if (document.hidden && title === mine && document.title !== mine) sound("turn");
    document.title = title;
  }
  table.on("snapshot", retitle);
  table.on("draw", retitle);
}
