/** Sends the player's moves, one at a time. */

import { ApiError } from "../lib/api.js";
import { notice } from "../lib/dialog.js";
import { sound } from "../lib/sound.js";
import { sendMove } from "./connection.js";

/** @import { Listeners, Snapshot } from "./contract.js" */

export class MoveSender {
  /** Whether a move is waiting for the server's acknowledgement. */
  busy = false;
  /** @type {Promise<unknown>} Settles once the latest move has been stored or refused. */
  answered = Promise.resolve();
  #last = "";
  #validators;

  /** @param {Listeners["move"][]} validators Each may delay a move, or cancel it. */
  constructor(validators) {
    this.#validators = validators;
  }

  /**
   * @param {string} action
   * @param {Snapshot} position
   * @returns {Promise<boolean>} Whether it was stored.
   */
  async send(action, { legal, decision }) {
    if (this.busy || (action === this.#last && !legal.includes(action))) return false;
    this.busy = true;
    const stored = this.#deliver(action, decision);
    this.answered = stored;
    return stored;
  }

  /**
   * @param {string} action
   * @param {number} decision
   */
  async #deliver(action, decision) {
    try {
      for (const allows of this.#validators) if (!(await allows(action))) return false;
      await sendMove(decision, action);
      this.#last = action;
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      notice(error.message);
      sound("refuse");
      return false;
    } finally {
      this.busy = false;
    }
  }
}
