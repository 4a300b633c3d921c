/** Home's card for each game: one tap to play the computer, and the player's record against it. */

import { chooseOpponent } from "../computer/chooser.js";
import { face } from "../computer/faces.js";
import { recordFigures } from "../computer/record.js";
import { loadGame } from "../game.js";
import { api } from "../lib/api.js";
import { asyncHandler } from "../lib/dialog.js";
import { fill, find, pageData } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadWhenShown } from "../lib/loading.js";
import { BOT_NAMES } from "../lib/seat-names.js";
import { onStoredElsewhere, writeStored } from "../lib/storage.js";
import { lastBotLevel, openTable } from "../lib/tables.js";

/** @import { ComputerRecord } from "../computer/record.js" */

export function setUpComputerPlay() {
  /** @type {Record<string, ComputerRecord>} */
  let records = {};
  const draws = [...document.querySelectorAll("[data-game]")].map((card) => {
    const game = String(card.getAttribute("data-game"));

    async function draw() {
      const [level, record] = [lastBotLevel(game), records[game]];
      find(".play small", card).textContent = BOT_NAMES[level];
      fill(find(".opponent", card), face(level));
      const soloBest = /** @type {HTMLElement | null} */ (card.querySelector(".solo small"));
      if (soloBest && typeof record?.solo_best === "number")
        fill(soloBest, t("My best: {points}", { points: record.solo_best })).hidden = false;
      const place = find(".my-record", card);
      if (!record || Object.keys(record.levels).length === 0) return;
      fill(place, recordFigures(record, level, await loadGame(game)));
      place.hidden = false;
    }

    find(".play", card).onclick = asyncHandler(() =>
      openTable({ game, seats: ["me", `bot:${lastBotLevel(game)}`] }),
    );
    find(".opponent", card).onclick = () =>
      chooseOpponent(pageData().styles[game], lastBotLevel(game), (level) => {
        writeStored(`level.${game}`, level);
        void draw();
      });
    onStoredElsewhere(`level.${game}`, draw);
    void draw();
    return draw;
  });

  async function refresh() {
    records = await api("/api/me/computer").catch(() => records);
    for (const draw of draws) void draw();
  }
  loadWhenShown(refresh);
}
