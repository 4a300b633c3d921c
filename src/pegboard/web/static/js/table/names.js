/** What to call seats, sides and bots. */

import { list, t } from "../lib/words.js";

/** @import { Seat } from "./contract.js" */

/** @type {Record<string, string>} */
export const BOTS = {
  beginner: t("Beginner bot"),
  casual: t("Casual bot"),
  club: t("Club bot"),
  master: t("Master bot"),
  random: t("Random bot"),
  greedy: t("Greedy bot"),
};

/**
 * A seat's name. Two that would be the same are numbered.
 * @param {Seat[]} seats
 * @param {number} seat
 */
export function nameOf(seats, seat) {
  const names = seats.map(({ kind, name, level }, index) =>
    kind === "bot" ? BOTS[level ?? ""] : name || t("Player {number}", { number: index + 1 }),
  );
  const namesakes = names.flatMap((name, index) => (name === names[seat] ? [index] : []));
  return namesakes.length > 1
    ? `${names[seat]} ${namesakes.indexOf(seat) + 1}`
    : (names[seat] ?? "");
}

/**
 * @param {Seat[]} seats
 * @param {number[]} sides
 */
export function namesOn(seats, sides) {
  return seats.flatMap(({ side }, seat) => (sides.includes(side) ? [nameOf(seats, seat)] : []));
}

/**
 * @param {Seat[]} seats
 * @param {number} side
 */
export function sideNameOf(seats, side) {
  return list(namesOn(seats, [side]));
}
