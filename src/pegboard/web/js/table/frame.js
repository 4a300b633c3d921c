/**
 * The frame around a game: it joins the connection, the playback and the game's table. See
 * contract.js.
 */

import { ApiError, api } from "../lib/api.js";
import { notice } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { finishAnimations } from "../lib/motion.js";
import { nameOf, sideNameOf } from "../lib/seat-names.js";
import { reconnect } from "../lib/socket.js";
import { prepareSound } from "../lib/sound.js";
import { Badges } from "./badges.js";
import { Bar } from "./bar.js";
import { subscribeToTable } from "./connection.js";
import { MoveSender } from "./move-sender.js";
import { Playback } from "./playback.js";
import { SharedDevice } from "./shared-device.js";
import { showTip } from "./tip.js";

/** @import { Game, Lesson } from "../game.js" */
/** @import { Upcoming, Listeners, Snapshot, Table, TableEvent, TableModule } from "./contract.js" */

/**
 * @param {string} id
 * @param {{gameModule: Game, tableModule: TableModule, lesson: Lesson | null}} modules
 * @param {((table: Table) => void)[]} plugins
 */
export function openFrame(id, { gameModule, tableModule, lesson }, plugins) {
  const root = find("#game");
  /** @type {{[K in keyof Listeners]: Listeners[K][]}} */
  const listeners = { snapshot: [], event: [], shown: [], draw: [], idle: [], move: [], end: [] };
  const bar = new Bar(gameModule);
  const playback = new Playback(id, { play, draw, idle });
  const moves = new MoveSender(listeners.move);
  const saved = playback.saved();
  /** @type {Table} Both are created when the first snapshot arrives. */
  let table;
  /** @type {SharedDevice} */
  let device;
  /** @type {TableEvent | null} The event being played, until the `shown` listeners have had it. */
  let unshown = null;

  // In the capture phase, so that animations have ended before the game handles the tap.
  root.addEventListener("pointerdown", finishAnimations, { capture: true });
  root.addEventListener("keydown", finishAnimations, { capture: true });
  subscribeToTable(id, { resume, onSnapshot, onError, setOnline: (up) => bar.setOnline(up) });

  /** @param {Snapshot} first */
  function setUp(first) {
    table = {
      readOnly: false,
      latest: first,
      drawn: first,
      game: null,
      gameModule,
      tableModule,
      lesson,
      get againstComputer() {
        const { against_computer, mine } = table.latest.table;
        return against_computer && mine.length === 1 && !lesson;
      },
      markShown,
      name: (seat) => nameOf(table.latest.table.seats, seat),
      sideName: (side) => sideNameOf(table.latest.table.seats, side, table.latest.table.mine),
      badge: (seat) => badges.create(seat),
      setConnectedSeats: (seats) => badges.setConnected(seats),
      move,
      moveAnswered: () => moves.answered,
      pause,
      cover: () => device.cover(),
      notice,
      history,
      request,
      showTip: (text, options) => showTip(text, options?.wait ? pause : null),
      addToMenu: (label, onChoose) => bar.addToMenu(label, onChoose),
      addToBar: (button) => bar.add(button),
      on: (name, listener) => void listeners[name].push(listener),
      emitEnd: (end) => emit(listeners.end, end),
      reconnect,
      seenUpTo: () => playback.saved()?.seen ?? 0,
      skipTo: (seq) => playback.skipTo(seq),
    };
    const badges = new Badges(table);
    device = new SharedDevice(table, playback, tableModule.secretHands ?? false);
    bar.showMatchStatus(table);
    for (const plugin of plugins) plugin(table);
    lesson?.teach(table);
  }

  function resume() {
    const known = table?.latest ?? saved?.drawn;
    const shared = known && known.table.mine.length > 1;
    return { after: known?.seq, seat: shared ? (known.seat ?? undefined) : undefined };
  }

  /**
   * @param {Snapshot} snapshot
   * @param {TableEvent[]} events
   */
  function onSnapshot(snapshot, events) {
    // The saved position applies only to the seat that saved it, or to that player as a watcher,
    // who is then shown how the seat was lost.
    const resumed = !table && [saved?.drawn.seat, null].includes(snapshot.seat) ? saved : null;
    const before = table?.latest ?? (resumed && { ...resumed.drawn, decision: resumed.decision });
    if (!table) setUp(snapshot);
    table.latest = snapshot;
    delete root.dataset.settled;
    if (resumed) playback.resume(resumed);
    for (const listener of listeners.snapshot) listener(snapshot, events);

    // What the page has yet to play may be the very moves that were undone.
    if (events.some(({ kind }) => kind === "taken_back")) playback.skipTo(snapshot.seq);
    if (before && !moves.busy) playback.skipTo(lastSeenElsewhere(before, snapshot, events));
    playback.add(snapshot, before ? events.filter(({ seq }) => seq > before.seq) : []);
  }

  /** @param {ApiError} error */
  function onError(error) {
    if (error.code === "not_found") location.reload();
    else notice(error.message);
  }

  function mount() {
    root.hidden = false;
    table.game = tableModule.mount(root, table);
    return table.game;
  }

  /**
   * @param {TableEvent} event
   * @param {Upcoming} upcoming
   */
  async function play(event, upcoming) {
    if (event.kind === "game_started" && !table.game) mount().draw({ ...table.drawn, legal: [] });
    unshown = event;
    await table.game?.play(event, upcoming);
    markShown();
    for (const listener of listeners.event) await listener(event, upcoming);
  }

  function markShown() {
    if (unshown) emit(listeners.shown, unshown);
    unshown = null;
  }

  /** @param {Snapshot} snapshot */
  function draw(snapshot) {
    table.drawn = snapshot;
    if (snapshot.status !== "waiting") (table.game ?? mount()).draw(snapshot);
    emit(listeners.draw, snapshot);
  }

  function idle() {
    if (moves.busy || playback.busy || device.switchSeat()) return;
    root.dataset.settled = String(table.drawn.seq);
    // After the table has been painted.
    requestAnimationFrame(() => setTimeout(prepareSound));
    if (document.activeElement === document.body) table.game?.focus?.();
    for (const listener of listeners.idle) listener();
  }

  /** @param {string} action */
  async function move(action) {
    delete root.dataset.settled;
    const stored = await moves.send(action, table.latest);
    if (!stored && !moves.busy && !playback.busy) draw(table.drawn);
    // Deferred, so that a move chained to this one is sent first.
    setTimeout(idle);
    return stored;
  }

  /** @param {HTMLElement} button */
  function pause(button) {
    return playback.wait((done) => {
      button.addEventListener("click", done, { once: true });
      button.focus({ preventScroll: true });
    });
  }

  /** @returns {Promise<TableEvent[]>} */
  async function history(upTo = playback.seq) {
    try {
      /** @type {{events: TableEvent[]}} */
      const { events } = await request("events?after=0");
      const past = withoutTakenBack(events.filter(({ seq }) => seq <= upTo));
      return past.slice(Math.max(past.map(({ kind }) => kind).lastIndexOf("game_started"), 0));
    } catch (error) {
      if (!(error instanceof ApiError && error.retryable)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1500));
      return history(upTo);
    }
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  function request(path, body) {
    const url = new URL(`/api/tables/${id}/${path}`, location.href);
    const { seat, table: info } = table.latest;
    const shared = info.mine.length > 1;
    if (shared && !url.searchParams.has("seat")) url.searchParams.set("seat", String(seat));
    return api(url.href, body);
  }
}

