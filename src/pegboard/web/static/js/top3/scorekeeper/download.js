/** Saving the sheet as a file. The server has no copy to link to, so the book is sent to it. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";

/** @import { Book } from "./book.js" */

const TIME_TO_SAVE_MS = 60_000;

/**
 * @param {Book} book
 * @param {string} format
 */
export async function download(book, format) {
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
  const response = await request(`/api/top3/scorekeeper.${format}`, { ...book, date });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `top3-${date}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}
