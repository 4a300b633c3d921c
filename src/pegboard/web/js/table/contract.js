/**
 * The contract between the table's frame and a game's table. Types only.
 *
 * The frame owns the connection, the top bar, the waiting room and the end panel. A game owns the
 * rest of the viewport. Its script is a {@link TableModule}, which ../game.js finds, and its styles
 * are `games/NAME/css/table.css`.
 *
 * The server never waits for the page. Each message is a snapshot with the events that led to it.
 * The frame awaits `play` for each event in turn, and then calls `draw` with the snapshot.
 *
 * After a reload, the frame draws the last snapshot that it had drawn and replays the later events.
 * Those already seen are fast-forwarded, so the page stops at the same `pause` as before. A game
 * needs no code for this.
 */

/**
 * @typedef {object} TableModule
 * @property {(root: HTMLElement, frame: Frame) => GameTable} mount
 *   Builds the table inside `root`, a size container named `table` that never scrolls. It is
 *   360×596 on a small phone, or 596×360 in landscape. The frame covers it only with dialogs, and
 *   with notices along its top edge.
 * @property {import("../computer/reactions.js").Occasions} [occasions]
 *   What the computer's characters react to, and what is worth a moment.
 * @property {boolean} [secretHands] On a shared device, hide the table whenever the seat changes.
 */

/**
 * @typedef {object} GameTable
 * @property {(snapshot: Snapshot, overlay?: Overlay) => void} draw
 *   Shows a position, whatever was shown before: the seat may have changed, or a move may have been
 *   refused. It is called often, so elements should keep their identity, focus and selection.
 * @property {(event: TableEvent, upcoming: Upcoming) => void | Promise<void>} play
 *   Animates and announces one event. It also gets the table's own events, and must ignore unknown
 *   kinds. On `game_started` it clears the table.
 * @property {() => string} describe The position in sentences, for "read me the position".
 * @property {(choices: HintChoice[], plan: string | null) => Node | void} [hint]
 *   Shows what each choice is worth, best first. A returned node is shown in a dialog. Only a
 *   game that the server can analyse needs it.
 * @property {(view: any, events: TableEvent[]) => Node} [summary]
 *   The game's part of the end panel, from a finished game's last view and all its events. The
 *   frame names the winner, and adds the final score, the match's score and the rematch.
 * @property {() => (() => void) | null} [forcedMove]
 *   If the player is being asked for a move that leaves no choice, the function that makes it.
 * @property {(events: TableEvent[]) => string[]} [recap]
 *   A short line for each thing that happened, for a player who has been away.
 * @property {() => void} [focus] Focuses the control for the next move, when nothing has the focus.
 * @property {[keys: string, meaning: string][]} [keys] Listed under "?". The frame has P, H and M.
 */

/**
 * What the frame provides to a game's table.
 * @typedef {object} Frame
 * @property {boolean} readOnly True on a review page, where only `draw` and `describe` are called.
 * @property {boolean} againstComputer Whether the reader plays only the computer, and not in a lesson.
 * @property {() => void} markShown
 *   For use in `play`, before a `pause` that comes after the event has been shown in full.
 * @property {Snapshot} latest The newest snapshot, which may be ahead of what is drawn.
 * @property {(seat: number) => string} name
 * @property {(side: number) => string} sideName
 *   One name, or both partners' names. For labels and not for sentences, since it may be "You".
 * @property {(seat: number) => HTMLElement} badge
 *   A small inline element to put beside a name. The frame keeps it up to date with thinking, away
 *   or the time left; otherwise it is empty.
 * @property {(action: string) => Promise<boolean>} move
 *   Sends a move. The game may show it at once, and its event still reaches `play`. Resolves to
 *   true once it is stored and `latest` includes it, so that moves can be chained. On false, the
 *   frame has shown the reason and redrawn the position. A double tap acts once.
 * @property {(button: HTMLElement) => Promise<void>} pause
 *   For use in `play`: focuses the game's own button and waits until it is pressed.
 * @property {() => Promise<void>} cover
 *   For use in `play`, before a new hand is shown. On a shared device it hides the table until this
 *   seat's player has the device; elsewhere it does nothing.
 * @property {(text: string) => void} notice Shows and announces a short message.
 * @property {(upTo?: number) => Promise<TableEvent[]>} history
 *   This game's events, by default up to the one being played, without any that were taken back.
 * @property {(label: string, onChoose: (event: Event) => void) => HTMLElement} addToMenu
 */

/**
 * What the frame also provides to plug-ins (see plugins/index.js) and lessons.
 * @typedef {object} PluginApi
 * @property {import("../game.js").Game} gameModule The game's optional parts are found here.
 * @property {TableModule} tableModule
 * @property {import("../game.js").Lesson | null} lesson Null unless this table is a lesson.
 * @property {Snapshot} drawn The snapshot that was last drawn.
 * @property {GameTable | null} game Null in the waiting room.
 * @property {<K extends keyof Listeners>(name: K, listener: Listeners[K]) => void} on
 * @property {(button: HTMLElement) => void} addToBar There is room for about two 44 px buttons.
 * @property {(text: string | Node | null, options?: {wait?: boolean}) => Promise<void>} showTip
 *   Shows a tip in a strip above the game, which shrinks to make room; null hides the strip. With
 *   `wait` it has a button, and resolves when that is pressed.
 * @property {() => Promise<unknown>} moveAnswered
 *   Resolves once a move that is on its way has been stored or refused.
 * @property {(path: string, body?: object) => Promise<any>} request
 *   Calls `/api/tables/ID/<path>` for this seat: a POST if there is a body.
 * @property {(seats: number[]) => void} setConnectedSeats Other people's seats are shown as away.
 * @property {() => number} seenUpTo The `seq` of the last event that this browser has played.
 * @property {(seq: number) => void} skipTo Fast-forwards the events up to this one.
 * @property {() => void} reconnect For when this browser's seats have changed.
 * @property {(end: EndPanel) => void} emitEnd Calls the `end` listeners.
 *
 * @typedef {Frame & PluginApi} Table
 */