/**
 * Finds the events to fast-forward, because the player has moved on another device or has left.
 * @param {Snapshot} before
 * @param {Snapshot} now
 * @param {TableEvent[]} events
 * @returns {number} The `seq` of the last one.
 */
function lastSeenElsewhere(before, now, events) {
  if (before.seat === null) return 0;
  // A game that ended early, before this player's first move, has nothing worth pausing for.
  if (now.ending && now.decision === 0) return now.seq;
  const resigned = events.some(({ kind, seat }) => kind === "resigned" && seat === now.seat);
  if (now.seat === null || now.ending?.seat === now.seat || resigned) return before.seq;
  const madeElsewhere = before.seat === now.seat ? now.decision - before.decision : 0;
  return madeElsewhere > 1 ? now.seq : madeElsewhere === 1 ? before.seq : 0;
}

/** @param {TableEvent[]} events */
function withoutTakenBack(events) {
  /** @type {TableEvent[]} */
  let kept = [];
  for (const event of events) {
    if (event.kind === "taken_back") kept = kept.filter(({ seq }) => seq <= event.to);
    else kept.push(event);
  }
  return kept;
}

/**
 * @template T
 * @param {((value: T) => void)[]} listeners
 * @param {T} value
 */
function emit(listeners, value) {
  for (const listener of listeners) listener(value);
}
