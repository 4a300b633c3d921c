/** What has been written down. This browser keeps it, and the server checks it and adds it up. */

import { api } from "../../lib/api.js";
import { recall, remember } from "../../lib/memory.js";

/** @import { Options, Standing } from "../types.js" */

/**
 * @typedef {{dice: string} | {points: string}} Line
 *
 * @typedef {object} Book
 * @property {string[]} players
 * @property {object} options
 * @property {Line[][]} games
 * @property {string} draft The dice tapped so far in the attempt under way, as "1 2*".
 *
 * @typedef {object} Draft
 * @property {number[]} kept
 * @property {number | null} joker_at
 * @property {number} worth
 * @property {number[]} next
 * @property {boolean} joker_free
 * @property {"six" | "five_dice" | null} ends
 *
 * @typedef {object} Reckoning The server's reading of a book.
 * @property {string[]} players
 * @property {Options} options
 * @property {(Omit<Standing, "options"> & {over: boolean})[]} games
 * @property {{best_of: number, game: number, wins: number[], over: boolean, winners: number[]}} match
 * @property {Draft} draft
 */

const KEY = "scorekeeper";

/** @returns {Book | null} */
export const savedBook = () => recall(KEY);

/** @param {Book | null} book */
export const saveBook = (book) => remember(KEY, book);

/** @param {() => void} listener Called when another tab has written in the book. */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => key?.endsWith(`.${KEY}`) && listener());
}

/**
 * @param {Book} book
 * @returns {Promise<Reckoning>}
 */
export function reckon(book) {
  return api("/api/top3/scorekeeper", book);
}

/**
 * @param {Book} book
 * @param {number} face
 * @param {boolean} joker
 */
export function withDie(book, face, joker) {
  return { ...book, draft: `${book.draft} ${face}${joker ? "*" : ""}`.trim() };
}

/**
 * @param {Book} book
 * @param {Line} line
 */
export function withLine(book, line) {
  const current = book.games.length - 1;
  const games = book.games.map((lines, game) => (game === current ? [...lines, line] : lines));
  return { ...book, games, draft: "" };
}

/** @param {Book} book */
export function withNextGame(book) {
  return { ...book, games: [...book.games, []] };
}

/**
 * Without its last die, or else its last attempt, or else a game that has not begun.
 * @param {Book} book
 * @returns {Book}
 */
export function undone(book) {
  if (book.draft) return { ...book, draft: book.draft.split(" ").slice(0, -1).join(" ") };
  const earlier = book.games.slice(0, -1);
  const lines = book.games[earlier.length];
  if (lines.length) return { ...book, games: [...earlier, lines.slice(0, -1)] };
  return earlier.length ? { ...book, games: earlier } : book;
}

/** @param {Book} book */
export function isBlank(book) {
  return undone(book) === book;
}
