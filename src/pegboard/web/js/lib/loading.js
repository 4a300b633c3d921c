/** Loading the data that a page needs before it can show anything. */

import { ApiError } from "./api.js";
import { find } from "./dom.js";

const RETRY_MS = 3000;

/**
 * An `ApiError` is shown in `#problem`, and a retryable one is retried automatically.
 * @param {() => Promise<void>} load
 */
export async function loadWithRetry(load) {
  const problem = find("#problem");
  try {
    await load();
    problem.textContent = "";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (problem.textContent !== error.message) problem.textContent = error.message;
    if (error.retryable) setTimeout(() => loadWithRetry(load), RETRY_MS);
  }
}

/**
 * Loads now, and again whenever the page comes back into view, as after Back or sleep.
 * @param {() => unknown} load
 */
export function loadWhenShown(load) {
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  addEventListener("visibilitychange", () => document.hidden || load());
  load();
}
