/** The director's buttons. */

import { api } from "../lib/api.js";
import { asyncHandler, confirm, openDialog } from "../lib/dialog.js";
import { find, h } from "../lib/dom.js";
import { fieldForm } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { openCard } from "./card-dialog.js";
import { openChanges } from "./changes.js";
import { openLatecomer } from "./player-dialog.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function showTools(feed) {
  find("#latecomer").onclick = () => openLatecomer(feed);
  find("#enter-cards").onclick = () => openCard(feed);
  find("#changes").onclick = asyncHandler(() => openChanges(feed));
  find("#more-tools").onclick = () => openMoreTools(feed);
  feed.onChange(({ me, status, online, format }) => {
    find("#tools").hidden = !me.director;
    find("#changes").hidden = format === "duplicate";
    find("#latecomer").hidden = status !== "playing";
    find("#enter-cards").hidden = status === "waiting" || online;
    find("#print").hidden = status !== "playing" || online;
  });
}

/** @param {Feed} feed */
function openMoreTools(feed) {
  const { rounds, status, closed, club, name, format } = feed.latest;
  const count = h("input", { type: "number", min: 1, max: 40, required: true, value: rounds });
  const setRounds = async () => {
    await feed.send("rounds", { rounds: Number(count.value) });
    dialog.close();
  };
  const close = asyncHandler(async () => {
    const detail = h(
      "p",
      {},
      format === "duplicate"
        ? t("Every game that is not finished is lost. This cannot be undone.")
        : t("The games played so far decide it. Any that are under way stop."),
    );
    if (!(await confirm(t("End it now?"), detail, { yes: t("End it now") }))) return;
    await feed.send("close");
    dialog.close();
  });
  const remove = asyncHandler(async () => {
    const detail = h("p", {}, t("Its results go for good, from the season too."));
    if (
      !(await confirm(t("Delete {name}?", { name }), detail, { yes: t("Delete it"), danger: true }))
    )
      return;
    await api(feed.path, undefined, { method: "DELETE" });
    location.assign(`/clubs/${club.id}`);
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(t("More"), [
    rounds > 0 &&
      !closed &&
      format !== "duplicate" &&
      fieldForm(t("Number of rounds"), count, t("Save"), setRounds),
    h(
      "div",
      { class: "row fill-row" },
      status === "playing" && h("button", { class: "button", onclick: close }, t("End it now")),
      h("button", { class: "button", onclick: remove }, t("Delete it")),
    ),
  ]);
}
