/** A player's own part of the page: saying who they are, their next game, and their card. */

import { announce } from "../lib/announce.js";
import { api } from "../lib/api.js";
import { leaveFor } from "../lib/creating.js";
import { asyncHandler, confirm, openDialog } from "../lib/dialog.js";
import { find, h, redraw } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { sound } from "../lib/sound.js";
import { myName } from "../lib/tables.js";
import { followHome } from "../notices/home-feed.js";
import { pushOffer } from "../notices/push-settings.js";
import { nextDuplicateGame } from "./duplicate.js";
import { openGame } from "./game-dialog.js";
import { countdown } from "./online-tables.js";
import { boardName, byeText, cardText, isDisputed, resultText, roundName } from "./texts.js";

/** @import { Feed } from "./feed.js" */
/** @import { Member, Pairing, Player } from "./types.js" */

/** @param {Feed} feed */
export function showMyPart(feed) {
  const section = find("#me");
  /** @type {string | undefined} */
  let tableBefore;
  find("#i-play").onclick = () => askWhoIAm(feed);

  feed.onChange(({ me, status, games, standings, deals }) => {
    const player = feed.player(me.player);
    // A director seldom plays from this device, so they get only a button among their tools.
    find("#i-play").hidden = Boolean(player) || status === "over";
    section.hidden = !player && (me.director || status === "over");
    const mine = games.filter(({ players }) => players.includes(me.player ?? 0));
    const game = feed.game(player?.next_game);
    const opponent = feed.player(game?.players.find((each) => each !== me.player) ?? null);
    const placing = standings.find((row) => row.player === me.player);
    redraw(section, [me, status, player, mine, opponent, placing, deals], () => {
      if (!player) return invitation(feed);
      const card = placing?.games ? ` · ${cardText(placing)}` : "";
      return [
        h("h2", {}, player.name, card),
        nextStep(feed, player, game),
        myButtons(feed, player),
      ];
    });
    if (game?.table && game.table.id !== tableBefore && game.table.status === "waiting") {
      announce(t("Your next game is ready"));
      sound("turn");
    }
    tableBefore = game?.table?.id;
  });
}

/** @param {Feed} feed */
function invitation(feed) {
  const { status, online } = feed.latest;
  const text =
    status === "waiting" || online
      ? t("Are you playing? Say who you are, and this page shows your games.")
      : t("Are you playing? Say who you are, to see your table and report your results.");
  const button = { id: "say-who", class: "button primary", onclick: () => askWhoIAm(feed) };
  return [h("p", {}, text), h("button", button, t("I am playing"))];
}

/** @param {Feed} feed */
function askWhoIAm(feed) {
  const { roster, players, me, admit } = feed.latest;
  /** @param {object} body */
  async function join(body) {
    await api(`${feed.path}/join`, body);
    dialog.close();
    void followHome();
    await feed.refresh();
  }
  /** @type {Member[]} */
  const members = feed.takesEntries ? roster : players;
  const choices = members
    .filter(({ id, claimed }) => (me.player ? id === me.player : !claimed))
    .sort((one, other) => one.name.localeCompare(other.name))
    .map(({ id, name }) =>
      h("button", { class: "button", onclick: asyncHandler(() => join({ player: id })) }, name),
    );
  const field = h("input", { name: "name", required: true, maxlength: 40, value: myName() });
  const form = h(
    "form",
    { class: "stack" },
    h(
      "label",
      { class: "field" },
      h("span", {}, choices.length ? t("Not on the list? Your name") : t("Your name")),
      field,
    ),
    h("p", { class: "error", role: "alert" }),
    h("button", { class: "button primary" }, t("Join")),
  );
  onSubmit(form, join);
  const mayBeNew = feed.takesEntries && !me.player && admit !== "roster";
  const dialog = openDialog(t("Who are you?"), [
    admit === "accounts" &&
      h(
        "p",
        {},
        t("This tournament is for players with an account. Sign in, or make one."),
        " ",
        h("a", { href: `/account?next=${location.pathname}` }, t("Sign in")),
      ),
    choices.length > 0 && h("div", { class: "name-choices" }, choices),
    mayBeNew ? form : h("p", { class: "muted" }, t("If your name is not here, ask the director.")),
  ]);
}

