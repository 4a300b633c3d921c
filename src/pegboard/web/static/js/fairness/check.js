/** Checking one game against its seeds, and against what this browser saw and sent. */

import { t } from "../lib/words.js";
import { DEALERS } from "./dealers.js";
import { Luck, seedHash } from "./luck.js";
import { headersNamed, optionsOf } from "./records.js";

/** @import { Witness } from "../table/seeding.js" */
/** @import { GameRecord } from "./records.js" */

/**
 * @typedef {object} Verdict
 * @property {"verified" | "unprotected" | "differs" | "uncheckable"} status
 * @property {number} checked How many of chance's lines follow from the seeds.
 * @property {string} [reason] For one that differs.
 */

class Difference extends Error {}

/** @type {(at: {number: number}, reason: string) => Difference} */
const atLine = ({ number }, reason) =>
  new Difference(t("Line {line}: {reason}", { line: number, reason }));

/**
 * @param {GameRecord | undefined} record
 * @param {Witness | null} witness
 * @param {string[]} seen
 * @returns {Verdict}
 */
export function check(record, witness, seen) {
  if (!record || ["seed", "seed-hash"].some((name) => !headersNamed(record, name).length)) {
    return { status: "uncheckable", checked: 0 };
  }
  try {
    const randomness = randomnessOf(record);
    const draws = dealAgain(record, new Luck(seedOf(record, witness), randomness));
    findAll(seen, draws);
    const ours = [...randomness.values()].some((sent) => witness?.randomness.includes(sent));
    return { status: ours ? "verified" : "unprotected", checked: draws.length };
  } catch (error) {
    if (!(error instanceof Difference)) throw error;
    return { status: "differs", checked: 0, reason: error.message };
  }
}

/**
 * @param {GameRecord} record
 * @param {Witness | null} witness
 */
function seedOf(record, witness) {
  const seeds = headersNamed(record, "seed");
  for (const hash of headersNamed(record, "seed-hash")) {
    if (witness && hash.value !== witness.hash) {
      throw atLine(hash, t("This is not the hash that this browser saw before the game."));
    }
    const wrong = seeds.find(({ value }) => seedHash(value) !== hash.value);
    if (wrong) {
      throw atLine(wrong, t("The seed does not match the hash on line {n}.", { n: hash.number }));
    }
  }
  return seeds[0].value;
}

/** @param {GameRecord} record */
function randomnessOf(record) {
  /** @type {Map<number, string>} */
  const bySeat = new Map();
  for (const header of headersNamed(record, "randomness")) {
    const [, seat, sent] = /^(\d{1,3}) ([0-9a-f]+)$/.exec(header.value) ?? [];
    if (!sent || bySeat.has(Number(seat))) {
      throw atLine(header, t("Randomness is a seat and a hexadecimal number, once a seat."));
    }
    bySeat.set(Number(seat), sent);
  }
  return bySeat;
}

/**
 * @param {GameRecord} record
 * @param {Luck} luck
 * @returns {string[][]} For each of chance's lines, what a page may have shown of it.
 */
function dealAgain(record, luck) {
  const [game] = record.headers;
  const seats = headersNamed(record, "player").length;
  const dealer = DEALERS[game.value]?.(luck, seats, optionsOf(record));
  /** @param {string} action */
  const cannotFollow = (action) => t('"{action}" cannot follow from the seeds.', { action });
  if (!dealer) throw atLine(game, cannotFollow(game.value));
  return record.lines.flatMap((line) => {
    const { seat, action } = line;
    const [verb, ...things] = action.split(" ");
    if (seat !== null && dealer.allows(seat, verb, things)) return [];
    const drawn = seat === null && dealer.draw(verb);
    if (!drawn) throw atLine(line, cannotFollow(action));
    if (drawn.due === action) return [drawn.shows];
    throw atLine(line, t('The seeds give "{due}", not "{action}".', { due: drawn.due, action }));
  });
}

/**
 * A browser may have missed part of a game, but what it did see must come in the same order.
 * @param {string[]} seen
 * @param {string[][]} draws
 */
function findAll(seen, draws) {
  let at = 0;
  for (const shown of seen) {
    while (at < draws.length && !draws[at].includes(shown)) at++;
    if (at < draws.length) continue;
    throw new Difference(t('This browser was shown "{shown}", which the record lacks.', { shown }));
  }
}
