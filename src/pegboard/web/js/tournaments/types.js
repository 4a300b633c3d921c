/**
 * What /api/tournaments and /api/clubs return. web/api/tournaments/schemas.py describes the fields.
 *
 * @typedef {{id: number, name: string, claimed: boolean}} Member
 *
 * @typedef {object} Entry
 * @property {number} fixed_board
 * @property {number} first_round
 * @property {number | null} last_round
 * @property {number[]} hands
 * @property {number | null} next_game
 *
 * @typedef {Member & Entry} Player
 *
 * @typedef {object} Result
 * @property {"played" | "resigned" | "forfeit"} kind
 * @property {number | null} winner
 * @property {number} spread
 * @property {number[]} points
 * @property {string | null} table
 *
 * @typedef {object} Pairing
 * @property {number} id
 * @property {"qualifying" | "knockout"} stage
 * @property {number} round
 * @property {number} board
 * @property {number[]} players
 * @property {number[] | null} scores
 * @property {Result} [result]
 * @property {(Result | null)[]} [reports]
 * @property {boolean} [sits_out]
 * @property {{id: string, status: string, seated: number[], deadline: number}} [table]
 *
 * @typedef {object} Placing
 * @property {number} place
 * @property {number} player
 * @property {string} name
 * @property {number} points
 * @property {number} wins
 * @property {number} spread
 * @property {number} games
 * @property {number} skunks
 * @property {number} skunked
 *
 * @typedef {object} BracketMatch
 * @property {(number | null)[]} players
 * @property {number[]} wins
 * @property {number | null} winner
 * @property {number | null} first
 *
 * @typedef {object} DuplicateRound
 * @property {string} id
 * @property {number} round
 * @property {string} seed_hash
 * @property {"playing" | "finished" | null} mine
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {"round-robin" | "knockout" | "duplicate"} format
 * @property {"waiting" | "playing" | "over"} status
 * @property {boolean} closed
 * @property {boolean} online
 * @property {number} rounds
 * @property {number} best_of
 * @property {number} wait
 * @property {number | null} days
 * @property {string} opponent
 * @property {"anyone" | "accounts" | "roster"} admit
 * @property {number | null} closes_at
 * @property {DuplicateRound[]} [deals]
 * @property {{place: number, player: number, name: string, games: number, loss: number}[]} [play_ranking]
 * @property {boolean} allows_ties
 * @property {number[]} notable_scores
 * @property {Player[]} players
 * @property {Pairing[]} games
 * @property {Placing[]} standings
 * @property {number[]} seeds
 * @property {BracketMatch[][]} bracket
 * @property {number[]} winners
 * @property {{id: string, name: string}} club
 * @property {Member[]} roster
 * @property {number[]} last_players
 * @property {{director: boolean, player: number | null}} me
 * @property {number} revision
 * @property {number} now
 *
 * @typedef {object} SeasonFigures
 * @property {number} season_points
 * @property {number} nights
 * @property {number} grand_slams
 * @property {Record<string, number>} hands
 *
 * @typedef {object} Club
 * @property {string} id
 * @property {string} name
 * @property {number} least_points
 * @property {number | null} best_nights
 * @property {number} season
 * @property {number} seasons
 * @property {Record<string, (Placing & SeasonFigures)[]>} tables
 * @property {{id: string, name: string, game: string, status: string, created_at: number}[]} nights
 * @property {Record<string, any> | null} last_settings
 * @property {Member[]} roster
 * @property {{director: boolean, player: number | null}} me
 * @property {boolean} has_code
 * @property {{id: string, name: string, device: string, since: number, is_me: boolean}[]} directors
 */

export {};
