/**
 * What /api/deals returns, and what a game adds to the comparison. Types only.
 *
 * @typedef {object} PlayedGame
 * @property {string} id
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} guest
 * @property {boolean} deleted
 * @property {boolean} played_out
 * @property {boolean} practice
 * @property {boolean} won
 * @property {number} points
 * @property {number} spread
 * @property {number[]} scores
 * @property {number | null} place
 * @property {number | null} play_place
 * @property {{loss: number, decisions: number, sound: number} | null} figures
 *
 * @typedef {object} Deals
 * @property {string} id
 * @property {string} url
 * @property {"day" | "tournament" | "shared"} kind
 * @property {string} game
 * @property {(string | null)[]} bots
 * @property {string} seed_hash
 * @property {number | null} closes_at
 * @property {boolean} closed
 * @property {string} today
 * @property {{id: string, table: string | null, ranked: boolean, finished: boolean} | null} mine
 * @property {PlayedGame[]} games
 * @property {{players: number, wins: number} | null} field
 * @property {string | null} day
 * @property {number | null} streak
 * @property {{id: string, name: string, round: number} | null} tournament
 * @property {{name: string, other_side: boolean, source: Source | null} | null} shared
 *
 * @typedef {{table: string, game: number}} Source
 *
 * @typedef {object} Step
 * @property {number | null} seat Null for chance.
 * @property {string} action
 * @property {import("../review/types.js").Grade | null} grade
 *
 * @typedef {object} PlayedRound One deal or round of one game.
 * @property {Step[]} steps
 * @property {any} before The player's view.
 * @property {any} after
 * @property {number[]} points What each side scored.
 *
 * @typedef {object} ComparedRound
 * @property {number} number
 * @property {(PlayedRound | null)[]} games Null for a game that had ended.
 * @property {[number, number] | null} parted In each game, the first step that differs.
 * @property {{action: string, players: number}[]} field How everyone made its first choice.
 *
 * @typedef {{seat: number, first_parted: number | null, rounds: ComparedRound[]}} Comparison
 *
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {[label: string, content: Child | Child[]]} Row
 *
 * @typedef {object} GameComparison
 * @property {(number: number) => string} title A round's name.
 * @property {(round: PlayedRound, seat: number) => Child[]} luck What every player was given.
 * @property {(round: PlayedRound, seat: number) => Row[]} rows
 *   What one player did and scored. The labels are the same for every game with these deals.
 * @property {string} fieldTitle The heading over everyone's first choice.
 */

export {};