/**
 * @typedef {object} Listeners
 * @property {(snapshot: Snapshot, events: TableEvent[]) => void} snapshot
 *   As soon as it arrives, before its events are played.
 * @property {(event: TableEvent, upcoming: Upcoming) => void | Promise<void>} event
 *   After the game has played it. The page waits for the listener.
 * @property {(event: TableEvent) => unknown} shown As soon as the player has seen all of it.
 * @property {() => void} idle When nothing is left to play or to send.
 * @property {(snapshot: Snapshot) => void} draw After the game has drawn it.
 * @property {(action: string) => boolean | Promise<boolean>} move Before sending. False cancels it.
 * @property {(end: EndPanel) => void} end While the end panel is being built.
 *
 * @typedef {object} EndPanel
 * @property {number} game Its number in the match, from 1.
 * @property {any} view
 * @property {TableEvent[]} events
 * @property {HTMLElement} lead Room above the score.
 * @property {HTMLElement} details Room for a paragraph, under the game's summary.
 * @property {HTMLElement} links Room for a `.button.quiet`, beside the record's download.
 * @property {Node[]} actions The buttons that stay visible, however long the summary is.
 */

/**
 * @typedef {{seq: number, kind: string} & Record<string, any>} TableEvent
 *
 * @typedef {object} Upcoming
 * @property {TableEvent[]} events The events after this one that lead to `snapshot`.
 * @property {Snapshot} snapshot What will be drawn after them.
 *
 * @typedef {object} Overlay What a review page adds to a position; see read-only.js.
 * @property {any[]} views Every seat's view of it, so that all cards can lie face up.
 * @property {string} [action] A move to highlight.
 *
 * @typedef {object} HintChoice
 * @property {string} action
 * @property {number} win The chance of winning.
 * @property {number} points
 * @property {Record<string, any>} figures The game's own numbers for this choice.
 * @property {boolean} exact
 * @property {boolean} decided Whether this choice all but decides the game.
 * @property {number} bonus What the table's stakes add to `win`.
 *
 * @typedef {object} Seat
 * @property {"open" | "person" | "bot"} kind
 * @property {string | null} name
 * @property {string | null} level
 * @property {number} side
 * @property {boolean} [guest] The name is that of someone else's account.
 * @property {boolean} [deleted]
 * @property {string | null} [reserved_for] The name of the player who has been challenged to it.
 *
 * @typedef {object} TableInfo
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {boolean} public
 * @property {boolean} rated
 * @property {boolean} hints
 * @property {boolean} against_computer
 * @property {boolean} is_rematch
 * @property {number | null} clock
 * @property {boolean} slow
 * @property {string | null} tournament Its id.
 * @property {string | null} deals In duplicate play, their id.
 * @property {boolean} sealed Whether their seed is still secret.
 * @property {number | null} reserved_for_me
 * @property {number} host
 * @property {Seat[]} seats
 * @property {number[]} mine The seats that this browser holds.
 * @property {number[]} may_return_to The seats that joining would give back to it.
 * @property {{accepted: number[], table: string | null}} rematch
 * @property {number | null} waiting_since
 * @property {number} hand_over_after Seconds after `waiting_since` until a bot may take over.
 *
 * @typedef {object} ExitOutcome What resigning, leaving or running out of time would do now.
 * @property {"leave" | "close" | "no_result" | "bot" | "next_game" | "end"} effect
 * @property {number[]} winners
 * @property {number[]} wins
 * @property {boolean} rated
 *
 * @typedef {object} Snapshot
 * @property {number} seq
 * @property {"waiting" | "playing" | "over"} status
 * @property {number | null} seat Null for a watcher.
 * @property {number} decision How many moves this seat has made.
 * @property {string[]} legal
 * @property {number[]} to_act
 * @property {any} view The game's own; it always has `scores` and `winners`.
 * @property {boolean} practice Whether a move of this game has been taken back.
 * @property {boolean} may_take_back
 * @property {{seq: number, at: number} | null} last_move
 * @property {any} previous The last view of the match's previous game.
 * @property {{game: number, wins: number[], winners: number[], best_of: number, points: number[]}} match
 * @property {TableInfo} table
 * @property {number} now The server's time, in seconds.
 * @property {(number | null)[]} deadlines
 * @property {{reason: "resigned" | "timeout" | "host" | "declined" | "absent" | "director", seat: number | null} | null} ending
 * @property {Record<"resign" | "resign_game" | "timeout", ExitOutcome | null> | null} promises
 * @property {{game: number, hash: string | null, wanted: boolean, randomness: Record<string, string>, set: boolean}} seeding
 */

export {};
