/** The panel after each game: who won, the game's own summary, the match, and a rematch. */

import { asyncHandler, openDialog, whenClosed } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { figuresTable } from "../../lib/figures-table.js";
import { list, t, tn } from "../../lib/i18n.js";
import { isLesson } from "../../lib/lessons.js";
import { isFastForwarding } from "../../lib/motion.js";
import { namesOnSides } from "../../lib/seat-names.js";
import { sound } from "../../lib/sound.js";
import { openTable } from "../../lib/tables.js";
import { endingText } from "../outcome-texts.js";
import { rematchOffer } from "../rematch.js";
import { linkToComparison } from "./duplicate.js";
import { backToTournament } from "./tournament.js";

/** @import { Snapshot, Table } from "../contract.js" */

/** @param {Table} table */
export function endPanel(table) {
  const rematch = rematchOffer(table);
  const reopen = h(
    "button",
    { id: "result", class: "button primary small", hidden: true },
    h("span", {}, t("Result")),
  );
  reopen.onclick = asyncHandler(showLast);
  table.addToBar(reopen);

  async function showLast() {
    const { view, match, seat, ending, table: info } = table.drawn;
    const home = h("a", { class: "button", href: "/" }, t("Home"));
    const played = info.seats.every(({ kind }) => kind !== "open");
    const nextSteps = isLesson(info.id)
      ? [home, firstRealGame(info.game)]
      : [rematch.note, home, rematch.button];
    const own = played && seat !== null ? nextSteps : [home];
    const usual = info.deals ? [home, linkToComparison(info.deals)] : own;
    const actions = info.tournament ? [backToTournament(info.tournament, "primary")] : usual;
    if (played) await openPanel(table, table.drawn, match.game, view, actions);
    else {
      const hasReason = ending && (ending.reason === "declined" || info.tournament);
      const why = hasReason && h("p", {}, endingText(table, ending));
      openDialog(t("This table was closed before a game began."), why, { actions, kind: "end" });
    }
  }

  table.on("event", async (event, { snapshot, events }) => {
    if (event.kind !== "game_over" || isFastForwarding()) return;
    const side = snapshot.table.seats[snapshot.seat ?? -1]?.side;
    sound(
      side === undefined || event.winners.includes(side) || snapshot.table.mine.length > 1
        ? "win"
        : "lose",
    );
    const isLast = snapshot.status === "over" && snapshot.match.game === event.game;
    const view = snapshot.match.game === event.game ? snapshot.view : snapshot.previous;
    if (isLast || !view || events.some(({ kind }) => kind === "game_over")) return;

    table.game?.draw({ ...snapshot, view, legal: [], to_act: [] });
    const next = h("button", { id: "next-game", class: "button primary" }, t("Next game"));
    const dialog = await openPanel(table, snapshot, event.game, view, [next]);
    void whenClosed(dialog).then(() => next.click());
    await table.pause(next);
    dialog.close();
  });

  table.on("draw", ({ status }) => {
    if (status !== "over" || !reopen.hidden || isFastForwarding()) return;
    reopen.hidden = false;
    reopen.focus();
    void showLast();
  });
}

/**
 * @param {Table} table
 * @param {Snapshot} snapshot
 * @param {number} game
 * @param {any} view
 * @param {Node[]} actions
 */
async function openPanel(table, snapshot, game, view, actions) {
  const events = await table.history();
  const { status, match, ending, table: info } = snapshot;
  const final = status === "over" && match.game === game;
  const winners = final ? match.winners : view.winners;
  const resigner = events.find(({ kind }) => kind === "resigned")?.seat;
  /** @type {Snapshot["ending"]} */
  const gameResigned = resigner === undefined ? null : { reason: "resigned", seat: resigner };
  const earlyEnding = (final && ending) || gameResigned;
  const record = {
    class: "button quiet",
    href: `/api/tables/${info.id}/record`,
    download: `${info.game}-${info.id}.txt`,
  };
  const links = h("div", { class: "links" }, h("a", record, t("Download the record")));
  const details = h("div", { class: "stack details" });
  const lead = h("div", { class: "stack lead" });
  const content = [
    lead,
    earlyEnding && h("p", {}, endingText(table, earlyEnding)),
    earlyEnding && winners.length === 0 && h("p", {}, t("There is no result.")),
    scoreTable(table, snapshot, view),
    table.game?.summary?.(view, events),
    details,
    links,
  ];
  table.emitEnd({ game, view, events, lead, details, links, actions });
  // The players who remain when a game ends early have not tied, whatever their scores.
  const named = earlyEnding && winners.length > 1 ? [] : winners;
  const title = headline(snapshot, named, final && match.best_of > 1);
  return openDialog(title, content, { actions, kind: "end" });
}

/**
 * @param {Snapshot} snapshot
 * @param {number[]} winners
 * @param {boolean} ofMatch
 */
function headline({ table: { seats, mine } }, winners, ofMatch) {
  const names = namesOnSides(seats, winners, mine);
  const who = { names: list(names) };
  if (names.length === 0 || seats.length === 1) return t("The game is over");
  if (winners.length > 1) return t("{names} share the win", who);
  if (mine.length === 1 && seats[mine[0]]?.side === winners[0]) {
    return ofMatch ? t("You win the match!") : t("You win!");
  }
  return ofMatch
    ? tn("{names} wins the match", "{names} win the match", names.length, who)
    : tn("{names} wins", "{names} win", names.length, who);
}

/**
 * @param {Table} table
 * @param {Snapshot} snapshot
 * @param {{scores: number[], winners: number[]}} view
 */
function scoreTable(table, { match }, { scores, winners }) {
  /** @type {[string, number[]][]} */
  const columns = [[t("Final score"), scores]];
  if (match.best_of > 1) columns.push([t("Games won"), match.wins]);
  if (match.best_of > 1 && String(match.points) !== String(match.wins))
    columns.push([t("Game points"), match.points]);
  const headings = [t("Player"), ...columns.map(([heading]) => heading)];
  const rows = scores.map((_, side) => [
    table.sideName(side),
    ...columns.map(([, values]) => values[side]),
  ]);
  const element = figuresTable(headings, rows, {
    kind: "tally",
    rowClass: (side) => (winners.includes(side) ? "won" : null),
  });
  element.tHead?.classList.toggle("visually-hidden", columns.length === 1);
  return element;
}

/**
 * After a lesson, a rematch would only repeat its shortened game.
 * @param {string} game
 */
function firstRealGame(game) {
  const onclick = asyncHandler(() => openTable({ game, seats: ["me", "bot:beginner"] }));
  return h("button", { id: "real-game", class: "button primary", onclick }, t("Play a real game"));
}
