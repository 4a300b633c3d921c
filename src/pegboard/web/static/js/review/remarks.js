/** What the coach says of one line of the record. */

import { h } from "../lib/dom.js";
import { percent, t } from "../lib/words.js";
import { amount, markTag, signed } from "./figures.js";

/** @import { Decision, GameWords, Names, Review } from "./types.js" */

/**
 * @param {Review} review
 * @param {GameWords} words
 * @param {Names} names
 * @param {number} step
 * @param {number} side Whose luck to speak of.
 */
export function remark(review, words, names, step, side) {
  const { seat, action, luck } = review.steps[step];
  const decision = review.decisions.find((each) => each.step === step);
  const deed = h("p", { class: "deed" }, words.deed(action, seat === null ? "" : names.seat(seat)));
  if (decision) return [deed, ...judgement(review, words, decision)];
  if (!luck) return [deed, h("p", { class: "muted" }, t("There was no other choice."))];
  const facts = { name: names.side(side), luck: signed(review, luck[side]) };
  return [deed, h("p", {}, t("Luck for {name}: {luck}", facts))];
}

/**
 * @param {Pick<Review, "unit">} review
 * @param {GameWords} words
 * @param {Omit<Decision, "step" | "seat">} decision
 */
export function judgement(review, words, { mark, reason, best, loss, win, best_win }) {
  if (!reason) return [h("p", {}, markTag(mark))];
  const choice = words.choice(best);
  const better =
    review.unit === "points"
      ? t("Best was {choice}, worth {points} more.", { choice, points: amount(review, loss) })
      : t("Best was {choice}: it wins {better} of the time, against {chance}.", {
          choice,
          better: percent(best_win, 1),
          chance: percent(win, 1),
        });
  return [h("p", {}, markTag(mark), " ", reason), h("p", {}, better)];
}
