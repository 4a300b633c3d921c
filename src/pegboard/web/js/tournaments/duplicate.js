/** What a duplicate tournament has in place of rounds: its games, and the play ranking. */

import { api } from "../lib/api.js";
import { leaveFor } from "../lib/creating.js";
import { asyncHandler } from "../lib/dialog.js";
import { fill, find, h, redraw, setText } from "../lib/dom.js";
import { figuresTable } from "../lib/figures-table.js";
import { percent, t } from "../lib/i18n.js";
import { BOT_NAMES } from "../lib/seat-names.js";
import { signed } from "./texts.js";

/** @import { Feed } from "./feed.js" */
/** @import { DuplicateRound } from "./types.js" */

/** A longer tournament shows this many games, up to the reader's next, and folds the earlier ones. */
const GAMES_IN_SIGHT = 10;

/** @param {Feed} feed */
export function showDuplicate(feed) {
  const { format, deals: atFirst = [] } = feed.latest;
  if (format !== "duplicate") return;
  setText(find("#start"), t("Open it for play"));
  fill(
    find("#seed-hashes"),
    atFirst.map(({ seed_hash }) => h("li", {}, h("code", {}, seed_hash))),
  );

  feed.onChange(({ status, deals = [], play_ranking = [], me, games }) => {
    find("#deals").hidden = status === "waiting";
    const mine = games.filter(({ players }) => players[0] === me.player);
    const next = status === "over" ? undefined : firstUnfinished(deals);
    const listed = deals.slice(0, Math.max(next?.round ?? deals.length, GAMES_IN_SIGHT));
    /** @type {(list: string, rounds: DuplicateRound[]) => void} */
    const showRounds = (list, rounds) =>
      redraw(find(list), [rounds, status, mine], () => rounds.map((each) => gameRow(feed, each)));
    showRounds("#earlier-deals ol", listed.slice(0, -GAMES_IN_SIGHT));
    showRounds("#latest-deals", listed.slice(-GAMES_IN_SIGHT));
    find("#earlier-deals").hidden = listed.length <= GAMES_IN_SIGHT;
    find("#play-ranking").hidden = play_ranking.length === 0;
    redraw(find("#play-ranking > div"), [play_ranking, me], () =>
      figuresTable(
        [t("Player"), t("Games"), t("Given away")],
        play_ranking.map(({ place, name, games, loss }) => [
          `${place}. ${name}`,
          games,
          percent(loss, 1),
        ]),
        { rowClass: (row) => (play_ranking[row].player === me.player ? "mine" : null) },
      ),
    );
  });
}

/** @param {DuplicateRound[]} deals */
function firstUnfinished(deals) {
  return deals.find(({ mine }) => mine !== "finished");
}

/**
 * @param {Feed} feed
 * @param {DuplicateRound} deals
 */
function gameRow({ latest: { games, me, rounds, status } }, { id, round, mine }) {
  const result = games.find(
    (game) => game.round === round && game.players[0] === me.player,
  )?.result;
  const outcome = result && [t("Won"), t("Lost"), t("A tie")][result.winner ?? 2];
  const note = result
    ? `${outcome} ${signed(result.spread)}`
    : mine === "playing" && t("Under way");
  const title = t("Game {number} of {games}", { number: round, games: rounds });
  const link = {
    class: "button small",
    href: `/deals/${id}`,
    "aria-label": `${t("Compare")}: ${title}`,
  };
  return h(
    "li",
    {},
    h("p", {}, h("b", {}, title), note && h("small", {}, note)),
    (mine === "finished" || status === "over") && h("a", link, t("Compare")),
  );
}

/**
 * For an entrant, while the tournament is open.
 * @param {Feed} feed
 */
export function nextDuplicateGame(feed) {
  const { deals = [], opponent } = feed.latest;
  const next = firstUnfinished(deals);
  if (!next) return h("p", {}, t("You have played all your games."));
  const onclick = asyncHandler(async () => {
    const { id } = await api(`${feed.path}/play`, {});
    await leaveFor(`/t/${id}`);
  });
  const names = BOT_NAMES[opponent.replace("bot:", "")];
  const label = next.mine ? t("Back to my table") : t("Play game {number}", { number: next.round });
  return [
    h(
      "p",
      {},
      t("You play {names}, once, and with no hints.", { names }),
      " ",
      t("A game that you leave unfinished is a loss."),
    ),
    h("button", { id: "play", class: "button primary", onclick }, label),
  ];
}
