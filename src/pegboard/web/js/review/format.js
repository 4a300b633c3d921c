/** Formats a review's numbers and marks. */

import { h } from "../lib/dom.js";
import { decimal, percent, t } from "../lib/i18n.js";

/** @import { Mark, Unit } from "./types.js" */

/** @type {Record<Mark, string>} */
const MARKS = {
  best: t("Best choice"),
  good: t("Close to the best"),
  inaccuracy: t("Small slip"),
  mistake: t("Mistake"),
  blunder: t("Costly mistake"),
};

/** @param {Mark} mark */
export function markTag(mark) {
  return h("span", { class: `tag mark ${mark}` }, MARKS[mark]);
}

/**
 * A note for a ranking of choices that is by points; null if it is by winning chance.
 * @param {{decided: boolean}[]} choices Best first.
 */
export function rankingNote(choices) {
  return choices[0].decided
    ? t("The game is as good as decided, so equal chances are ranked by points.")
    : null;
}

/** @param {Mark} mark An inaccuracy counts too. */
export function isMistake(mark) {
  return mark !== "best" && mark !== "good";
}

/**
 * @param {Unit} unit
 * @param {number} value
 */
export function amount(unit, value) {
  return unit === "points" ? decimal(value) : percent(value, 1);
}

/**
 * With a plus or minus sign, unless it rounds to zero.
 * @param {Unit} unit
 * @param {number} value
 */
export function signedAmount(unit, value) {
  const size = amount(unit, Math.abs(value));
  return size === amount(unit, 0) ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** @param {number} points Such as game points, mine less theirs. */
export function signedDecimal(points) {
  const size = decimal(Math.abs(points), 2);
  return size === decimal(0, 2) ? size : `${points < 0 ? "−" : "+"}${size}`;
}
