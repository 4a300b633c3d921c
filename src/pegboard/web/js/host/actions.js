/** The buttons and forms of the host's pages. The server renders those, so each ends in a reload. */

import { ApiError, api } from "../lib/api.js";
import { asyncHandler, confirm } from "../lib/dialog.js";
import { find, h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { hangUp } from "../lib/socket.js";

const RETRY_MS = 500;
const MAX_TRIES = 40;

/**
 * Wires each form that has an `action` in the API, and each button that has a `data-post`.
 * @param {(answer: any, control: HTMLElement) => unknown} [afterwards] Awaited before the reload.
 */
export function wireActions(afterwards) {
  for (const form of document.querySelectorAll("form")) {
    const path = form.getAttribute("action");
    if (!path?.startsWith("/api/")) continue;
    onSubmit(form, async (fields) => {
      if (!(await isConfirmed(form, find("button", form)))) return;
      await changeSite(path, fields);
      await reloadAt(form);
    });
  }
  for (const button of document.querySelectorAll("button")) {
    const path = button.dataset.post;
    if (!path) continue;
    button.onclick = asyncHandler(async () => {
      if (!(await isConfirmed(button, button))) return;
      const answer = await changeSite(path, {});
      await afterwards?.(answer, button);
      await reloadAt(button);
    });
  }
  const section = document.getElementById(location.hash.slice(1));
  if (section instanceof HTMLDetailsElement) section.open = true;
}

/**
 * A change may give the site a new invitation code, and restart it. The page's socket would then be
 * refused, which reloads the page just while the server is away, so it is closed first.
 * @param {string} path
 * @param {object} body
 */
export function changeSite(path, body) {
  hangUp();
  return api(path, body);
}

/**
 * Repeats a request until its answer is wanted. Failures are expected, as the server is restarting.
 * @param {() => Promise<boolean>} isBack
 * @param {number} [tries]
 */
export async function waitForRestart(isBack, tries = MAX_TRIES) {
  for (let tried = 0; tried < tries; tried++) {
    try {
      if (await isBack()) return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {HTMLElement} control Its `data-confirm`, if any, says what will happen.
 * @param {HTMLElement} button
 */
async function isConfirmed({ dataset }, button) {
  if (!dataset.confirm) return true;
  const yes = String(button.textContent);
  const about = dataset.about && h("p", {}, h("b", {}, h("bdi", {}, dataset.about)));
  return confirm(yes, [about, h("p", {}, dataset.confirm)], { yes });
}

/**
 * A change of who may come restarts the server, so this waits until it is back.
 * @param {HTMLElement} control
 */
async function reloadAt(control) {
  await waitForRestart(async () => !(await api("/api/host/status")).restarting);
  const section = control.closest("details[id], section[id]");
  history.replaceState(null, "", section ? `#${section.id}` : location.pathname);
  location.reload();
}
