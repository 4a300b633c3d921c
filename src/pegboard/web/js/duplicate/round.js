/** One deal or round of two games: the luck, what each did with it, the coach, and the field. */

import { h } from "../lib/dom.js";
import { figuresTable } from "../lib/figures-table.js";
import { percent, t } from "../lib/i18n.js";
import { explainGrade } from "../review/commentary.js";
import { isMistake } from "../review/format.js";

/** @import { ReviewTexts } from "../review/types.js" */
/** @import { ComparedRound, GameComparison, PlayedRound } from "./types.js" */

/** @typedef {{seat: number, names: string[], game: GameComparison, texts: ReviewTexts}} Context */

/**
 * @param {ComparedRound} round
 * @param {Context} context
 */
export function drawRound(round, context) {
  const { seat, game } = context;
  // The game that went further has seen more of the luck.
  const [longest] = round.games
    .flatMap((each) => each ?? [])
    .sort((a, b) => b.steps.length - a.steps.length);
  return h(
    "section",
    { id: `round-${round.number}`, class: "panel stack compared" },
    h("h3", {}, game.title(round.number)),
    game.luck(longest, seat),
    sideBySide(round, longest, context),
    parting(round, context),
    otherRemarks(round, context),
    fieldSplit(round, context),
  );
}

/**
 * @param {ComparedRound} round
 * @param {PlayedRound} longest
 * @param {Context} context
 */
function sideBySide({ games }, longest, { seat, names, game }) {
  const columns = games.map((each) => each && game.rows(each, seat));
  const rows = game
    .rows(longest, seat)
    .map(([label], row) => [
      label,
      ...columns.map((column) => (column ? column[row][1] : row ? "" : t("The game is over"))),
    ]);
  const table = figuresTable(["", ...names], rows, { kind: "two-games" });
  for (const row of games.every(Boolean) ? table.tBodies[0].rows : [])
    row.classList.toggle("differs", !row.cells[1].isEqualNode(row.cells[2]));
  return table;
}

/**
 * @param {ComparedRound} round
 * @param {Context} context
 */
function parting({ games, parted }, context) {
  if (!parted) return null;
  const remarks = games.map((each, at) => each && remark(each, parted[at], at, context));
  return h("div", { class: "stack parting" }, h("h4", {}, t("Here the games part")), remarks);
}

/**
 * @param {ComparedRound} round
 * @param {Context} context
 */
function otherRemarks({ games, parted }, context) {
  const remarks = games.flatMap((each, at) =>
    (each?.steps ?? []).flatMap(({ grade }, step) =>
      each && grade && isMistake(grade.mark) && step !== parted?.[at]
        ? remark(each, step, at, context)
        : [],
    ),
  );
  if (remarks.length === 0) return null;
  return h(
    "details",
    {},
    h("summary", {}, t("More from the coach")),
    h("div", { class: "stack" }, remarks),
  );
}

/**
 * @param {PlayedRound} round
 * @param {number} step
 * @param {number} column
 * @param {Context} context
 */
function remark({ steps }, step, column, { names, texts }) {
  const { action, grade } = steps[step];
  const choice = h("p", {}, h("b", {}, names[column], ": ", texts.choiceText(action)));
  return h("div", { class: "remark" }, choice, grade && explainGrade(grade, texts));
}

/**
 * @param {ComparedRound} round
 * @param {Context} context
 */
function fieldSplit({ field, games }, { names, game, texts }) {
  if (field.length === 0) return null;
  const everyone = field.reduce((sum, { players }) => sum + players, 0);
  const chosen = games.map((each) => each?.steps.find(({ grade }) => grade)?.action);
  const rows = field.map(({ action, players }) => {
    const tags = names.flatMap((name, at) =>
      chosen[at] === action ? [" ", h("span", { class: "tag" }, name)] : [],
    );
    return h(
      "li",
      { style: { "--share": players / everyone } },
      h("span", {}, texts.choiceText(action), tags),
      h("span", {}, `${players} · ${percent(players / everyone)}`),
    );
  });
  return [h("h4", {}, game.fieldTitle), h("ul", { class: "plain-list split" }, rows)];
}
