/** Calls to the server. A browser is known by its cookie and keeps no token. */

import { t } from "./words.js";

/** What the server, or the lack of one, had against a request, in the reader's language. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST, unless `method` says otherwise.
 * @param {{method?: string, headers?: Record<string, string>}} [options]
 * @returns {Promise<any>} The answer's JSON, or null if it has none.
 */
export async function api(path, body, { method = body ? "POST" : "GET", headers } = {}) {
  const request = {
    method,
    headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
    body: body ? JSON.stringify(body) : null,
  };
  const response = await fetch(path, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  if (answer?.error) throw new Refusal(answer.error.code, answer.error.message);
  throw new Refusal("unreachable", t("The site cannot be reached. Try again in a moment."));
}

/**
 * Fresh randomness. Unlike `randomUUID`, this works over plain HTTP.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const drawn = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
