/** Home's buttons for the game of the day say how far the player is with each. */

import { api } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { loadWhenShown } from "../lib/loading.js";

export function showDailyGames() {
  async function refresh() {
    /** @type {Record<string, {state: string, streak: number}>} */
    const games = await api("/api/me/daily").catch(() => ({}));
    for (const [game, { state, streak }] of Object.entries(games)) {
      const days = streak > 1 ? tn("{n} day in a row", "{n} days in a row", streak) : "";
      const note = { playing: t("Under way"), finished: `✓ ${days || t("Finished")}` }[state];
      setText(find(`[data-daily="${game}"] small`), note ?? days);
    }
  }
  loadWhenShown(refresh);
}
