/** Choosing six cards from a deck laid face up. */

import { cardElement, sorted } from "../cribbage/deck.js";
import { deckPicker } from "../cribbage/deck-picker.js";
import { fill, find, h, set } from "../lib/dom.js";
import { t, tn } from "../lib/words.js";

export const DEALT = 6;

/**
 * @param {(cards: string[]) => void} picked Told of each change that the player makes.
 * @returns {(cards: string[]) => void} Shows these cards as the ones held.
 */
export function mountPicker(picked) {
  const [deck, held, nextStep] = [find("#deck"), find("#held"), find("#next-step")];
  const picker = deckPicker(deck, toggle);
  /** @type {string[]} */
  let cards = [];

  /** @param {string} card */
  function toggle(card) {
    picked(cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card]);
    if (deck.hidden) find("button", held).focus();
    else picker.focus(card);
  }

  /** @param {string} card */
  const button = (card) => set(cardElement(card, "button"), { onclick: () => toggle(card) });

  return (chosen) => {
    cards = sorted(chosen);
    const wanted = DEALT - cards.length;
    const gaps = Array.from({ length: wanted }, () => h("span", { class: "gap" }));
    fill(held, cards.map(button), gaps);
    picker.mark(cards);
    deck.hidden = !wanted;
    nextStep.textContent = wanted
      ? tn("Pick {n} more card.", "Pick {n} more cards.", wanted)
      : t("Tap a card to change it.");
  };
}
