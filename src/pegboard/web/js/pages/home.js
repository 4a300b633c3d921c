/** The home page: what waits for the player, one-tap buttons for each game, and their people. */

import { showDailyGames } from "../duplicate/home.js";
import { asyncHandler } from "../lib/dialog.js";
import { find, pageData } from "../lib/dom.js";
import { isHomeScreenApp } from "../lib/download.js";
import { t } from "../lib/i18n.js";
import { openTable } from "../lib/tables.js";
import { onHome } from "../notices/home-feed.js";
import { openInvitation } from "../people/invitation.js";
import { listPeople } from "../people/list.js";
import { setUpComputerPlay } from "./game-cards.js";
import { listMyGames } from "./my-games.js";

const PEOPLE_SHOWN = 3;

for (const card of document.querySelectorAll("[data-game]")) {
  const game = String(card.getAttribute("data-game"));
  find(".invite", card).onclick = () =>
    openInvitation(t("Invite a friend"), t("Get the link"), pageData().shortGames[game], {
      game,
      seats: ["me", "open"],
    });
  const playAlone = asyncHandler(() => openTable({ game, seats: ["me"] }));
  card.querySelector(".solo")?.addEventListener("click", playAlone);
}

setUpComputerPlay();
showDailyGames();
listMyGames();
listPeople(find("#my-people ul"), PEOPLE_SHOWN, (people) => {
  find("#my-people").hidden = people.length === 0;
});
// The app on a home screen has cookies of its own, so it begins as a stranger.
onHome(({ known }) => {
  find("#played-before").hidden = known || !isHomeScreenApp;
});
