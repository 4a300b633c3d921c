/** The panel that invites a player to the deals, or says how they did. */

import { face } from "../computer/faces.js";
import { leaveFor, postOnce } from "../lib/creating.js";
import { asyncHandler } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { list, t, tn } from "../lib/i18n.js";
import { BOT_NAMES } from "../lib/seat-names.js";
import { writeStored } from "../lib/storage.js";
import { myName } from "../lib/tables.js";
import { openOtherSide, openShareLink, openSummary } from "./sharing.js";
import { isTie, scoreText } from "./texts.js";

/** @import { Deals, PlayedGame } from "./types.js" */

/** @param {Deals} deals */
export function myPart(deals) {
  const { mine, games, tournament, closed } = deals;
  const own = games.find(({ id }) => id === mine?.id);
  if (own) return result(deals, own);
  if (deals.kind !== "tournament") return invitation(deals);
  if (closed) return [];
  const href = `/tournaments/${tournament?.id}`;
  return [
    h("p", {}, t("You can compare games once you have finished your own.")),
    h("a", { class: "button primary", href }, t("Back to the tournament")),
  ];
}

/** @param {Deals} deals */
function invitation(deals) {
  const { id, bots, mine, day, today, shared } = deals;
  const levels = bots.flatMap((level) => level ?? []);
  const names = list([...new Set(levels)].map((level) => BOT_NAMES[level]));
  const field = h("input", {
    name: "name",
    maxlength: 40,
    autocomplete: "nickname",
    value: myName(),
  });
  const asksName = shared && !shared.source && !mine;
  const isPast = day !== null && day !== today;
  const rule = isPast
    ? t("This day has passed, so your game will not be ranked.")
    : day && t("A game that you leave unfinished is a loss.");
  const form = h(
    "form",
    { class: "stack" },
    asksName && h("label", { class: "field" }, h("span", {}, t("Your name")), field),
    h("p", { class: "error", role: "alert" }),
    h("button", { id: "play", class: "button primary" }, mine ? t("Back to my table") : t("Play")),
  );
  onSubmit(form, async () => {
    const seated = await postOnce(`/api/deals/${id}/play`, { name: field.value });
    if (asksName && field.value.trim()) writeStored("name", field.value.trim());
    await leaveFor(`/t/${seated.id}`);
  });
  return [
    h(
      "div",
      { class: "speaker" },
      face(levels[0]),
      h("p", { class: "lead" }, invitationText(deals)),
    ),
    h("p", {}, t("You play {names}, once, and with no hints.", { names }), " ", !mine && rule),
    streakLine(deals),
    form,
  ];
}

/** @param {Deals} deals */
function invitationText({ shared }) {
  if (!shared) return t("Everyone here gets the same luck. What can you make of it?");
  if (shared.source)
    return t("Change seats, and see whether you can do better than the computer did.");
  return shared.name && !shared.other_side
    ? t("{name} has played this game. Take their seat, and then compare.", shared)
    : t("Someone has played this game. Take their seat, and then compare.");
}

/**
 * @param {Deals} deals
 * @param {PlayedGame} own
 */
function result(deals, own) {
  const { games, mine, kind, shared, tournament } = deals;
  const master = games.find(({ bot }) => bot === "master");
  const source = shared?.source;
  /** @type {(id: string, label: string, work: () => unknown, kind?: string) => HTMLElement} */
  const button = (id, label, work, kind = "") =>
    h("button", { id, class: `button ${kind}`, onclick: asyncHandler(work) }, label);
  const table = mine?.table ?? source?.table;
  const review = `/t/${table}/review?game=${mine?.table ? 1 : source?.game}`;
  return [
    h("h2", {}, ownResult(own)),
    master && h("div", { class: "speaker" }, face("master"), h("p", {}, mastersResult(master))),
    fieldLine(deals, own),
    streakLine(deals),
    h(
      "div",
      { class: "row" },
      kind === "day" &&
        own.played_out &&
        button("share", t("Share my result"), () => openSummary(deals, own, master), "primary"),
      shared &&
        button(
          "share",
          t("Send the link"),
          () => openShareLink(t("Send the link"), deals.url),
          "primary",
        ),
      source &&
        !shared.other_side &&
        button("other-side", t("Play the other side"), () => openOtherSide(source)),
      tournament &&
        h(
          "a",
          { class: "button primary", href: `/tournaments/${tournament.id}` },
          t("Back to the tournament"),
        ),
      table && h("a", { class: "button", href: review }, t("Review this game")),
    ),
  ];
}

/** @param {PlayedGame} game */
function ownResult(game) {
  const score = scoreText(game);
  if (!game.played_out) return t("You left at {score}, which is a loss", { score });
  if (isTie(game)) return t("You tied, {score}", { score });
  return game.won ? t("You won, {score}", { score }) : t("You lost, {score}", { score });
}

/** @param {PlayedGame} game */
function mastersResult(game) {
  const params = { name: BOT_NAMES.master, score: scoreText(game) };
  if (isTie(game)) return t("In your seat, {name} tied, {score}.", params);
  return game.won
    ? t("In your seat, {name} won, {score}.", params)
    : t("In your seat, {name} lost, {score}.", params);
}

/**
 * @param {Deals} deals
 * @param {PlayedGame} own
 */
function fieldLine({ field }, { place, play_place }) {
  if (!field || field.players < (place ? 2 : 1)) return null;
  const { players, wins } = field;
  return h(
    "p",
    { id: "field" },
    t("Players: {players}. Winners: {wins}.", { players, wins }),
    " ",
    place !== null && t("Your place by the score: {place}.", { place }),
    " ",
    play_place !== null && t("By the play: {place}.", { place: play_place }),
  );
}

/** @param {Deals} deals */
function streakLine({ streak }) {
  return !!streak && h("p", { id: "streak" }, tn("{n} day in a row", "{n} days in a row", streak));
}
