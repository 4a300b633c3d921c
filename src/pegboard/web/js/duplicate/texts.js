/** The words for a game that was played with shared deals. */

import { language, t } from "../lib/i18n.js";
import { BOT_NAMES, personName } from "../lib/seat-names.js";

/** @import { Deals, PlayedGame } from "./types.js" */

/**
 * @param {Deals} deals
 * @param {PlayedGame} game
 */
export function playerName({ mine }, game) {
  if (game.id === mine?.id) return t("You");
  return game.bot ? BOT_NAMES[game.bot] : personName(game, null);
}

/** @param {PlayedGame} game */
export const scoreText = ({ scores }) => scores.join("–");

/** @param {PlayedGame} game */
export const isTie = ({ won, spread, played_out }) => won && played_out && spread === 0;

/** @param {PlayedGame} game */
export function outcomeWord(game) {
  if (!game.played_out) return t("Left");
  return isTie(game) ? t("A tie") : game.won ? t("Won") : t("Lost");
}

/** @param {string} day As 2030-05-01. */
export function dayText(day) {
  const options = /** @type {const} */ ({ weekday: "long", day: "numeric", month: "long" });
  return new Date(`${day}T12:00`).toLocaleDateString(
    language === "en" ? "en-GB" : language,
    options,
  );
}

/**
 * @param {string} day
 * @param {number} days
 */
export function addDays(day, days) {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

/**
 * Above 0 if the first did better, below 0 if the second did, and otherwise 0.
 * @param {PlayedGame} one
 * @param {PlayedGame} other
 */
export function lead(one, other) {
  const byEnding = Number(one.played_out) - Number(other.played_out);
  return byEnding || one.points - other.points || one.spread - other.spread;
}
