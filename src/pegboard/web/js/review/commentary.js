/** The coach's comments on one line of a record, and on the end of the game. */

import { h } from "../lib/dom.js";
import { decimal, list, percent, t } from "../lib/i18n.js";
import { markTag, signedAmount, signedDecimal } from "./format.js";

/** @import { Grade, Names, Review, ReviewTexts, Unit } from "./types.js" */

/**
 * @param {Review} review
 * @param {ReviewTexts} texts
 * @param {Names} names
 * @param {number} step
 * @param {number} side The side whose luck is reported.
 */
export function commentOnStep(review, texts, names, step, side) {
  const { seat, action, luck } = review.steps[step];
  const decision = review.decisions.find((each) => each.step === step);
  const name = seat === null ? null : names.inSentence(seat);
  const sentence = h("p", { class: "action-sentence" }, texts.actionSentence(action, name));
  if (decision) return [sentence, ...explainGrade(decision, texts, review.unit)];
  if (review.stand_ins) return [sentence];
  if (!luck) return [sentence, h("p", { class: "muted" }, t("There was no other choice."))];
  const params = { name: names.side(side), luck: signedAmount(review.unit, luck[side]) };
  const luckText = names.isReader(side)
    ? t("Your luck: {luck}", params)
    : t("Luck for {name}: {luck}", params);
  return [sentence, h("p", {}, luckText)];
}

/**
 * Paragraphs with a grade's mark, its reason and the better choice.
 * @param {Grade} grade
 * @param {ReviewTexts} texts
 * @param {Unit} [unit]
 */
export function explainGrade(grade, texts, unit = "winning chance") {
  const { mark, reason, decided, by_points } = grade;
  const decidedNote = by_points
    ? t("The game is as good as decided, so this is graded by points.")
    : t("The game is as good as decided.");
  return [
    h("p", {}, markTag(mark), " ", reason),
    reason && h("p", {}, compareWithBest(grade, texts, by_points || unit === "points")),
    decided && h("p", { class: "decided muted" }, decidedNote),
  ];
}

/**
 * @param {Grade} grade
 * @param {ReviewTexts} texts
 * @param {boolean} inPoints
 */
function compareWithBest({ best, win, best_win, points_lost, game_points }, texts, inPoints) {
  const choice = texts.choiceText(best);
  if (inPoints) {
    const points = decimal(points_lost);
    return points === decimal(0)
      ? t("Best was {choice}.", { choice })
      : t("Best was {choice}, worth {points} more.", { choice, points });
  }
  if (game_points) {
    const [chosen, better] = game_points.map(signedDecimal);
    return t("Best was {choice}, for {better} game points on average, against {chosen}.", {
      choice,
      better,
      chosen,
    });
  }
  const [better, chance] = [percent(best_win, 1), percent(win, 1)];
  return better === chance
    ? t("Best was {choice}, with about the same winning chance.", { choice })
    : t("Best was {choice}: it wins {better} of the time, against {chance}.", {
        choice,
        better,
        chance,
      });
}

/**
 * How the game ended.
 * @param {Review} review
 * @param {Names} names
 */
export function resultSentences({ over, winners, scores, ending }, names) {
  if (!over) return [t("The record stops here.")];
  const forfeit =
    ending && ending.seat !== null
      ? [forfeitSentence(ending.reason, names.inSentence(ending.seat))]
      : [];
  if (scores.length === 1) return [...forfeit, t("The end.")];
  if (winners.length === 0) return [...forfeit, t("The game ended with no result.")];
  if (winners.every(names.isReader)) return [...forfeit, t("The game goes to you.")];
  return [...forfeit, t("The game goes to {names}.", { names: list(winners.map(names.side)) })];
}

/**
 * @param {string} reason
 * @param {string | null} name
 */
function forfeitSentence(reason, name) {
  if (reason === "resigned") return name ? t("{name} resigned.", { name }) : t("You resigned.");
  return name ? t("{name} ran out of time.", { name }) : t("You ran out of time.");
}
