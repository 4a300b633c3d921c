/** After a game against the computer: comparing it, or passing its cards on. */

import { asyncHandler } from "../../lib/dialog.js";
import { h, pageData } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { isLesson } from "../../lib/lessons.js";

/** @import { Table } from "../contract.js" */

/** @param {string} deals */
export function linkToComparison(deals) {
  return h("a", { id: "compare", class: "button primary", href: `/deals/${deals}` }, t("Compare"));
}

/** @param {Table} table */
export function tryMyCards(table) {
  const { id, deals } = table.latest.table;
  if (deals || !table.gameModule.comparison || isLesson(id)) return;

  table.on("end", ({ game, view, links }) => {
    if (!table.againstComputer || view.winners.length === 0) return;
    const onclick = asyncHandler(async () => {
      const { openOtherSide, openShareLink } = await import("../../duplicate/sharing.js");
      const shared = await table.request("deals", { game });
      const changeSeats = asyncHandler(() => openOtherSide({ table: id, game }));
      openShareLink(pageData().tryMine, shared.url, [
        h(
          "button",
          { id: "other-side", class: "button", onclick: changeSeats },
          t("Play the other side"),
        ),
        h("a", { id: "compare", class: "button", href: `/deals/${shared.id}` }, t("Compare")),
      ]);
    });
    links.prepend(
      h("button", { id: "try-my-cards", class: "button quiet", onclick }, pageData().tryMine),
    );
  });
}
