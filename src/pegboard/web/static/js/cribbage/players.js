/** What to call the people at the table. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @import { Frame } from "../table/contract.js" */
/** @import { Tally } from "./types.js" */

const LONGEST_NAME = 16;

/**
 * Writes a name that may be cut short. A number at its end stays, since it tells bots apart.
 * @param {HTMLElement} element
 * @param {string} name
 */
export function writeName(element, name) {
  if (element.textContent === name) return;
  const number = / \d+$/.exec(name)?.[0] ?? "";
  fill(element, h("span", {}, name.slice(0, name.length - number.length)), number);
}

export class Players {
  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
  }

  /**
   * Whether a seat can be called "you". On a shared device, nobody can.
   * @param {number | null} seat
   */
  isMe(seat) {
    const { mine } = this.frame.latest.table;
    return mine.length === 1 && mine[0] === seat;
  }

  /**
   * A name that is short enough to stand in a sentence on a phone.
   * @param {number} seat
   */
  name(seat) {
    const letters = [...this.frame.name(seat)];
    if (letters.length <= LONGEST_NAME) return letters.join("");
    return `${letters
      .slice(0, LONGEST_NAME - 2)
      .join("")
      .trimEnd()}…`;
  }

  /** @param {number} seat */
  label(seat) {
    return this.isMe(seat) ? t("You") : this.name(seat);
  }

  /**
   * @param {number} side
   * @param {number[]} sides The side of each seat.
   */
  side(side, sides) {
    const mine = sides.find((_, seat) => this.isMe(seat));
    if (sides.indexOf(side) === sides.lastIndexOf(side)) return this.label(side);
    if (mine === undefined) return this.frame.sideName(side);
    return mine === side ? t("Our side") : t("Their side");
  }

  /** @param {number} seat */
  crib(seat) {
    return this.isMe(seat) ? t("Your crib") : t("{name}’s crib", { name: this.name(seat) });
  }

  /** @param {number} seat */
  hand(seat) {
    return this.isMe(seat) ? t("Your hand") : t("{name}’s hand", { name: this.name(seat) });
  }

  /** @param {Tally} tally */
  title({ seat, source }) {
    return source === "crib" ? this.crib(seat) : this.hand(seat);
  }
}
