/** Top 3's part of a comparison: `GameComparison` in js/duplicate/types.js. */

import { h } from "../../../js/lib/dom.js";
import { t } from "../../../js/lib/i18n.js";
import { die } from "./common/dice.js";
import { choiceText } from "./review.js";

/** @import { PlayedRound, Row } from "../../../js/duplicate/types.js" */

export const fieldTitle = t("Everyone’s first choice");

/** @param {number} number */
export const title = (number) => t("Attempt {number}", { number });

/**
 * The seat's own attempt: its actions, without the `roll` that starts it.
 * @param {PlayedRound} round
 * @param {number} seat
 */
function attempt({ steps }, seat) {
  const start = steps.findIndex((step) => step.seat === seat);
  const next = steps.findIndex((step, at) => at > start && step.action === "roll");
  return start < 0
    ? []
    : steps.slice(start + 1, next < 0 ? undefined : next).map(({ action }) => action);
}

/** @param {string} action */
const rolled = (action) => action.split(" joker ")[0].split(" ").slice(1).sort();

/**
 * @param {PlayedRound} round
 * @param {number} seat
 */
export function luck(round, seat) {
  const [first] = attempt(round, seat);
  if (!first) return [];
  const [faces, joker] = [rolled(first), first.split(" joker ")[1]];
  const label = [...faces, joker && `${t("Joker")} ${joker}`].filter(Boolean).join(", ");
  const dice = [...faces.map((face) => die(Number(face))), joker && die(Number(joker), true)];
  const picture = h("div", { class: "sample", role: "img", "aria-label": label }, dice);
  return [
    h("div", { class: "luck" }, h("figure", {}, h("figcaption", {}, t("First roll")), picture)),
  ];
}

/**
 * @param {PlayedRound} round
 * @param {number} seat
 * @returns {Row[]}
 */
export function rows(round, seat) {
  const { after, points } = round;
  const actions = attempt(round, seat);
  const rolls = actions.filter((action) => action.startsWith("dice ")).slice(1);
  const kept = actions.filter((action) => action.startsWith("keep ")).map(choiceText);
  const others = (/** @type {number[]} */ bySeat) => bySeat.filter((_, other) => other !== seat);
  return [
    [t("Kept"), h("b", {}, kept.join(" "))],
    [t("Later rolls"), rolls.map((action) => h("div", {}, rolled(action).join(" ")))],
    [t("Points"), points[seat]],
    [t("Points against"), others(points).join(", ")],
    [t("Score"), [after.scores[seat], ...others(after.scores)].join("–")],
  ];
}
