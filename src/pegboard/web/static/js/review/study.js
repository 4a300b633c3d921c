/** Stepping through a reviewed game on its own table. */

import { attempt, notice } from "../lib/dialog.js";
import { fill, find, h, isShortcut, set } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { openTable } from "../lib/tables.js";
import { list, t } from "../lib/words.js";
import { BOTS } from "../table/names.js";
import { openStill } from "../table/still.js";
import { lessons, luckAndSkill } from "./accounts.js";
import { graph } from "./graph.js";
import { remark } from "./remarks.js";

/** @import { GameWords, Names, Review } from "./types.js" */

/**
 * @typedef {{views: any[], to_act: number[]}} Position
 *
 * @typedef {object} Stop
 * @property {number} position How many lines have been played.
 * @property {number} [step] The line to speak of; none where a round has just ended.
 */

/**
 * @param {Review} review
 * @param {(position: number) => Promise<Position>} positionAt
 * @param {number} seat Whose chair the table is seen from.
 */
export async function study(review, positionAt, seat) {
  /** @type {GameWords} */
  const words = await import(`../${review.game}/review.js`);
  await dressFor(review.game);
  const names = namesIn(review);
  const players = review.seat_sides.map((side, each) => ({ name: names.seat(each), side }));
  const still = await openStill(fill(find("#still")), { ...review, players });
  const stops = stopsIn(review, words);
  const side = review.seat_sides[seat];
  const outlook = graph(review, names, side, (position) => {
    const next = stops.findIndex((stop) => stop.position >= position);
    void go(next < 0 ? stops.length : next);
  });
  const slider = h("input", {
    id: "place",
    type: "range",
    min: 0,
    max: stops.length - 1,
    "aria-label": t("Place in the game"),
    oninput: () => go(slider.valueAsNumber),
  });
  let at = 0;

  /** @param {number} wanted */
  async function go(wanted) {
    at = Math.max(0, Math.min(wanted, stops.length - 1));
    const stop = stops[at];
    slider.value = String(at);
    outlook.point(stop.position);
    const position = await positionAt(stop.position).catch((error) => notice(error.message));
    if (!position || stop !== stops[at]) return;
    const line = stop.step === undefined ? null : review.steps[stop.step];
    const action = line && line.seat !== null ? line.action : undefined;
    still.show({ views: position.views, seat, toAct: position.to_act, action });
    const said =
      stop.step === undefined
        ? [...words.tally(position.views[seat], names), ...result(at)].map((s) => h("p", {}, s))
        : remark(review, words, names, stop.step, side);
    fill(find("#remark"), said);
    retry.hidden = position.to_act.length === 0;
    retry.onclick = attempt(() => {
      const chair = position.to_act.includes(seat) || !line ? seat : (line.seat ?? seat);
      return tryAgain(review, stop.position, chair);
    });
    set(find("#study"), { "data-step": stop.step ?? "none" });
  }

  /** @param {number} stop */
  function result(stop) {
    if (stop < stops.length - 1) return [];
    if (!review.over) return [t("The record stops here.")];
    const won = review.scores.length > 1 ? review.winners.map(names.side) : [];
    return [won.length > 0 ? t("The game goes to {names}.", { names: list(won) }) : t("The end.")];
  }

  /** @param {number} step */
  async function showLesson(step) {
    await go(stops.findIndex((stop) => stop.step === step));
    find("#study").scrollIntoView();
    slider.focus({ preventScroll: true });
  }

  const retry = h("button", { id: "retry", class: "button small" }, t("Try again from here"));
  const back = set(
    iconButton("back", t("Step back"), () => go(at - 1)),
    { id: "back" },
  );
  const on = set(
    iconButton("next", t("Step on"), () => go(at + 1)),
    { id: "on" },
  );
  fill(find("#stepper"), back, slider, on);
  fill(find("#graph"), outlook.element, retry);
  fill(find("#accounts"), luckAndSkill(review, names));
  fill(find("#lessons"), lessons(review, words, names, seat, showLesson));
  document.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && isShortcut(event)) void go(at + move);
  };
  await go(0);
}

/**
 * One game's styles at a time, since two games may use the same class.
 * @param {string} game
 */
async function dressFor(game) {
  const href = new URL(`../../css/${game}.css`, import.meta.url).href;
  const worn = document.querySelector("#game-styles");
  if (worn?.getAttribute("href") === href) return;
  worn?.remove();
  await new Promise((done) => {
    const link = { id: "game-styles", rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(h("link", link));
  });
}

/**
 * Chance is seen once it has fallen, and a choice just before it is made.
 * @param {Review} review
 * @param {GameWords} words
 * @returns {Stop[]}
 */
function stopsIn({ steps }, words) {
  const first = steps.findIndex(({ seat }) => seat !== null);
  const stops = steps.flatMap(({ seat, action }, step) => {
    if (words.startsRound(action) && first >= 0 && step > first) {
      return seat === null
        ? [{ position: step }, { position: step + 1, step }]
        : [{ position: step }];
    }
    return [{ position: seat === null ? step + 1 : step, step }];
  });
  return [...stops, { position: steps.length }];
}

/**
 * @param {Review} review
 * @returns {Names}
 */
export function namesIn({ players, seat_sides }) {
  /** @param {number} seat */
  const seat = (seat) =>
    BOTS[/^Bot \((\w+)\)$/.exec(players[seat])?.[1] ?? ""] ??
    (players[seat].replace(/^Player \d$/, "") || t("Player {number}", { number: seat + 1 }));
  return {
    seat,
    side: (side) => list(seat_sides.flatMap((its, each) => (its === side ? [seat(each)] : []))),
  };
}

/**
 * @param {Review} review
 * @param {number} position
 * @param {number} chair
 */
function tryAgain({ game, players, headers, steps }, position, chair) {
  const lines = steps.slice(0, position).map(({ seat, action }) => `${seat ?? "*"} ${action}`);
  const seats = players.map((_, seat) => (seat === chair ? "me" : "bot:master"));
  return openTable({ game, seats, opening: [headers, ...lines].join("\n") });
}
