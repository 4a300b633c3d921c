/** The standings, and the ways to take them away. */

import { asyncHandler } from "../lib/dialog.js";
import { find, h, redraw } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { t } from "../lib/i18n.js";
import { openTextToCopy } from "../lib/share-link.js";
import { openPlayer } from "./player-dialog.js";
import { standingsTable } from "./standings-table.js";
import { cardText, statusText } from "./texts.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function showStandings(feed) {
  const section = find("#standings");
  find("#download").onclick = asyncHandler(() => download(`${feed.path}/standings.csv`));
  find("#download-games").onclick = asyncHandler(() => download(`${feed.path}/results.csv`));
  find("#copy").onclick = () => openAsText(feed);

  feed.onChange(({ status, standings, players, me, format }) => {
    section.hidden = status === "waiting" || players.length === 0;
    // Until duplicate play closes, standings differ from reader to reader, and files have none.
    find(".takeaways").hidden = format === "duplicate" && status !== "over";
    find("#standings-so-far").hidden = !find(".takeaways").hidden;
    find("#standings-hint").hidden = !me.director;
    const notes = players.map(({ last_round, hands }) => [last_round, hands]);
    redraw(find("#standings-table"), [standings, notes, me], () =>
      standingsTable(feed, ({ player, name }) => {
        const onclick = () => openPlayer(feed, player);
        return me.director ? h("button", { id: `player-${player}`, onclick }, name) : name;
      }),
    );
  });
}

/** @param {Feed} feed */
function openAsText(feed) {
  const { name, standings } = feed.latest;
  const rows = standings.map((row) => {
    const hands = feed.player(row.player)?.hands ?? [];
    const noted = hands.length > 0 ? ` (${hands.join(", ")})` : "";
    return `${row.place}. ${row.name} ${cardText(row)}${noted}`;
  });
  openTextToCopy(t("Standings"), [name, statusText(feed), "", ...rows].join("\n"));
}
