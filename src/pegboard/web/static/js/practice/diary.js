/** The puzzles of the day that this browser has answered. A day turns at the player's midnight. */

import { recall, remember } from "../lib/memory.js";

/** @typedef {{day: string, action: string, days: number}} Entry `days` is how many in a row. */

/** @param {number} [daysAgo] */
export function dayName(daysAgo = 0) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
  return new Date(day).toISOString().slice(0, 10);
}

/**
 * @param {string} game
 * @param {string} day
 * @returns {Entry | null}
 */
export function answerOn(game, day) {
  const entry = recall(`daily.${game}`);
  return entry?.day === day ? entry : null;
}

/**
 * @param {string} game
 * @param {string} day
 * @param {string} action
 */
export function noteAnswer(game, day, action) {
  if (day !== dayName() || answerOn(game, day)) return;
  const days = (answerOn(game, dayName(1))?.days ?? 0) + 1;
  remember(`daily.${game}`, { day, action, days });
}
