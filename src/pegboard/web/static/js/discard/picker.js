/** Choosing six cards from a deck laid face up. */

import { cardElement, RANKS, SUITS, sorted } from "../cribbage/deck.js";
import { fill, find, h, set } from "../lib/dom.js";
import { t, tn } from "../lib/words.js";

export const DEALT = 6;
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/**
 * @param {(cards: string[]) => void} picked Told of each change that the player makes.
 * @returns {(cards: string[]) => void} Shows these cards as the ones held.
 */
export function mountPicker(picked) {
  const [deck, held, nextStep] = [find("#deck"), find("#held"), find("#next-step")];
  /** @type {string[]} */
  let cards = [];

  /** @param {string} card */
  function toggle(card) {
    picked(cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card]);
    if (deck.hidden) find("button", held).focus({ preventScroll: true });
    else focusOn(DECK.indexOf(card));
  }

  /** @param {string} card */
  const button = (card) => set(cardElement(card, "button"), { onclick: () => toggle(card) });
  const buttons = DECK.map(button);

  // The deck is one stop for the Tab key, and the arrows move within it.
  /** @param {number} place */
  function focusOn(place) {
    for (const [at, each] of buttons.entries()) each.tabIndex = at === place ? 0 : -1;
    buttons[place]?.focus();
  }

  for (const [at, each] of buttons.entries()) {
    each.tabIndex = at ? -1 : 0;
    each.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      focusOn((at + step + DECK.length) % DECK.length);
    });
  }
  fill(
    deck,
    SUITS.map((suit) =>
      h(
        "div",
        {},
        buttons.filter((each) => each.dataset.suit === suit),
      ),
    ),
  );

  return (chosen) => {
    cards = sorted(chosen);
    const wanted = DEALT - cards.length;
    const gaps = Array.from({ length: wanted }, () => h("span", { class: "gap" }));
    fill(held, cards.map(button), gaps);
    for (const each of buttons) {
      each.setAttribute("aria-pressed", String(cards.includes(each.dataset.card ?? "")));
    }
    deck.hidden = !wanted;
    nextStep.textContent = wanted
      ? tn("Pick {n} more card.", "Pick {n} more cards.", wanted)
      : t("Tap a card to change it.");
  };
}
