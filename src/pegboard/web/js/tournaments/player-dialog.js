/** What a director can do about one player, and adding a latecomer. */

import { asyncHandler, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fieldForm, onSubmit } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { openCard } from "./card-dialog.js";
import { roundName } from "./texts.js";

/** @import { Feed } from "./feed.js" */
/** @import { Player } from "./types.js" */

/**
 * @param {Feed} feed
 * @param {number} id
 */
export function openPlayer(feed, id) {
  const player = feed.player(id);
  if (!player) return;
  const { status, online, format, players } = feed.latest;
  /** @type {(path: string, body: object) => Promise<void>} */
  const send = async (path, body) => {
    await feed.send(path, body);
    dialog.close();
  };
  const change = (/** @type {object} */ body) => send(`players/${id}`, body);
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const button = (label, work) =>
    h("button", { class: "button", onclick: asyncHandler(work) }, label);

  const name = h("input", { name: "name", value: player.name, required: true, maxlength: 40 });
  const seed = h("input", {
    name: "seed",
    type: "number",
    min: 1,
    value: players.indexOf(player) + 1,
  });
  const buttons = [
    !online &&
      format !== "knockout" &&
      status !== "over" &&
      button(player.fixed_board ? t("Let them move again") : t("Give them a fixed seat"), () =>
        change({ fixed_seat: !player.fixed_board }),
      ),
    !online &&
      status !== "waiting" &&
      button(t("Enter their card"), () => {
        dialog.close();
        openCard(feed, id);
      }),
    player.claimed &&
      button(t("Someone else has this name"), () => send(`players/${id}/release`, {})),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(player.name, [
    status === "playing" && leavingForm(feed, player, send),
    h("div", { class: "row fill-row" }, buttons),
    status !== "waiting" &&
      h("div", { class: "row fill-row" }, handButtons(feed, player, button, change)),
    fieldForm(t("Name"), name, t("Save"), change),
    format === "knockout" &&
      status === "waiting" &&
      fieldForm(t("Seed"), seed, t("Save"), () => change({ seed: Number(seed.value) })),
  ]);
}

/**
 * @param {Feed} feed
 * @param {Player} player
 * @param {(label: string, work: () => unknown) => HTMLElement} button
 * @param {(body: object) => Promise<void>} change
 */
function handButtons({ latest }, { hands }, button, change) {
  const adding = latest.notable_scores.map((points) =>
    button(t("Note a {points}", { points }), () => change({ hands: [...hands, points] })),
  );
  const removing = hands.map((points, index) =>
    button(t("Remove their {points}", { points }), () =>
      change({ hands: hands.filter((_, other) => other !== index) }),
    ),
  );
  return [...adding, ...removing];
}

/**
 * @param {Feed} feed
 * @param {Player} player
 * @param {(path: string, body: object) => Promise<void>} send
 */
function leavingForm(feed, { id, last_round, next_game }, send) {
  const isBack = last_round !== null;
  const game = feed.game(next_game);
  const isPlaying = game?.table?.status === "playing";
  const usual = game?.stage === "qualifying" && !isBack ? game.round + Number(isPlaying) : null;
  const round = roundSelect(feed, usual);
  const submit = () =>
    send(isBack ? "players" : `players/${id}/leave`, {
      players: [id],
      round: Number(round?.value) || null,
    });
  const label = isBack ? t("They are back") : t("They are leaving");
  return fieldForm(isBack ? t("Plays from") : t("Is out from"), round, label, submit);
}

/** @param {Feed} feed */
export function openLatecomer(feed) {
  const absent = feed.latest.roster.filter(({ id }) => !feed.player(id));
  const name = h("input", { required: true, maxlength: 40, list: "absent", autofocus: true });
  const round = roundSelect(feed, null);
  const form = h(
    "form",
    { class: "stack" },
    h("label", { class: "field" }, h("span", {}, t("Name")), name),
    h(
      "datalist",
      { id: "absent" },
      absent.map((member) => h("option", { value: member.name })),
    ),
    round && h("label", { class: "field" }, h("span", {}, t("Plays from")), round),
    feed.latest.format !== "duplicate" &&
      h(
        "p",
        { class: "muted" },
        t("The later rounds are drawn again. Games already played stand."),
      ),
    h("p", { class: "error", role: "alert" }),
    h("button", { class: "button primary" }, t("Add them")),
  );
  onSubmit(form, async () => {
    await feed.send("players", { names: [name.value], round: Number(round?.value) || null });
    dialog.close();
  });
  const dialog = openDialog(t("Add a latecomer"), form);
}

/**
 * Null once there are no qualifying rounds left to change.
 * @param {Feed} feed
 * @param {number | null} usual By default, the first round that has no result.
 */
function roundSelect({ latest }, usual) {
  const played = latest.games.filter((game) => game.stage === "qualifying" && game.result);
  const chosen = usual ?? Math.max(0, ...played.map(({ round }) => round)) + 1;
  if (chosen > latest.rounds || latest.format === "duplicate") return null;
  const options = Array.from({ length: latest.rounds }, (_, index) => {
    const round = index + 1;
    const name = roundName(latest, { stage: "qualifying", round });
    return h("option", { value: round, selected: round === chosen }, name);
  });
  return h("select", {}, options);
}
