/** A game's table that takes no moves, for a page that reviews positions. */

import { loadGame } from "../game.js";
import { notice } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { nameOf, sideNameOf } from "../lib/seat-names.js";

/** @import { Frame, Seat, Snapshot } from "./contract.js" */

/**
 * The page must load the game's style sheet, and give `root` the classes `game on-felt` and a size.
 * @param {HTMLElement} root
 * @param {object} details
 * @param {string} details.game
 * @param {Record<string, any>} details.options
 * @param {(Seat | {name: string, side: number})[]} details.players
 * @param {number[]} [details.mine] The seats that the reader played.
 */
export async function openReadOnlyTable(root, { game, options, players, mine = [] }) {
  const module = await (await loadGame(game)).table();
  /** @type {Seat[]} */
  const seats = players.map((player) => ({ kind: "person", level: null, ...player }));
  const nobody = { mine, may_return_to: [], host: 0, rematch: { accepted: [], table: null } };
  const untimed = { clock: null, waiting_since: null, hand_over_after: 0 };

  /** @type {Frame} */
  const frame = {
    readOnly: true,
    againstComputer: false,
    markShown: () => {},
    latest: {
      seq: 0,
      status: "playing",
      seat: null,
      decision: 0,
      legal: [],
      to_act: [],
      view: null,
      previous: null,
      practice: false,
      may_take_back: false,
      last_move: null,
      match: { game: 1, wins: [], winners: [], best_of: 1, points: [] },
      table: {
        id: "",
        game,
        options,
        seats,
        public: false,
        rated: false,
        hints: false,
        deals: null,
        sealed: false,
        against_computer: false,
        is_rematch: false,
        slow: false,
        tournament: null,
        reserved_for_me: null,
        ...nobody,
        ...untimed,
      },
      now: 0,
      deadlines: [],
      ending: null,
      promises: null,
      seeding: { game: 1, hash: null, wanted: false, randomness: {}, set: false },
    },
    name: (seat) => nameOf(seats, seat),
    sideName: (side) => sideNameOf(seats, side, mine),
    badge: () => h("span"),
    move: async () => false,
    pause: async () => {},
    cover: async () => {},
    notice,
    history: async () => [],
    addToMenu: () => h("button"),
  };
  const table = module.mount(root, frame);

  return {
    /**
     * Draws a position as one seat sees it, but with every card face up.
     * @param {{views: any[], seat: number, toAct?: number[], action?: string}} position
     */
    show({ views, seat, toAct = [], action }) {
      /** @type {Snapshot} */
      const snapshot = { ...frame.latest, seat, to_act: toAct, view: views[seat] };
      frame.latest = snapshot;
      table.draw(snapshot, { views, action });
    },
    describe: () => table.describe(),
  };
}
