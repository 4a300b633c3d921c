/** The form that sets up a club night, a tournament or a league. */

import { leaveFor, postOnce } from "../lib/creating.js";
import { find, pageData } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { chosenOptions, disableHidden, showApplicable } from "../lib/game-options.js";
import { showNewCode } from "./club-code.js";
import { todaysName } from "./texts.js";

const form = /** @type {HTMLFormElement} */ (find("#new-tournament"));
const club = new URLSearchParams(location.search).get("club");
/** @type {HTMLInputElement} */ (find("[name=name]")).value ||= todaysName();
for (const link of find("#games").querySelectorAll("a")) link.search = location.search;

function update() {
  // The choice of format is hidden in duplicate play, and must not go on hiding other fields.
  const [place, format] = ["place", "format"].map(
    (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)),
  );
  if (place.value === "duplicate") format.value = "round-robin";
  showApplicable(form, 2);
  disableHidden(form);
}
form.addEventListener("input", update);
// The browser cannot show a validation message for a field inside a closed `<details>`.
form.addEventListener("invalid", () => find("#more").setAttribute("open", ""), { capture: true });
update();

onSubmit(form, async ({ name, place, format, ...fields }) => {
  /** @param {string} field */
  const number = (field) => {
    if (!(field in fields)) return undefined;
    return Number(fields[field] || find(`[name=${field}]`).getAttribute("placeholder"));
  };
  const minutes = number("minutes");
  const opened = await postOnce("/api/tournaments", {
    name,
    club,
    game: pageData().game,
    options: chosenOptions(form),
    format: format === "knockout" ? format : "round-robin",
    playoffs: format === "playoffs",
    online: place !== "room",
    extra_round: fields.odd === "extra",
    in_season: "in_season" in fields,
    wait: minutes && minutes * 60,
    ...Object.fromEntries(
      ["rounds", "best_of", "days", "clock", "bye_points", "bye_spread"].map((key) => [
        key,
        number(key),
      ]),
    ),
    ...(place === "duplicate" && {
      format: place,
      rounds: number("games"),
      hours: Number(fields.hours) || null,
      opponent: fields.opponent,
      admit: fields.admit,
    }),
  });
  if (!club) await showNewCode(opened.club);
  await leaveFor(`/tournaments/${opened.id}`);
});
