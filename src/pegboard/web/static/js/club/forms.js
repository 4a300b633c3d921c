/** Forms that are sent as JSON, and that keep what was typed when they are refused. */

import { Refusal } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { find } from "../lib/dom.js";

/**
 * @param {HTMLFormElement | null} form It has an `.error`, where a refusal is shown.
 * @param {(fields: Record<string, FormDataEntryValue>) => Promise<void>} send
 */
export function onSubmit(form, send) {
  if (!form) return;
  const complaint = find(".error", form);
  form.onsubmit = attempt(async () => {
    complaint.textContent = "";
    try {
      await send(Object.fromEntries(new FormData(form)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaint.textContent = error.message;
    }
  });
}
