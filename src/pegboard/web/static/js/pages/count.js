/** The hand counter. The hand is kept in the address, so that it can be sent to a friend. */

import { answer, inPoints, printed } from "../count/answer.js";
import { cardElement } from "../cribbage/deck.js";
import { DECK, deckPicker } from "../cribbage/deck-picker.js";
import { countAloud } from "../cribbage/words.js";
import { announce } from "../lib/announce.js";
import { api, Refusal } from "../lib/api.js";
import { fill, find, h, set } from "../lib/dom.js";
import { t, tn } from "../lib/words.js";
import { linkToShare } from "../table/share.js";

const form = /** @type {HTMLFormElement} */ (find("#question"));
const [held, deck, problem] = [find("#held"), find("#deck"), find("#problem")];
const picker = deckPicker(deck, toggle);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {(string | null)[]} The hand, and last the starter; null where a card is still wanted. */
let places = [];
let latest = 0;

/** @param {string} card */
function toggle(card) {
  const picked = places.includes(card);
  const place = places.indexOf(picked ? card : null);
  hold(places.map((other, at) => (at !== place ? other : picked ? null : card)));
  if (!deck.hidden) picker.focus(card);
}

/** @param {(string | null)[]} cards Ranks alone cannot be mixed with picked cards, and are dropped. */
function hold(cards) {
  lay(cards.map((card) => (card && DECK.includes(card) ? card : null)));
  field("cards").value = places.flatMap((card) => (card ? printed(card) : [])).join(" ");
  if (places.includes(null)) withdraw("");
  else count(places.join(" "), true);
}

/** @param {(string | null)[]} cards */
function lay(cards) {
  places = cards;
  const wanted = cards.slice(0, -1).filter((card) => !card).length;
  const laid = cards.map(place);
  fill(held, laid.slice(0, -1), h("span", { class: "starter" }, laid.at(-1), t("Starter")));
  picker.mark(cards);
  deck.hidden = !cards.includes(null);
  find("#clear").hidden = !deck.hidden;
  find("#next-step").textContent = wanted
    ? tn("Pick {n} more card.", "Pick {n} more cards.", wanted)
    : cards.at(-1)
      ? t("Tap a card to change it.")
      : t("Now pick the starter.");
}

/** @param {string | null} card */
function place(card) {
  if (!card) return h("span", { class: "gap" });
  const face = DECK.includes(card)
    ? cardElement(card, "button")
    : h("button", { class: "card rank-alone", "data-card": card }, printed(card));
  return set(face, { onclick: () => toggle(card) });
}

/** @param {string[]} cards */
function light(cards) {
  const unlit = [...cards];
  for (const face of held.querySelectorAll(".card")) {
    const at = unlit.indexOf(face.getAttribute("data-card") ?? "");
    if (at >= 0) unlit.splice(at, 1);
    face.classList.toggle("lit", at >= 0);
    face.classList.toggle("dim", at < 0 && cards.length > 0);
  }
}

/** @param {string} reason Why there is no count, if that is anyone's fault. */
function withdraw(reason) {
  latest += 1;
  find("#answer").hidden = find("#sharing").hidden = true;
  problem.textContent = reason;
  set(field("cards"), { "aria-invalid": Boolean(reason) });
  if (!reason) history.replaceState(null, "", location.pathname);
}

/**
 * @param {string} cards
 * @param {boolean} [goThere] Whether to bring the answer into sight.
 */
async function count(cards, goThere = false) {
  const asked = ++latest;
  const query = new URLSearchParams(field("crib").checked ? { cards, crib: "true" } : { cards });
  try {
    /** @type {import("../count/answer.js").Count} */
    const counted = await api(`/api/cribbage/count?${query}`);
    if (asked !== latest) return;
    withdraw("");
    lay([...counted.hand, counted.starter]);
    field("size").value = String(counted.hand.length);
    query.set("cards", places.join(" "));
    history.replaceState(null, "", `?${query}`);
    fill(find("#answer"), answer(counted, light)).hidden = false;
    fill(find("#sharing"), linkToShare(location.href, t("Link to this hand"))).hidden = false;
    announce(inPoints(counted.total));
    announce(countAloud(counted.parts));
    if (!goThere) return;
    find("#total").focus({ preventScroll: true });
    find("h1").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked !== latest) return;
    withdraw(error.message);
    problem.scrollIntoView({ block: "nearest" });
  }
}

/** @param {(string | null)[]} cards As many of the hand as the chosen size has room for. */
function resized(cards) {
  const hand = Array.from(
    { length: Number(field("size").value) },
    (_, at) => cards.slice(0, -1)[at],
  );
  return [...hand, cards.at(-1)].map((card) => card ?? null);
}

find("#clear").addEventListener("click", () => {
  hold(resized([]));
  picker.focus(DECK[0]);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  count(field("cards").value, true);
});
form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "size") hold(resized(places));
  else if (target === field("crib") && !places.includes(null)) count(places.join(" "));
});

const linked = new URLSearchParams(location.search);
lay(resized([]));
field("crib").checked = linked.get("crib") === "true";
field("cards").value = linked.get("cards") ?? "";
if (field("cards").value) count(field("cards").value);
