/** The game as a whole: luck against skill, and the decisions that cost most. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { amount, isFault, markTag, signed } from "./figures.js";

/** @import { GameWords, Names, Review } from "./types.js" */

const MOST_LESSONS = 6;

/**
 * @param {Review} review
 * @param {Names} names
 */
export function luckAndSkill(review, names) {
  const headings = [t("Player"), t("Final score"), t("Luck"), t("Skill")];
  const rows = review.sides.map(({ luck, lost }, side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, names.side(side)),
      [review.scores[side], signed(review, luck), signed(review, -lost)].map((figure) =>
        h("td", {}, figure),
      ),
    ),
  );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const meaning =
    review.unit === "points"
      ? t(
          "Luck is the points that the dice gave or took. Skill is the points that choices gave up.",
        )
      : t(
          "Luck is the winning chance that the cards or dice gave or took. Skill is the winning chance that choices gave up, so 0 is perfect.",
        );
  return [
    h("h2", {}, t("Luck and skill")),
    verdict(review, names),
    h("table", { class: "figures" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
    h("p", { class: "muted" }, meaning),
    !review.exact &&
      h("p", { id: "estimated" }, t("In this form of the game the figures are estimates.")),
  ];
}

/**
 * @param {Review} review
 * @param {Names} names
 */
function verdict({ sides, winners, over }, names) {
  if (sides.length < 2) return null;
  const losses = sides.map(({ lost }) => lost);
  const [least, next] = [...losses].sort((a, b) => a - b);
  const side = losses.indexOf(least);
  const name = names.side(side);
  const said =
    next - least < 0.01
      ? t("There was little to choose between the players.")
      : over && winners.length > 0 && !winners.includes(side)
        ? t("The better play was by {name}, though it did not win.", { name })
        : t("The better play was by {name}.", { name });
  return h("p", { class: "better-play" }, said);
}

/**
 * @param {Review} review
 * @param {GameWords} words
 * @param {Names} names
 * @param {number} seat
 * @param {(step: number) => void} choose
 */
export function lessons(review, words, names, seat, choose) {
  const name = names.seat(seat);
  const costliest = review.decisions
    .filter((decision) => decision.seat === seat && isFault(decision.mark))
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MOST_LESSONS)
    .map(({ step, action, mark, loss }) => {
      const cost = h("span", { class: "cost" }, markTag(mark), " −", amount(review, loss));
      const button = { type: "button", class: "lesson", onclick: () => choose(step) };
      return h("li", {}, h("button", button, words.deed(action, name), cost));
    });
  return [
    h("h2", {}, t("What cost {name} most", { name })),
    costliest.length > 0 ? h("ol", {}, costliest) : h("p", {}, t("Nothing. Well played!")),
  ];
}
