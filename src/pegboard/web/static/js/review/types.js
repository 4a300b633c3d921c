/**
 * What `POST /api/reviews` answers, and what a game adds to the review page. Types only.
 *
 * @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Mark
 *
 * @typedef {object} Decision
 * @property {number} step
 * @property {number} seat
 * @property {string} action
 * @property {string} best
 * @property {number} loss
 * @property {Mark} mark
 * @property {string | null} reason
 * @property {number} win
 * @property {number} best_win
 *
 * @typedef {object} Step One line of the record.
 * @property {number | null} seat Null for chance.
 * @property {string} action
 * @property {number[]} outlook Each side's, afterwards.
 * @property {number[] | null} luck
 *
 * @typedef {object} Review
 * @property {string} game
 * @property {number} games How many the record holds.
 * @property {Record<string, any>} options
 * @property {string[]} players
 * @property {number[]} seat_sides
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {boolean} over
 * @property {"points" | "winning chance"} unit
 * @property {boolean} exact
 * @property {{luck: number, lost: number, decisions: number}[]} sides
 * @property {number[]} outlook
 * @property {Step[]} steps
 * @property {Decision[]} decisions
 * @property {string} headers
 *
 * @typedef {object} Names
 * @property {(seat: number) => string} seat
 * @property {(side: number) => string} side
 *
 * @typedef {object} GameWords A game's `js/<game>/review.js`.
 * @property {(action: string) => string} choice An action in brief: "5♥ K♦".
 * @property {(action: string, name: string) => string} deed An action as a sentence.
 * @property {(action: string) => boolean} startsRound Whether the round before it ends here.
 * @property {(view: any, names: Names) => string[]} tally What a round that has ended came to.
 */

export {};
