/** The tournament that a page shows, kept up to date. */

import { api } from "../lib/api.js";
import { find, pageData } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadWithRetry } from "../lib/loading.js";
import { subscribe } from "../lib/socket.js";

/** @import { Pairing, Player, Tournament } from "./types.js" */

/** A large tournament may change many times a second. */
const FETCH_GAP_MS = 500;

export class Feed {
  path = `/api/tournaments/${pageData().id}`;
  /** @type {((tournament: Tournament) => void)[]} */
  #listeners = [];
  /** @type {Tournament | undefined} */
  #latest;
  /** @type {Map<number, string>} */
  #names = new Map();
  #clockOffset = 0;
  #isFetching = false;
  #isBehind = false;

  /** @param {(feed: Feed) => void} setUp Called once the tournament is known, to add listeners. */
  constructor(setUp) {
    const problem = find("#problem");
    void loadWithRetry(async () => {
      this.#receive(await api(this.path));
      setUp(this);
      subscribe("tournament", {
        params: () => ({ id: this.latest.id }),
        onMessage: ({ revision }) => {
          problem.textContent = "";
          if (revision === null) location.reload();
          else if (revision !== this.latest.revision) void this.refresh();
        },
        onOffline: () => {
          problem.textContent = t("No connection. Trying again…");
        },
      });
    });
  }

  get latest() {
    return /** @type {Tournament} */ (this.#latest);
  }

  /** Whether anyone may still enter by themselves. */
  get takesEntries() {
    const { status, format } = this.latest;
    return status === "waiting" || (format === "duplicate" && status === "playing");
  }

  /** The server's time, which deadlines refer to. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** @param {(tournament: Tournament) => void} listener Also called at once. */
  onChange(listener) {
    this.#listeners.push(listener);
    listener(this.latest);
  }

  /** @param {number | null} id */
  name = (id) => this.#names.get(id ?? 0) ?? `#${id}`;

  /**
   * @param {number | null} id
   * @returns {Player | undefined}
   */
  player(id) {
    return this.latest.players.find((player) => player.id === id);
  }

  /**
   * @param {number | null | undefined} id
   * @returns {Pairing | undefined}
   */
  game(id) {
    return this.latest.games.find((game) => game.id === id);
  }

  /**
   * Calls one of the routes that answer with the tournament.
   * @param {string} path
   * @param {object} [body]
   * @param {string} [method]
   */
  async send(path, body = {}, method = "POST") {
    this.#receive(await api(`${this.path}/${path}`, body, { method }));
  }

  async refresh() {
    this.#isBehind = true;
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.#isBehind) {
      this.#isBehind = false;
      await loadWithRetry(async () => this.#receive(await api(this.path)));
      await new Promise((resolve) => setTimeout(resolve, FETCH_GAP_MS));
    }
    this.#isFetching = false;
  }

  /** @param {Tournament} tournament */
  #receive(tournament) {
    if (this.#latest && tournament.revision < this.#latest.revision) return;
    this.#latest = tournament;
    this.#clockOffset = tournament.now - Date.now() / 1000;
    for (const { id, name } of [...tournament.roster, ...tournament.players])
      this.#names.set(id, name);
    for (const listener of this.#listeners) listener(tournament);
  }
}
