/** One round: who sits where, and its results. A director with real cards enters them here. */

import { fill, find, h, keepChildren, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { entryHint, openGame } from "./game-dialog.js";
import { ResultEntry } from "./result-entry.js";
import {
  boardName,
  byeText,
  isDisputed,
  isUnfinished,
  resultText,
  roundName,
  versus,
} from "./texts.js";

/** @import { Feed } from "./feed.js" */
/** @import { Pairing } from "./types.js" */

/** @param {Pairing} game */
const roundKey = ({ stage, round }) => `${stage} ${round}`;

/** @param {Feed} feed */
export function showRound(feed) {
  const section = find("#round");
  const select = /** @type {HTMLSelectElement} */ (find("select", section));
  const next = find("#next-round");
  /** @type {Map<string, {element: HTMLElement, entry?: ResultEntry}>} */
  const rows = new Map();
  /** @type {string | null} The round that the reader chose. Otherwise the page follows the play. */
  let chosen = null;

  /** @param {string} key */
  function choose(key) {
    const current = feed.latest.games.find(isUnfinished);
    chosen = current && key === roundKey(current) ? null : key;
    draw();
  }
  select.onchange = () => choose(select.value);
  next.onclick = () => {
    choose(select.options[select.selectedIndex + 1].value);
    select.focus();
    section.scrollIntoView();
  };
  // A director who enters a round's last result must still be able to look it over.
  find("ol", section).addEventListener("input", () => {
    chosen = select.value;
  });
  feed.onChange(draw);

  function draw() {
    const { games, me, online, format } = feed.latest;
    section.hidden = games.length === 0 || format === "duplicate";
    if (section.hidden) return;
    const rounds = new Map(games.map((game) => [roundKey(game), roundName(feed.latest, game)]));
    const current = roundKey(games.find(isUnfinished) ?? games[games.length - 1]);
    redraw(select, [...rounds], () =>
      [...rounds].map(([value, name]) => h("option", { value }, name)),
    );
    select.value = chosen && rounds.has(chosen) ? chosen : current;
    const shown = games.filter((game) => roundKey(game) === select.value);
    shown.sort((one, other) => other.players.length - one.players.length);
    const mayEnter = me.director && !online;
    keepChildren(
      find("ol", section),
      shown.map((game) => row(game, mayEnter)),
    );
    fill(find("#entry-hint"), mayEnter && entryHint(feed)).hidden = !mayEnter;
    next.hidden = select.selectedIndex === rounds.size - 1;
    next.classList.toggle("primary", !shown.some(isUnfinished));
  }

  /**
   * @param {Pairing} game
   * @param {boolean} mayEnter
   */
  function row(game, mayEnter) {
    const hasEntry = mayEnter && game.players.length === 2;
    // An entry's row is kept through every change, since someone may be typing in it.
    const key = JSON.stringify([game.id, game.board, game.players, hasEntry]);
    const known = rows.get(key) ?? (hasEntry ? entryRow(game) : { element: h("li") });
    rows.set(key, known);
    if (known.entry) known.entry.update(game);
    else {
      const shown = [game, game.players.map(feed.name), feed.latest.me];
      redraw(known.element, shown, () => summary(game));
    }
    known.element.classList.toggle("mine", game.players.includes(feed.latest.me.player ?? 0));
    return known.element;
  }

  /** @param {Pairing} game */
  function entryRow(game) {
    const entry = new ResultEntry(feed, game, () => {
      const following = element.nextElementSibling?.querySelector("button");
      (following ?? (next.hidden ? select : next)).focus();
    });
    /** @type {HTMLElement} */
    const element = h("li", {}, board(game), entry.element, moreButton(game));
    return { element, entry };
  }

  /** @param {Pairing} game */
  function summary(game) {
    const { players, result } = game;
    if (players.length === 1)
      return h("p", { class: "bye" }, h("b", {}, feed.name(players[0])), " · ", byeText(game));
    const said = result
      ? resultText(feed, players, result)
      : isDisputed(game) && t("The reports disagree");
    const note = result?.table ? h("a", { href: `/t/${result.table}` }, said) : said;
    return [
      !feed.latest.online && board(game),
      h("p", {}, h("b", {}, versus(feed, players)), note && h("small", {}, note)),
      feed.latest.me.director && moreButton(game),
    ];
  }

  /** @param {Pairing} game */
  function moreButton({ id, players }) {
    const label = t("More for {name}", { name: versus(feed, players) });
    return iconButton("more", label, () => openGame(feed, id));
  }
}

/** @param {Pairing} game */
function board({ board: number }) {
  return h("span", { class: "board-number", role: "img", "aria-label": boardName(number) }, number);
}
