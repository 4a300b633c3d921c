/** The discard analyser. The question is kept in the address, so that it can be sent to a friend. */

import { DECK } from "../cribbage/deck-picker.js";
import { DEALT, mountPicker } from "../discard/picker.js";
import { showThrows } from "../discard/throws.js";
import { announce } from "../lib/announce.js";
import { api, Refusal } from "../lib/api.js";
import { find } from "../lib/dom.js";

const FIELDS = ["cards", "dealer", "mine", "theirs"];

const form = /** @type {HTMLFormElement} */ (find("#question"));
const [analysis, problem] = [find("#analysis"), find("#problem")];
const showCards = mountPicker(hold);
let latest = 0;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string[]} cards */
function hold(cards) {
  showCards(cards);
  field("cards").value = cards.join(" ").replaceAll("T", "10");
  if (cards.length === DEALT) return analyse();
  latest += 1;
  analysis.hidden = true;
  problem.textContent = "";
  history.replaceState(null, "", location.pathname);
}

async function analyse() {
  const asked = ++latest;
  const given = FIELDS.filter((name) => name === "cards" || field(name).value);
  const query = new URLSearchParams(given.map((name) => [name, field(name).value]));
  try {
    const { cards, choices } = await api(`/api/cribbage/discards?${query}`);
    if (asked !== latest) return;
    history.replaceState(null, "", `?${query}`);
    problem.textContent = "";
    if (!find("#held").contains(document.activeElement)) showCards(cards);
    announce(showThrows(choices, query.get("dealer") === "true"));
    analysis.hidden = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked !== latest) return;
    analysis.hidden = true;
    problem.textContent = error.message;
  }
}

function dealSix() {
  const deck = [...DECK];
  const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1);
  hold(Array.from({ length: DEALT }, draw).flat());
}

find("#deal").addEventListener("click", dealSix);
find("#clear").addEventListener("click", () => hold([]));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await analyse();
  (analysis.hidden ? problem : find("#verdict")).scrollIntoView({ block: "nearest" });
});
form.addEventListener("input", ({ target }) => {
  if (target !== field("cards") && find("#deck").hidden) analyse();
});

showCards([]);
const linked = new URLSearchParams(location.search);
for (const name of FIELDS) field(name).value = linked.get(name) ?? field(name).value;
if (linked.has("cards")) analyse();
