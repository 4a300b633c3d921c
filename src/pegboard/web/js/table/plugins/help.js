/** Help while playing: a hint, the position in words, the games' terms and the keys. */

import { announce } from "../../lib/announce.js";
import { asyncHandler, openDialog } from "../../lib/dialog.js";
import { find, h, isShortcut } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { finishAnimations } from "../../lib/motion.js";

/** @import { HintChoice, Table } from "../contract.js" */

/** @param {Table} table */
export function help(table) {
  const attributes = {
    id: "hint",
    class: "icon-button",
    title: t("Hint"),
    "aria-label": t("Hint"),
  };
  const hint = h(
    "button",
    { ...attributes, onclick: asyncHandler(() => showHint(table)) },
    icon("hint"),
  );
  table.addToBar(hint);

  const describe = () => announce(table.game?.describe() ?? "");
  // There is a button too: a screen reader intercepts single keys, and a phone has no keyboard.
  const describeButton = find("#describe");
  describeButton.onclick = describe;

  const { glossary } = table.gameModule;
  if (glossary) {
    const title = t("Words of the game");
    const showTerms = () => openDialog(title, definitions(Object.values(glossary.terms), "terms"));
    table.addToMenu(title, showTerms).classList.add("minor");
  }
  table.addToMenu(t("Keyboard shortcuts"), () => showKeys(table)).classList.add("minor");
  table.on("draw", ({ status, seat, table: { hints } }) => {
    hint.hidden = !hints || !table.game?.hint || seat === null || status !== "playing";
    describeButton.hidden = !table.game;
  });

  /** @type {Record<string, () => void>} */
  const shortcuts = {
    p: describe,
    h: () => hint.hidden || hint.click(),
    m: () => find("#menu").click(),
    "?": () => showKeys(table),
  };
  addEventListener("keydown", (event) => {
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (!shortcut || !isShortcut(event)) return;
    event.preventDefault();
    shortcut();
  });
}

/** @param {Table} table */
async function showHint(table) {
  // The page shows a move at once, so the player is asking about what comes after it.
  await table.moveAnswered();
  const { legal, decision, seat } = table.latest;
  const isCurrent = () => table.latest.decision === decision && table.latest.seat === seat;
  if (legal.length === 0) return table.notice(t("There is nothing for you to choose just now."));
  finishAnimations();
  /** @type {{choices: HintChoice[], plan: string | null}} */
  const { choices, plan } = await table.request("hint");
  if (!isCurrent()) return;
  const required = choices.filter(
    ({ action }) => action === table.lesson?.requiredMove(table.latest),
  );
  // The game returns nothing if the hint would reveal cards or dice that it has not shown yet.
  const content = table.game?.hint?.(required.length ? required : choices, plan);
  const note = required.length > 0 && h("p", {}, t("The lesson sets this move."));
  if (content) openDialog(t("Hint"), [note, content], { kind: "hint" });
}

/** @param {Table} table */
function showKeys(table) {
  const keys = [
    ...(table.game?.keys ?? []),
    ["P", t("Read me the position")],
    ["H", t("Hint")],
    ["M", t("Menu")],
    ["?", t("Keyboard shortcuts")],
  ];
  openDialog(t("Keyboard shortcuts"), definitions(keys, "keys"));
}

/**
 * @param {string[][]} entries
 * @param {string} kind
 */
function definitions(entries, kind) {
  const rows = entries.flatMap(([word, meaning]) => [h("dt", {}, word), h("dd", {}, meaning)]);
  return h("dl", { class: kind }, rows);
}
