/**
 * Adds this browser's own randomness to each game, so that the server cannot have chosen the deals,
 * and keeps what it saw and sent for checking them afterwards.
 */

import { Refusal, randomHex } from "../lib/api.js";
import { recall, rememberRecent } from "../lib/memory.js";

/** @import { Table } from "./contract.js" */

const GAMES_KEPT = 500;

/**
 * @typedef {object} Witness
 * @property {string} hash The first hash that this browser saw for the game.
 * @property {Record<string, string>} randomness What it drew after seeing that hash, by seat.
 */

/**
 * @param {string} table
 * @param {number} game
 * @returns {Witness | null}
 */
export function witnessed(table, game) {
  return recall(`seeds.${table}.${game}`);
}

/** @param {Table} table */
export function seeding(table) {
  /** @type {Set<string>} */
  const sent = new Set();

  table.on("snapshot", ({ seeding: { game, hash, wanted, randomness }, seat, table: { id } }) => {
    if (!hash || seat === null) return;
    const witness = witnessed(id, game) ?? { hash, randomness: {} };
    const key = `${game} ${seat}`;
    const due = wanted && !(seat in randomness) && !sent.has(key);
    // Randomness drawn for one hash must never be spent on another, chosen with it in hand.
    if (due && witness.hash === hash) {
      witness.randomness[seat] ??= randomHex(16);
      sent.add(key);
      table.ask("randomness", { game, randomness: witness.randomness[seat] }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        sent.delete(key);
      });
    }
    if (due || !witnessed(id, game)) rememberRecent("seeds", `${id}.${game}`, witness, GAMES_KEPT);
  });
}
