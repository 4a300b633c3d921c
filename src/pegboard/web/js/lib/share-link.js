/** A link in a read-only field, with buttons to copy or share it. */

import { notice, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @param {string} url
 * @param {string} [label]
 */
export function shareLink(url, label = t("Link to this table")) {
  const field = h("input", {
    id: "invitation-link",
    readonly: true,
    value: url,
    "aria-label": label,
  });
  field.onfocus = () => field.select();

  async function copy() {
    const copied = await copyField(field);
    notice(
      copied
        ? t("The link is copied. Paste it into a message.")
        : t("The link is selected, ready to copy."),
    );
  }

  return h(
    "div",
    { class: "share" },
    field,
    h("button", { class: "button primary", onclick: copy }, t("Copy the link")),
    shareButton({ url }),
  );
}

/**
 * @param {string} title
 * @param {string} text
 */
export function openTextToCopy(title, text) {
  const rows = Math.min(text.split("\n").length + 2, 12);
  const field = h("textarea", { class: "as-text", readonly: true, rows, "aria-label": title });
  field.value = text;
  const onclick = async () =>
    notice(
      (await copyField(field))
        ? t("The text is copied.")
        : t("The text is selected, ready to copy."),
    );
  const copy = h("button", { class: "button primary", onclick }, t("Copy it"));
  openDialog(title, field, { actions: [shareButton({ text }), copy] });
}

/** @param {ShareData} data */
function shareButton(data) {
  // The promise rejects when the player closes the share sheet, which is not an error.
  // eslint-disable-next-line -- The button is shown only where the browser can share.
  const onclick = () => navigator.share(data).catch(() => null);
  return (
    "share" in navigator && h("button", { class: "button", onclick }, t("Send it with an app"))
  );
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} False if its text could only be selected.
 */
export async function copyField(field) {
  // Over plain HTTP there is no `navigator.clipboard`, but `execCommand` still works.
  const written = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (written) return true;
  field.focus();
  field.select();
  return document.execCommand("copy");
}
