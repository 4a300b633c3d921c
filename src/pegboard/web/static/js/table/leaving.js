/** Resigning, and what the others can do about a player who has gone. */

import { attempt, confirm, openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { myName } from "../lib/tables.js";
import { t, tn } from "../lib/words.js";
import { linkToShare } from "./share.js";
import { followTime } from "./time.js";

/** @import { Table } from "./contract.js" */

/** @param {Table} table */
export function resigning(table) {
  const resign = attempt(async () => {
    const { seats, rated } = table.latest.table;
    const outcome =
      seats.length > 2
        ? t("A bot will take your seat, so that the others can finish.")
        : t("The game will end, and you will have lost it.");
    const detail = [
      h("p", {}, outcome),
      rated && h("p", {}, t("This game counts for your rating.")),
    ];
    const answers = { yes: t("Resign"), no: t("Play on"), danger: true };
    if (await confirm(t("Do you want to resign?"), detail, answers)) await table.ask("resign", {});
  });
  const item = table.addToMenu(t("Resign"), resign);
  item.classList.add("last");
  table.on("snapshot", ({ status, seat }) => {
    item.hidden = status !== "playing" || seat === null;
  });
}

/** @param {Table} table */
export function missingPlayers(table) {
  const item = table.addToMenu(t("If a player has gone"), () =>
    showRemedies(table, () => waitLeft),
  );
  item.classList.add("minor");
  let waitLeft = Infinity;
  /** @type {number | null} */
  let toldOf = null;

  followTime(table, (now) => {
    const { status, seat, to_act, table: facts } = table.latest;
    const playing = status === "playing" && seat !== null;
    const late = otherPeople(table).find((other) => to_act.includes(other));
    const since = playing && !facts.clock && late !== undefined ? facts.waiting_since : null;
    waitLeft = since === null ? Infinity : since + facts.hand_over_after - now;
    item.hidden =
      !playing || otherPeople(table).length === 0 || (!!facts.clock && !mayInviteBack(table));
    if (waitLeft > 0 || toldOf === since || late === undefined) return;
    toldOf = since;
    const name = table.name(late);
    table.notice(
      t("{name} has not moved for a while. From the menu you can let a bot take over.", { name }),
    );
  });
}

/**
 * A player whose seat was given to a bot while they were away may have it back.
 * @param {Table} table
 */
export function returning(table) {
  const { id } = table.latest.table;
  const onclick = attempt(() => table.ask("join", { name: myName(), seeding: true }));
  const button = h(
    "button",
    { id: "return", class: "button primary small", hidden: true, onclick },
    t("Sit down again"),
  );
  table.addToBar(button);
  table.on("event", ({ kind, seat, reason }) => {
    if (kind === "handed_over" && reason === "absent" && table.drawn.table.mine.includes(seat)) {
      remember("stood-in-for", id);
    }
  });
  table.on("draw", ({ status, seat }) => {
    button.hidden = status !== "playing" || seat !== null || recall("stood-in-for") !== id;
  });
}

/** @param {Table} table */
function otherPeople({ latest: { table } }) {
  return table.seats.flatMap(({ kind }, seat) =>
    kind === "person" && !table.mine.includes(seat) ? [seat] : [],
  );
}

/** @param {Table} table */
function mayInviteBack({ latest: { table } }) {
  return table.mine.includes(table.host) && !table.public && !table.rated;
}

/**
 * @param {Table} table
 * @param {() => number} waitLeft
 */
function showRemedies(table, waitLeft) {
  const { to_act, table: facts } = table.latest;
  const early = waitLeft() > 0;
  const wait = h(
    "p",
    { class: "muted" },
    tn(
      "A bot can take over once a player has kept you waiting for {n} minute.",
      "A bot can take over once a player has kept you waiting for {n} minutes.",
      Math.ceil(facts.hand_over_after / 60),
    ),
  );

  const remedies = otherPeople(table).map((seat) => {
    const name = table.name(seat);
    const link = h("div", { class: "stack" });
    const handOver = attempt(async () => {
      await table.ask("hand-over", { seat });
      dialog.close();
    });
    const inviteBack = attempt(async () => {
      const { url } = await table.ask(`invite-back?seat=${facts.host}`, { seat });
      const note = t(
        "Send this to {name} alone: whoever opens it gets their seat and sees their cards.",
        { name },
      );
      fill(link, h("p", {}, note), linkToShare(new URL(url, location.href).href));
    });
    const disabled = early || !to_act.includes(seat);
    return h(
      "div",
      { class: "stack remedies" },
      !facts.clock &&
        h(
          "button",
          { class: "button", disabled, onclick: handOver },
          t("Let a bot play for {name}", { name }),
        ),
      mayInviteBack(table) &&
        h(
          "button",
          { class: "button", onclick: inviteBack },
          t("Invite {name} back on another device", { name }),
        ),
      link,
    );
  });
  const calm = h(
    "p",
    {},
    t("A lost connection loses nothing. The same link brings a player back to their seat."),
  );
  const dialog = openDialog(t("If a player has gone"), [calm, ...remedies, !facts.clock && wait]);
}
