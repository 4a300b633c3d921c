/** The review page: gets a record, from a table or from the player, and has it reviewed. */

import { api, Refusal, request } from "../lib/api.js";
import { fill, find, h, pageData } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { namesIn, study } from "./study.js";

/** @import { Review } from "./types.js" */

const POSITIONS_A_PAGE = 40;
const EXAMPLE = `game: cribbage
player: Ann
player: Bo
options: start=110,108 dealer=0

* deal 4H 5D 6C 9S JD KC / 2S 3H 7D 8C 8S QH
0 discard 5D JD
1 discard 2S 3H
* starter 7S
1 play 8S
0 play 9S
1 play 7D
0 play 6C
1 play 8C
0 play KC
1 play QH
0 play 4H
`;

/** @type {string | null} */
const table = pageData().table;
const asked = new URLSearchParams(location.search);

/**
 * @param {Blob} record Its bytes as they were saved, since the server reads any encoding.
 * @param {number} game
 * @param {number} seat
 */
async function open(record, game, seat) {
  fill(find("#thinking"), t("The coach is going through the game…"));
  /** @type {Review} */
  const review = await api(`/api/reviews?game=${game}`, record);
  /** @type {Map<number, Promise<any>>} */
  const pages = new Map();

  /** @param {number} position */
  async function positionAt(position) {
    const page = Math.floor(position / POSITIONS_A_PAGE);
    const fetching =
      pages.get(page) ?? api(`/api/reviews/positions?game=${game}&page=${page}`, record);
    pages.set(page, fetching);
    fetching.catch(() => pages.delete(page));
    return (await fetching).positions[position % POSITIONS_A_PAGE];
  }

  const chair = seat in review.players ? seat : 0;
  const games = Array.from({ length: review.games }, (_, n) =>
    t("Game {number}", { number: n + 1 }),
  );
  const players = review.players.map((_, each) => namesIn(review).seat(each));
  fill(
    find("#pickers"),
    picker(t("Game of the match"), games, game - 1, (n) => open(record, n + 1, chair)),
    picker(t("Seen from the seat of"), players, chair, (each) => open(record, game, each)),
  );
  find("#study").hidden = false;
  await study(review, positionAt, chair);
  fill(find("#thinking"));
  if (find("#remark").getBoundingClientRect().bottom > innerHeight) find("#study").scrollIntoView();
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(index: number) => Promise<void>} choose
 */
function picker(label, names, chosen, choose) {
  const options = names.map((name, index) => h("option", { selected: index === chosen }, name));
  const select = h("select", {}, options);
  select.onchange = async () => {
    const place = [...find("#pickers").querySelectorAll("select")].indexOf(select);
    await reporting(choose(select.selectedIndex));
    find("#pickers").querySelectorAll("select")[place]?.focus();
  };
  return names.length > 1 && h("label", { class: "field" }, label, select);
}

/** @param {Promise<void>} work */
async function reporting(work) {
  fill(find("#refusal"));
  try {
    await work;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(find("#thinking"));
    fill(find("#refusal"), error.message);
  }
}

/** @param {string} id */
async function openTablesGame(id) {
  const [{ seat }, record] = await Promise.all([
    api(`/api/tables/${id}`),
    request(`/api/tables/${id}/record`).then((answer) => answer.blob()),
  ]);
  await open(record, Number(asked.get("game")) || 1, seat ?? 0);
}

function takeRecords() {
  const typed = /** @type {HTMLTextAreaElement} */ (find("#record"));
  const file = /** @type {HTMLInputElement} */ (find("#record-file"));

  /** @param {Blob} record */
  async function bring(record) {
    find("#study").hidden = true;
    await reporting(open(record, 1, 0));
    if (!find("#study").hidden) find("#place").focus();
  }

  typed.value = recall("typed-record") ?? "";
  typed.oninput = () => remember("typed-record", typed.value);
  file.onchange = async () => {
    if (file.files?.[0]) await bring(file.files[0]);
    // So that the same file, once mended, can be chosen again.
    file.value = "";
  };
  find("#example").onclick = () => {
    typed.value = [typed.value.trim(), EXAMPLE].filter(Boolean).join("\n\n");
    typed.focus();
  };
  find("#bring").onsubmit = (event) => {
    event.preventDefault();
    void bring(new Blob([typed.value]));
  };
}

if (table) void reporting(openTablesGame(table));
else takeRecords();
