/** Passing deals on: a link to play them, and a result that gives nothing away. */

import { api } from "../lib/api.js";
import { leaveFor } from "../lib/creating.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { BOT_NAMES } from "../lib/seat-names.js";
import { openTextToCopy, shareLink } from "../lib/share-link.js";
import { gameTitle } from "../lib/tables.js";
import { dayText, lead } from "./texts.js";

/** @import { Deals, PlayedGame, Source } from "./types.js" */

const STARS = 5;

/**
 * @param {string} title
 * @param {string} url
 * @param {Node[]} [actions]
 */
export function openShareLink(title, url, actions = []) {
  const text = t(
    "Whoever opens this link plays the same game from your seat. Then you can compare, move by move.",
  );
  openDialog(title, [h("p", {}, text), shareLink(url, t("Link to this game"))], {
    actions,
  });
}

/** @param {Source} source */
export async function openOtherSide({ table, game }) {
  const { id } = await api(`/api/tables/${table}/deals`, { game, other_side: true });
  await leaveFor(`/deals/${id}`);
}

/**
 * It leaves out the score, who won and the number of moves, since each says something of the luck.
 * @param {Deals} deals
 * @param {PlayedGame} own
 * @param {PlayedGame} [master]
 */
export function openSummary({ game, day, today, streak, url }, own, master) {
  const { sound = 0, decisions = 0 } = own.figures ?? {};
  const filled = decisions ? Math.floor((STARS * sound) / decisions + 0.5) : STARS;
  const who = { name: BOT_NAMES.master };
  const against = [t("Behind {name}", who), t("Level with {name}", who), t("Ahead of {name}", who)];
  const lines = [
    `${t("Game of the day")} · ${gameTitle(game)} · ${dayText(String(day))}`,
    `${t("Good choices")} ${"★".repeat(filled)}${"☆".repeat(STARS - filled)}`,
    master && against[Math.sign(lead(own, master)) + 1],
    day === today && streak && tn("{n} day in a row", "{n} days in a row", streak),
    day === today ? url : `${url}?day=${day}`,
  ];
  openTextToCopy(t("Share my result"), lines.filter(Boolean).join("\n"));
}
