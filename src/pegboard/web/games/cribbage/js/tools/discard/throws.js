/** The ranked discards, each with a histogram of its points. */

import { fill, find, h, svg } from "../../../../../js/lib/dom.js";
import { decimal, percent, t } from "../../../../../js/lib/i18n.js";
import { rankingNote, signedDecimal } from "../../../../../js/review/format.js";
import { cardElement, cardText } from "../../common/cards.js";

/**
 * @typedef {object} Discard
 * @property {[string, string]} discard
 * @property {number} hand
 * @property {number} crib
 * @property {number} pegging
 * @property {number} points
 * @property {number} win
 * @property {number} game_points
 * @property {number} bonus What skunks add to `win`, where they count.
 * @property {boolean} decided
 * @property {[number, number][]} spread Each total, lowest first, with its chance.
 */

/** @typedef {{low: number, high: number, tallest: number}} Scale */

const [WIDTH, BARS_HEIGHT, HEIGHT] = [300, 38, 56];
const MIN_VISIBLE_CHANCE = 0.002;
const TAIL = 0.1;

/** @param {number} total */
const integer = (total) => String(total).replace("-", "−");

/** @param {Discard} choice */
const cardParams = ({ discard }) => ({ first: cardText(discard[0]), second: cardText(discard[1]) });

/**
 * The total that this share of deals does not exceed.
 * @param {Discard} choice
 * @param {number} share
 */
function quantile({ spread }, share) {
  let below = 0;
  for (const [total, chance] of spread) {
    below += chance;
    if (below >= share) return total;
  }
  return 0;
}

/**
 * @param {Discard} choice
 * @param {Scale} scale
 */
function histogram(choice, { low, high, tallest }) {
  const [from, to] = [quantile(choice, TAIL), quantile(choice, 1 - TAIL)];
  const step = WIDTH / (high - low + 3);
  /** @param {number} total */
  const middle = (total) => (total - low + 1.5) * step;
  const bars = choice.spread
    .filter(([total]) => total >= low && total <= high)
    .map(([total, chance]) =>
      svg("rect", {
        class: total >= from && total <= to ? "usual" : "rare",
        x: middle(total) - step * 0.42,
        y: BARS_HEIGHT * (1 - chance / tallest),
        width: step * 0.84,
        height: (BARS_HEIGHT * chance) / tallest,
      }),
    );
  const marks = [];
  for (let total = Math.ceil(low / 5) * 5; total <= high; total += 5) {
    marks.push(svg("text", { x: middle(total), y: HEIGHT - 3 }, integer(total)));
  }
  const label = t("Usually from {low} to {high} points", { low: integer(from), high: integer(to) });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    bars,
    svg("path", { d: `M0 ${BARS_HEIGHT + 0.5}H${WIDTH}` }),
    marks,
  );
}

/**
 * One scale for all the histograms, so that they can be compared.
 * @param {Discard[]} choices
 * @returns {Scale}
 */
function scaleOf(choices) {
  const seen = choices
    .flatMap(({ spread }) => spread)
    .filter(([, chance]) => chance >= MIN_VISIBLE_CHANCE);
  const totals = seen.map(([total]) => total);
  const tallest = Math.max(...seen.map(([, chance]) => chance));
  return { low: Math.min(...totals), high: Math.max(...totals), tallest };
}

/**
 * @param {Discard[]} choices Best first.
 * @param {boolean} dealer
 * @returns {string} The sentence that names the best discard.
 */
export function showThrows(choices, dealer) {
  const [best] = choices;
  if (!best) return "";
  const scale = scaleOf(choices);
  const skunksCount = choices.some(({ bonus }) => bonus);
  find("#worth").textContent = skunksCount ? t("Game points") : t("Winning chance");
  /** @param {Discard} choice */
  const row = (choice) =>
    h(
      "tr",
      { role: "row", class: choice === best ? "best" : "" },
      h(
        "th",
        { role: "rowheader", scope: "row" },
        choice.discard.map((card) => cardElement(card)),
      ),
      [
        decimal(choice.hand, 2),
        signedDecimal(dealer ? choice.crib : -choice.crib),
        signedDecimal(choice.pegging),
      ].map((figure) => h("td", { role: "cell" }, figure)),
      h(
        "td",
        { role: "cell", class: "win" },
        skunksCount ? signedDecimal(choice.game_points) : percent(choice.win, 1),
      ),
      h("td", { role: "cell", class: "histogram" }, histogram(choice, scale)),
    );
  fill(find("#throws"), choices.map(row));

  const mostPoints = choices.reduce((a, b) => (b.points > a.points + 0.05 ? b : a));
  const mostPointsNote = skunksCount
    ? t(
        "Throwing {first} and {second} makes more points on average, but fewer game points.",
        cardParams(mostPoints),
      )
    : t(
        "Throwing {first} and {second} makes more points on average, but wins less often at this score.",
        cardParams(mostPoints),
      );
  const aside = [rankingNote(choices), mostPoints !== best && mostPointsNote]
    .filter(Boolean)
    .join(" ");
  fill(find("#aside"), aside).hidden = !aside;
  const verdict = t("Best: throw {first} and {second}", cardParams(best));
  find("#verdict").textContent = verdict;
  return verdict;
}
