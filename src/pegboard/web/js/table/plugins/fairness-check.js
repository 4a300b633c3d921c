/** Stores what this browser is shown, and adds the button that checks a finished game. */

import { storeEvent, storeSnapshot } from "../../fairness/observations.js";
import { asyncHandler } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";

/** @import { Table } from "../contract.js" */

/** @param {Table} table */
export function fairnessCheck(table) {
  const { fairness } = table.gameModule;
  if (!fairness) return;
  table.on("event", (event, upcoming) => storeEvent(fairness, event, upcoming));
  table.on("draw", (snapshot) => storeSnapshot(fairness, snapshot));

  table.on("end", ({ game, links }) => {
    if (table.latest.table.sealed) return;
    const onclick = asyncHandler(async () => {
      const { openCheckDialog } = await import("../../fairness/dialog.js");
      await openCheckDialog(fairness, table.latest, game);
    });
    const button = { id: "check-seeds", class: "button quiet", onclick };
    links.append(h("button", button, fairness.checkLabel));
  });
}