/**
 * @param {Feed} feed
 * @param {Player} player
 * @param {Pairing | undefined} game
 */
function nextStep(feed, player, game) {
  const { status, online, bracket, format } = feed.latest;
  if (status === "waiting")
    return h("p", {}, t("You are in. Wait here for the director to start."));
  if (status === "over") return null;
  if (format === "duplicate" && player.last_round === null) return nextDuplicateGame(feed);
  if (!game || format === "duplicate") return h("p", {}, t("You have no game to play just now."));
  const name = feed.name(game.players.find((each) => each !== player.id) ?? null);
  const where = [roundName(feed.latest, game), !online && boardName(game.board)].filter(Boolean);
  const first = game.stage === "knockout" && bracket[game.round - 1][game.board - 1].first;
  const next = h(
    "p",
    { class: "next-game" },
    h("small", {}, where.join(" · ")),
    t("You play {name}", { name }),
    first && h("small", {}, t("{name} goes first", { name: feed.name(first) })),
  );
  if (!online) {
    const button = {
      id: "report",
      class: "button primary",
      onclick: () => openGame(feed, game.id),
    };
    return [next, h("button", button, t("Report the result"))];
  }
  if (!game.table) return [next, h("p", {}, t("Your table opens as soon as they are free."))];
  const isSeated = game.table.seated.includes(game.players.indexOf(player.id));
  const onclick = asyncHandler(async () => {
    const { id } = await api(`${feed.path}/play`, { seeding: true });
    await leaveFor(`/t/${id}`);
  });
  const label = isSeated ? t("Back to my table") : t("Sit down");
  const warning = t("If you do not sit down in time, you forfeit.");
  return [
    next,
    h("button", { id: "play", class: "button primary", onclick }, label),
    !isSeated && h("p", {}, warning, " ", countdown(feed, game.table.deadline)),
  ];
}

/**
 * @param {Feed} feed
 * @param {Player} player
 */
function myButtons(feed, { id, name }) {
  const { status, online, format } = feed.latest;
  const isPaired = format !== "duplicate";
  const notMe = asyncHandler(async () => {
    const detail = h("p", {}, t("The name stays in the tournament, for its owner to choose."));
    if (await confirm(t("Are you not {name}?", { name }), detail, { yes: t("I am not") }))
      await feed.send(`players/${id}/release`);
  });
  const card = { id: "my-card", class: "button small", onclick: () => openMyCard(feed, id) };
  return h(
    "div",
    { class: "row" },
    isPaired && status !== "waiting" && h("button", card, t("My card")),
    isPaired && online && status !== "over" && pushOffer("small"),
    (!online || status === "waiting") &&
      h("button", { class: "button quiet", onclick: notMe }, t("That is not me")),
  );
}

/**
 * @param {Feed} feed
 * @param {number} me
 */
function openMyCard(feed, me) {
  const { games, online, closed } = feed.latest;
  const rows = games
    .filter(({ players }) => players.includes(me))
    .map((game) => {
      const { id, players, result } = game;
      const other = players.find((each) => each !== me);
      const said = result
        ? resultText(feed, players, result)
        : isDisputed(game) && t("The reports disagree");
      const title = `${roundName(feed.latest, game)} · ${other ? feed.name(other) : byeText(game)}`;
      const onclick = () => {
        dialog.close();
        openGame(feed, id);
      };
      const mayChange = said && !online && !closed && game.reports;
      return h(
        "li",
        {},
        h("p", {}, h("b", {}, title), said && h("small", {}, said)),
        mayChange && h("button", { class: "button small", onclick }, t("Change")),
      );
    });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(t("My card"), h("ol", { class: "plain-list lines" }, rows));
}
