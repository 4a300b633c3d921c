/** Choosing two games, and showing them side by side. */

import { loadGame } from "../game.js";
import { api } from "../lib/api.js";
import { fill, find, h, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadWithRetry } from "../lib/loading.js";
import { drawRound } from "./round.js";
import { playerName } from "./texts.js";

/** @import { Comparison, Deals } from "./types.js" */

const selects = /** @type {HTMLSelectElement[]} */ ([find("#one"), find("#other")]);
/** What is on show or on its way, so that a slow answer never replaces a later one. */
let wanted = "";

/** @param {Deals} deals */
export function showComparison(deals) {
  const { games, mine } = deals;
  find("#comparison").hidden = games.length < 2;
  if (games.length < 2) return;
  const one = games.find(({ id }) => id === mine?.id) ?? games[0];
  const others = games.filter((each) => each !== one);
  // A friend's game is of more interest than the computer's.
  const usual = [one, others.find(({ bot }) => !bot) ?? others[0]];
  selects.forEach((select, index) => {
    const chosen = select.value || usual[index].id;
    redraw(select, games, () =>
      games.map((each) => h("option", { value: each.id }, playerName(deals, each))),
    );
    select.value = chosen;
    select.onchange = () => load(deals);
  });
  load(deals);
}

/** @param {Deals} deals */
function load(deals) {
  const [one, other] = selects.map(({ value }) => value);
  const names = selects.map((select) => select.selectedOptions[0].text);
  const key = `${one} ${other} ${deals.field?.players}`;
  if (key === wanted) return;
  wanted = key;
  void loadWithRetry(async () => {
    const { comparison, review } = await loadGame(deals.game);
    if (!comparison || !review || key !== wanted) return;
    /** @type {Promise<Comparison>} */
    const compared = api(`/api/deals/${deals.id}/comparison?one=${one}&other=${other}`);
    const [{ seat, first_parted, rounds }, game, texts] = await Promise.all([
      compared,
      comparison(),
      review(),
    ]);
    if (key !== wanted) return;
    const link =
      first_parted && h("a", { href: `#round-${first_parted}` }, game.title(first_parted));
    fill(
      find("#first-parted"),
      link ? [t("Where the games first part:"), " ", link] : t("Every choice was the same."),
    );
    fill(
      find("#rounds"),
      rounds.map((round) => drawRound(round, { seat, names, game, texts })),
    );
  });
}
