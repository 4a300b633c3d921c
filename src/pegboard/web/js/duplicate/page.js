/** A set of deals: the game of the day, a friend's cards, or one game of a tournament. */

import { api } from "../lib/api.js";
import { dateAndTime } from "../lib/dates.js";
import { fill, find, h, pageData, redraw, setText } from "../lib/dom.js";
import { figuresTable } from "../lib/figures-table.js";
import { percent, t } from "../lib/i18n.js";
import { loadWhenShown, loadWithRetry } from "../lib/loading.js";
import { showComparison } from "./comparison.js";
import { myPart } from "./my-part.js";
import { addDays, dayText, outcomeWord, playerName, scoreText } from "./texts.js";

/** @import { Deals } from "./types.js" */

const { game, deals: id } = pageData();
const day = new URLSearchParams(location.search).get("day");
const path = id
  ? `/api/deals/${id}`
  : `/api/daily/${game}${day ? `?${new URLSearchParams({ day })}` : ""}`;

loadWhenShown(() => loadWithRetry(async () => draw(await api(path))));

/** @param {Deals} deals */
function draw(deals) {
  fill(find("#occasion"), occasion(deals));
  redraw(find("#mine"), deals, () => myPart(deals));
  find("#mine").hidden = !find("#mine").hasChildNodes();
  find("#results").hidden = deals.games.length === 0;
  redraw(find("#results-table"), deals.games, () => resultsTable(deals));
  showComparison(deals);
  if (deals.day) redraw(find("#other-days"), [deals.day, deals.today], () => otherDays(deals));
  find("#other-days").hidden = !deals.day;
  find("#fair").hidden = false;
  setText(find("#closing"), closingText(deals));
  setText(find("#seed-hash"), deals.seed_hash);
}

/** @param {Deals} deals */
function occasion({ day, tournament }) {
  if (day) return dayText(day);
  if (!tournament) return null;
  const link = h("a", { href: `/tournaments/${tournament.id}` }, tournament.name);
  return [link, " · ", t("Game {number}", { number: tournament.round })];
}

/** @param {Deals} deals */
function resultsTable(deals) {
  const rows = deals.games.map((each) => [
    [
      each.place !== null &&
        deals.field?.players !== 1 &&
        h("span", { class: "place" }, `${each.place}. `),
      playerName(deals, each),
      each.practice && h("small", {}, t("Moves were taken back")),
    ],
    [scoreText(each), h("small", {}, outcomeWord(each))],
    each.figures && each.played_out ? percent(each.figures.loss, 1) : "–",
  ]);
  return figuresTable([t("Player"), t("Score"), t("Given away")], rows, {
    kind: "same-luck",
    rowClass: (row) => (deals.games[row].id === deals.mine?.id ? "mine" : null),
  });
}

/** @param {Deals} deals */
function otherDays({ game, day, today }) {
  /** @type {(wanted: string, label: string) => HTMLElement} */
  const link = (wanted, label) => {
    const href = `/daily/${game}${wanted === today ? "" : `?day=${wanted}`}`;
    return h("a", { class: "button", href }, label);
  };
  const [before, after] = [-1, 1].map((days) => addDays(String(day), days));
  return [
    before >= addDays(today, -365) && link(before, t("The day before")),
    after < today && link(after, t("The day after")),
    day !== today && link(today, t("Today’s game")),
  ];
}

/** @param {Deals} deals */
function closingText({ kind, closed, closes_at }) {
  if (kind === "shared" || closed)
    return t("Each finished game’s record has the seed, so it can be checked.");
  const until = closes_at
    ? t("The seed stays secret until {time}, when the day has ended everywhere.", {
        time: dateAndTime(closes_at),
      })
    : t("The seed stays secret until the tournament closes.");
  return `${until} ${t("Until then, nobody is shown anything of this game before they have played it.")}`;
}
