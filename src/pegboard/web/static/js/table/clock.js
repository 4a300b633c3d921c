/** My own clock, in the bar, with one warning before it runs out. */

import { announce } from "../lib/announce.js";
import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { t, tn } from "../lib/words.js";
import { followTime, timeLeft } from "./time.js";

/** @import { Table } from "./contract.js" */

const URGENT = 10;

/** @param {Table} table */
export function clock(table) {
  const face = h("span", {
    class: "clock",
    role: "timer",
    title: t("Your time for this move"),
    hidden: true,
  });
  table.addToBar(face);
  let warnedOf = 0;

  followTime(table, (now) => {
    const { deadlines, table: facts } = table.latest;
    const deadline = Math.min(...facts.mine.map((seat) => deadlines[seat] ?? Infinity));
    face.hidden = deadline === Infinity;
    if (face.hidden) return;
    const left = deadline - now;
    const urgent = left <= Math.min(URGENT, (facts.clock ?? 0) / 2);
    face.textContent = timeLeft(left);
    face.classList.toggle("urgent", urgent);
    if (urgent && left > 0 && warnedOf !== deadline) {
      warnedOf = deadline;
      // Not a notice, which would lie over the clock itself.
      announce(
        tn("{n} second left for your move.", "{n} seconds left for your move.", Math.ceil(left)),
      );
      sound("turn");
    }
  });
}
