/** The words for a tournament's rounds, results and cards. */

import { dateAndTime } from "../lib/dates.js";
import { language, list, t, tn } from "../lib/i18n.js";

/** @import { Feed } from "./feed.js" */
/** @import { Pairing, Placing, Result, Tournament } from "./types.js" */

/** @param {number} spread */
export const signed = (spread) => (spread < 0 ? `−${-spread}` : `${spread ? "+" : ""}${spread}`);

/**
 * As players write it: 13/6 +74.
 * @param {Placing} placing
 */
export const cardText = ({ points, wins, spread }) => `${points}/${wins} ${signed(spread)}`;

/** @param {number} number */
export const boardName = (number) => t("Table {number}", { number });

/**
 * @param {Tournament} tournament
 * @param {{stage: string, round: number}} game
 */
export function roundName({ rounds, bracket }, { stage, round }) {
  if (stage === "qualifying")
    return round > rounds ? t("Extra round") : t("Round {number}", { number: round });
  const late = [t("Final"), t("Semi-finals"), t("Quarter-finals")][bracket.length - round];
  return late ?? t("Knockout, round {number}", { number: round });
}

/**
 * @param {Feed} feed
 * @param {number[]} players
 */
export function versus({ name }, [one, other]) {
  return t("{one} against {other}", { one: name(one), other: name(other) });
}

/**
 * @param {Feed} feed
 * @param {number[]} players
 * @param {Result} result
 */
export function resultText({ name }, players, { kind, winner, spread, points }) {
  if (winner === null) return kind === "played" ? t("A tie") : t("Neither played");
  const params = { name: name(players[winner]), margin: Math.abs(spread) };
  if (kind !== "played") return t("{name} won by forfeit", params);
  return points[winner] > 2
    ? t("{name} won by {margin}, a skunk", params)
    : t("{name} won by {margin}", params);
}

/** @param {Pairing} game */
export const byeText = ({ sits_out }) => (sits_out ? t("Sits out") : t("Bye"));

/** @param {Pairing} game */
export const isDisputed = ({ result, reports }) => !result && Boolean(reports);

/** @param {Pairing} game */
export const isUnfinished = ({ result, players }) => !result && players.length === 2;

/** @param {Feed} feed */
export function statusText({ latest, name }) {
  const { status, players, games, winners, format, closes_at } = latest;
  if (status === "waiting") return tn("{n} player so far", "{n} players so far", players.length);
  if (format === "duplicate" && status === "playing")
    return closes_at ? t("Open until {time}", { time: dateAndTime(closes_at) }) : t("Under way");
  const current = games.find(isUnfinished);
  if (current && status === "playing") return roundName(latest, current);
  const names = { names: list(winners.map(name)) };
  if (winners.length === 0) return t("Finished");
  return winners.length > 1 ? t("{names} share the win", names) : t("Won by {names}", names);
}

/** The name that a night has unless its director gives it another. */
export function todaysName() {
  const locale = language === "en" ? "en-GB" : language;
  return new Date().toLocaleDateString(locale, { weekday: "long", day: "numeric", month: "long" });
}
