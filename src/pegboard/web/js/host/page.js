/** The host's page, and its first run. */

import { ApiError, api } from "../lib/api.js";
import { asyncHandler, confirm, notice, openDialog } from "../lib/dialog.js";
import { fill, find, h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { changeSite, waitForRestart, wireActions } from "./actions.js";
import { useLinkCode } from "./link.js";
import { showStatus } from "./status.js";

// A host who is already in has no need of the link, but it should not stay valid.
useLinkCode().catch(() => null);
wireActions();
const stopShowingStatus = showStatus();

onSubmit(document.forms.namedItem("restore"), async ({ backup }) => {
  const { code } = await changeSite("/api/host/restore", /** @type {File} */ (backup));
  stopShowingStatus();
  const patience = h("p", {}, t("A large site takes a few minutes. Keep this page open."));
  openDialog(t("Restoring your site"), patience, { closable: false });
  await waitForRestart(() => api("/api/host/enter", { code }).then(() => true), Infinity);
  location.reload();
});

const autostart = document.querySelector("#autostart");
if (autostart instanceof HTMLInputElement) {
  autostart.onchange = async () => {
    try {
      await api("/api/host/autostart", { on: autostart.checked });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      autostart.checked = !autostart.checked;
      notice(error.message);
    }
  };
}

document.querySelector("#stop")?.addEventListener(
  "click",
  asyncHandler(async () => {
    const kept = t("Every game is kept, and goes on when you start Pegboard again.");
    const yes = t("Stop the site");
    if (!(await confirm(t("Stop the site?"), h("p", {}, kept), { yes, danger: true }))) return;
    await api("/api/host/stop", {});
    stopShowingStatus();
    const heading = h("h1", { tabindex: -1 }, t("The site has stopped"));
    fill(find("#main"), h("section", { class: "panel stack" }, heading, h("p", {}, kept)));
    heading.focus();
  }),
);
