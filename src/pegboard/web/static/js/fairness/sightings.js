/**
 * The cards and dice that this browser was shown. Without them, a server could deal as it pleased
 * and afterwards hand over the record of another, honest game.
 */

import { recall, rememberRecent } from "../lib/memory.js";

/** @import { Coming, TableEvent } from "../table/contract.js" */

const GAMES_KEPT = 30;

/** @param {string[]} cards */
const inAnyOrder = (cards) => [...cards].sort().join(" ");

/** One spelling for each kind, whether it was seen on the page or worked out from the seeds. */
export const sighting = {
  /** @type {(deal: number, seat: number, cards: string[]) => string} */
  dealt: (deal, seat, cards) => `deal ${deal}, ${seat}: ${inAnyOrder(cards)}`,
  /** @type {(deal: number, whose: number | "crib", cards: string[]) => string} */
  shown: (deal, whose, cards) => `show ${deal}, ${whose}: ${inAnyOrder(cards)}`,
  /** @type {(rolls: number[][]) => string} */
  order: (rolls) => `order ${rolls.map((roll) => roll.join("+")).join(" ")}`,
  /** @type {(seat: number, dice: number[], joker: number | null) => string} */
  dice: (seat, dice, joker) => `dice ${seat}: ${dice.join(" ")}${joker ? ` joker ${joker}` : ""}`,
};

/**
 * @param {TableEvent} event
 * @param {number[]} mine On a shared device it is not known whose hand a deal shows.
 */
function sightingOf(event, mine) {
  switch (event.kind) {
    case "cut":
      return `cut ${event.cards.join(" ")}`;
    case "deal":
      return event.hand && mine.length === 1 && sighting.dealt(event.deal, mine[0], event.hand);
    case "starter":
      return `starter ${event.card}`;
    case "show":
      return sighting.shown(event.deal, event.source === "crib" ? "crib" : event.seat, event.cards);
    case "order":
      return sighting.order(event.rolls);
    case "dice":
      return sighting.dice(event.seat, event.dice, event.joker);
    default:
      return null;
  }
}

/**
 * @param {string} table
 * @param {number} game
 * @returns {{seq: number, seen: string[]}}
 */
export function sightings(table, game) {
  return recall(`seen.${table}.${game}`) ?? { seq: 0, seen: [] };
}

/**
 * @param {TableEvent} event
 * @param {Coming} coming
 */
export function noteSighting(event, { events, snapshot: { match, table } }) {
  const text = sightingOf(event, table.mine);
  if (!text || table.mine.length === 0) return;
  const game = match.game - events.filter(({ kind }) => kind === "seeding").length;
  const { seq, seen } = sightings(table.id, game);
  // A reload plays some events again.
  if (event.seq <= seq) return;
  const noted = { seq: event.seq, seen: [...seen, text] };
  rememberRecent("seen", `${table.id}.${game}`, noted, GAMES_KEPT);
}
