/** The scorekeeper, for games with real dice. */

import { announce } from "../../lib/announce.js";
import { Refusal } from "../../lib/api.js";
import { attempt, confirm, notice } from "../../lib/dialog.js";
import { fill, find, isShortcut, set } from "../../lib/dom.js";
import { sound } from "../../lib/sound.js";
import { t } from "../../lib/words.js";
import { keptInWords, scoreInWords, whyItEnded } from "../sentences.js";
import {
  isBlank,
  onOtherTab,
  reckon,
  saveBook,
  savedBook,
  undone,
  withDie,
  withLine,
  withNextGame,
} from "./book.js";
import { download } from "./download.js";
import * as pad from "./pad.js";
import * as setup from "./setup.js";

/** @import { Book, Line, Reckoning } from "./book.js" */

/** @typedef {{book: Book, reckoning: Reckoning}} Open */

/** @type {Open | null} */
let open = null;
let queue = Promise.resolve();

/**
 * Runs changes in the order they were asked for, however fast the taps come.
 * @param {(now: Open) => Promise<unknown>} change
 * @param {HTMLElement} [complaints] Where a refusal is explained.
 */
function inTurn(change, complaints = find("#remark")) {
  queue = queue.then(async () => {
    for (const shown of document.querySelectorAll("#keeper .error"))
      fill(shown).classList.remove("error");
    try {
      if (open) await change(open);
    } catch (error) {
      if (!(error instanceof Refusal)) return reportError(error);
      fill(complaints, error.message).classList.add("error");
      sound("refuse");
      announce(error.message);
    }
  });
}

/**
 * Has the server check a book, and only then keeps and shows it.
 * @param {Book} book
 */
async function adopt(book) {
  const reckoning = await reckon(book);
  open = { book, reckoning };
  saveBook(book);
  const focused = document.activeElement;
  setup.form.hidden = true;
  find("#keeper").hidden = false;
  pad.draw(reckoning, isBlank(book));
  if (focused?.closest("[hidden]")) find("#headline").focus();
  return reckoning;
}

/** @param {string} text */
function remark(text) {
  fill(find("#remark"), text);
  announce(text);
}

/**
 * @param {Open} now
 * @param {Line} line
 * @param {string} [why] Why the attempt ended by itself.
 */
async function writeDown({ book, reckoning }, line, why = "") {
  const seat = reckoning.games.at(-1)?.turn ?? 0;
  const written = await adopt(withLine(book, line));
  const points = written.games.at(-1)?.sheet[seat].at(-1)?.points ?? 0;
  sound("score");
  remark(`${why} ${scoreInWords({ name: written.players[seat], you: false }, points)}`.trim());
  announce(pad.headline(written));
}

/** @param {number} at Which of the six dice, from 0. */
function tap(at) {
  const asJoker = pad.joker.checked;
  pad.joker.checked = false;
  inTurn(async ({ book, reckoning }) => {
    if (reckoning.games.at(-1)?.over) return;
    const tapped = withDie(book, at + 1, asJoker);
    const { draft } = await adopt(tapped);
    if (draft.ends) {
      const why = whyItEnded({ reason: draft.ends, kept: draft.kept });
      return writeDown({ book, reckoning }, { dice: tapped.draft }, why);
    }
    sound("keep");
    remark(keptInWords(draft));
    void pad.ladder.climb(draft.kept.length - 1, pad.diceButtons[at].getBoundingClientRect());
  });
}

/** @param {Book | null} earlier */
function showSetup(earlier) {
  open = null;
  if (earlier) setup.offerAgain(earlier);
  find("#keeper").hidden = true;
  setup.form.hidden = false;
}

async function resume() {
  const book = savedBook();
  if (!book) return showSetup(null);
  try {
    await adopt(book);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The book stays saved until another is begun, so a later reload may still open it.
    showSetup(null);
    notice(error.message);
  }
}

async function startAfresh() {
  if (!open) return;
  const { book, reckoning } = open;
  const question = t("Start a new sheet?");
  const answers = { yes: t("New sheet"), danger: true };
  const atStake = !isBlank(book) && !reckoning.match.over;
  if (atStake && !(await confirm(question, t("The scores so far will be lost."), answers))) return;
  showSetup(book);
  find("#names input").focus();
}

setup.form.onsubmit = attempt(async () => {
  announce(pad.headline(await adopt(setup.newBook())));
  fill(find("#remark"));
});

pad.diceButtons.forEach((button, at) => {
  button.onclick = () => tap(at);
});
addEventListener("keydown", (event) => {
  if (!isShortcut(event) || event.repeat || !/^[1-6]$/.test(event.key) || !open) return;
  tap(Number(event.key) - 1);
  find("#score").focus();
});

find("#score").onclick = () =>
  inTurn(async (now) => now.book.draft && writeDown(now, { dice: now.book.draft }));

find("#undo").onclick = () =>
  inTurn(async ({ book }) => {
    if (isBlank(book)) return;
    const reckoning = await adopt(undone(book));
    remark(`${t("Taken back.")} ${pad.headline(reckoning)}`);
  });

find("#next-game").onclick = () =>
  inTurn(async ({ book, reckoning }) => {
    if (reckoning.games.at(-1)?.over) remark(pad.headline(await adopt(withNextGame(book))));
  });

for (const typed of document.querySelectorAll("form.typed")) {
  const input = /** @type {HTMLInputElement} */ (find("input", typed));
  typed.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(
      async (now) => {
        const { name, value } = input;
        if (!value.trim()) return;
        set(input, { "aria-invalid": true });
        await writeDown(now, name === "dice" ? { dice: value } : { points: value });
        set(input, { "aria-invalid": null }).value = "";
      },
      find("p", typed),
    );
  });
}

for (const format of ["pdf", "csv"]) {
  find(`#${format}`).onclick = attempt(async () => open && download(open.book, format));
}
find("#again").onclick = find("#new-sheet").onclick = startAfresh;
onOtherTab(resume);
void resume();
