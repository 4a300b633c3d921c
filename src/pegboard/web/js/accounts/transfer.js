/** Showing a code that moves games to another device, and the table's plug-in that offers one. */

import { asyncHandler, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * @param {{code: string, url: string, seconds: number, qr?: string}} offer
 * @param {string} warning
 */
export function openTransferDialog({ code, url, seconds, qr }, warning) {
  return openDialog(t("Move to another device"), [
    h("p", {}, t("On the other device, open this address:")),
    h("p", { class: "code-display address" }, url),
    h("p", {}, t("Type this code there within {minutes} minutes:", { minutes: seconds / 60 })),
    h("p", { id: "transfer-code", class: "code code-display" }, code),
    qr && h("p", {}, t("Or point a phone's camera here.")),
    qr && h("img", { src: qr, alt: t("QR code of the link"), width: 200, height: 200 }),
    h("p", { class: "muted" }, warning),
  ]);
}

/** @param {import("../table/contract.js").Table} table */
export function seatTransfer(table) {
  /** @type {HTMLDialogElement | null} */
  let dialog = null;

  const offer = asyncHandler(async () => {
    const warning = t("Whoever types it gets your seat, so show it to nobody else.");
    dialog = openTransferDialog(await table.request("transfer", {}), warning);
  });
  const item = table.addToMenu(t("Move to another device"), offer);

  table.on("snapshot", ({ status, seat, table: { rated, deals } }) => {
    item.hidden = status === "over" || seat === null || rated || deals !== null;
    if (seat !== null || !dialog) return;
    dialog.close();
    dialog = null;
    table.notice(t("The game has moved to your other device."));
  });
}
