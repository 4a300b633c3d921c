/** Cribbage's part of a comparison: `GameComparison` in js/duplicate/types.js. */

import { h } from "../../../js/lib/dom.js";
import { t } from "../../../js/lib/i18n.js";
import { cardElement, cardText, sorted } from "./common/cards.js";

/** @import { PlayedRound, Row } from "../../../js/duplicate/types.js" */

export const fieldTitle = t("What everyone threw");

/** @param {number} number */
export const title = (number) => t("Deal {number}", { number });

/**
 * @param {PlayedRound} round
 * @param {string} verb
 */
const stepsOf = ({ steps }, verb) =>
  steps
    .filter(({ action }) => action.startsWith(`${verb} `))
    .map(({ seat, action }) => ({ seat, text: action.slice(verb.length + 1) }));

/**
 * @param {PlayedRound} round
 * @param {number} seat
 */
export function luck(round, seat) {
  const [[deal], [starter]] = [stepsOf(round, "deal"), stepsOf(round, "starter")];
  if (!deal) return [];
  const hand = sorted(deal.text.split(" / ")[seat].split(" "));
  /** @type {(caption: string, cards: string[]) => HTMLElement} */
  const figure = (caption, cards) =>
    h(
      "figure",
      {},
      h("figcaption", {}, caption),
      h(
        "div",
        { class: "sample" },
        cards.map((card) => cardElement(card)),
      ),
    );
  const caption = ownsCrib(round, seat) ? t("Your crib") : t("Their crib");
  return [
    h(
      "div",
      { class: "luck" },
      figure(caption, hand),
      starter && figure(t("Starter"), [starter.text]),
    ),
  ];
}

/**
 * @param {PlayedRound} round
 * @param {number} seat
 */
function ownsCrib({ after: { dealer, sides } }, seat) {
  return sides[dealer] === sides[seat];
}

/**
 * @param {PlayedRound} round
 * @param {number} seat
 * @returns {Row[]}
 */
export function rows(round, seat) {
  const { before, after, points } = round;
  const side = after.sides[seat];
  /** @param {string} source */
  const earned = (source) => after.earned[side][source] - before.earned[side][source];
  const thrown = stepsOf(round, "discard")
    .find((each) => each.seat === seat)
    ?.text.split(" ");
  const played = stepsOf(round, "play").flatMap((each) => [
    each.seat === seat
      ? h("b", {}, cardText(each.text))
      : h("span", { class: "muted" }, `(${cardText(each.text)})`),
    " ",
  ]);
  const others = (/** @type {number[]} */ bySide) => bySide.filter((_, other) => other !== side);
  return [
    [
      t("Threw"),
      h(
        "b",
        {},
        sorted(thrown ?? [])
          .map(cardText)
          .join(" "),
      ),
    ],
    [t("Played (theirs in brackets)"), played],
    [t("Pegged"), earned("play") + earned("muggins")],
    [t("Hand"), earned("hand")],
    ...(ownsCrib(round, seat) ? [/** @type {Row} */ ([t("Crib"), earned("crib")])] : []),
    [t("Points against"), others(points).join(", ")],
    [t("Score"), [after.scores[side], ...others(after.scores)].join("–")],
  ];
}
