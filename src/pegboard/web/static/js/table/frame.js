/** The frame around a game: it joins the link, the pace and the game's module. See contract.js. */

import { api, Refusal } from "../lib/api.js";
import { notice } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { hurry } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { Badges } from "./badges.js";
import { Bar } from "./bar.js";
import { coach } from "./coach.js";
import { SharedDevice } from "./device.js";
import { Link } from "./link.js";
import { nameOf, sideNameOf } from "./names.js";
import { Pace } from "./pace.js";

/** @import { Coming, GameModule, Moments, Snapshot, Table, TableEvent } from "./contract.js" */

/**
 * Takes up a table, once the server has said how it stands.
 * @param {string} id
 * @param {GameModule} module
 * @param {((table: Table) => void)[]} plugins
 */
export function openFrame(id, module, plugins) {
  const root = find("#game");
  /** @type {{[K in keyof Moments]: Moments[K][]}} */
  const listeners = { message: [], snapshot: [], event: [], draw: [], move: [], end: [] };
  const pace = new Pace(id, { play, draw, rest });
  const link = new Link(id, {
    resume,
    snapshot: arrive,
    message: hear,
    state: (up) => bar.connected(up),
  });
  const bar = new Bar();
  let place = pace.place();
  /** @type {Table} */
  let table;
  /** @type {SharedDevice} */
  let device;
  let lastMove = "";
  let moving = false;
  let seatRefused = false;

  /** @param {Snapshot} first */
  function setUp(first) {
    table = {
      readOnly: false,
      latest: first,
      drawn: first,
      game: null,
      name: (seat) => nameOf(table.latest.table.seats, seat),
      sideName: (side) => sideNameOf(table.latest.table.seats, side),
      badge: (seat) => badges.make(seat),
      move,
      pause,
      cover: () => device.cover(),
      notice,
      history,
      ask,
      coach: (text, options) => coach(text, options?.wait ? pause : null),
      addToMenu: (label, choose) => bar.addToMenu(label, choose),
      addToBar: (button) => bar.add(button),
      on: (moment, listener) => void listeners[moment].push(listener),
      ended: (end) => tell(listeners.end, end),
      present: (seats) => badges.callRoll(seats),
      send: (message) => link.send(message),
      reconnect: () => link.connect(),
    };
    const badges = new Badges(table);
    device = new SharedDevice(table, pace, module.secretHands ?? false);
    bar.follow(table);
    for (const plugin of plugins) plugin(table);
    // Capturing, so that a tap lands on where things are going and not on where they are.
    root.addEventListener("pointerdown", hurry, { capture: true });
    root.addEventListener("keydown", hurry, { capture: true });
    ignoreSecondTaps(root, () => moving);
  }

  function resume() {
    const known = table?.latest ?? place?.drawn;
    const choosing = known && known.table.mine.length > 1 && !seatRefused;
    return { after: known?.seq, seat: choosing ? (known.seat ?? undefined) : undefined };
  }

  /**
   * @param {Snapshot} snapshot
   * @param {TableEvent[]} events
   */
  function arrive(snapshot, events) {
    // The place may be another seat's, on a shared device or after a bot has stood in.
    const resumed = !table && [place?.drawn.seat, null].includes(snapshot.seat) ? place : null;
    const before = table?.latest ?? (resumed && { ...resumed.drawn, decision: resumed.decision });
    if (!table) setUp(snapshot);
    table.latest = snapshot;
    place = null;
    seatRefused = false;
    if (resumed) pace.resume(resumed);
    tell(listeners.snapshot, snapshot);

    const madeElsewhere =
      before?.seat === snapshot.seat && !link.moving ? snapshot.decision - before.decision : 0;
    if (madeElsewhere > 0) pace.skipTo(madeElsewhere > 1 ? snapshot.seq : before.seq);
    delete root.dataset.settled;
    pace.add(snapshot, before ? events.filter(({ seq }) => seq > before.seq) : []);
  }

  /** @param {any} message */
  function hear(message) {
    const code = message.error?.code;
    if (code === "not_found") location.reload();
    else if (code === "forbidden" || code === "no_token") seatRefused = true;
    else if (code) notice(message.error.message);
    tell(listeners.message, message);
  }

  /** @param {Snapshot} snapshot What to draw first, if the game is not on the page yet. */
  function mounted(snapshot) {
    if (table.game) return table.game;
    root.hidden = false;
    table.game = module.mount(root, table);
    if (snapshot.view) table.game.draw({ ...snapshot, legal: [] });
    return table.game;
  }

  /**
   * @param {TableEvent} event
   * @param {Coming} coming
   */
  async function play(event, coming) {
    if (event.kind === "game_started") mounted(table.drawn);
    await table.game?.play(event, coming);
    for (const listener of listeners.event) await listener(event, coming);
  }

  /** @param {Snapshot} snapshot */
  function draw(snapshot) {
    table.drawn = snapshot;
    if (snapshot.status !== "waiting" && snapshot.view) mounted(snapshot).draw(snapshot);
    tell(listeners.draw, snapshot);
  }

  function rest() {
    if (moving || pace.busy || device.passOn()) return;
    root.dataset.settled = String(table.drawn.seq);
    if (document.activeElement === document.body && table.game)
      (table.game.focus ?? (() => root.focus())).call(table.game);
  }

  /** @param {string} action */
  async function move(action) {
    const { legal, decision } = table.latest;
    if (moving || (action === lastMove && !legal.includes(action))) return takeBack();
    moving = true;
    delete root.dataset.settled;
    let stored = false;
    try {
      for (const allows of listeners.move) if (!(await allows(action))) return false;
      await link.move(decision, action);
      lastMove = action;
      stored = true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notice(error.message);
      sound("refuse");
    } finally {
      moving = false;
      if (!stored) takeBack();
      // Later, so that a move chained to this one goes first.
      setTimeout(rest);
    }
    return stored;
  }

  function takeBack() {
    if (!moving && !pace.busy) draw(table.drawn);
    return false;
  }

  /** @param {HTMLElement} button */
  function pause(button) {
    return pace.wait((moveOn) => {
      button.addEventListener("click", moveOn, { once: true });
      button.focus({ preventScroll: true });
    });
  }

  async function history() {
    const upTo = pace.seq;
    /** @type {{events: TableEvent[]}} */
    const { events } = await ask("events?after=0");
    const past = events.filter(({ seq }) => seq <= upTo);
    return past.slice(Math.max(past.map(({ kind }) => kind).lastIndexOf("game_started"), 0));
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  function ask(path, body) {
    const url = new URL(`/api/tables/${id}/${path}`, location.href);
    const { seat, table: facts } = table.latest;
    if (facts.mine.length > 1 && !url.searchParams.has("seat"))
      url.searchParams.set("seat", String(seat));
    return api(url.href, body);
  }

  link.connect();
}

/**
 * @template T
 * @param {((news: T) => void)[]} listeners
 * @param {T} news
 */
function tell(listeners, news) {
  for (const listener of listeners) listener(news);
}

/**
 * After a move, something else may lie under the finger. The second tap of two must not take it.
 * @param {HTMLElement} root
 * @param {() => boolean} isMoving
 */
function ignoreSecondTaps(root, isMoving) {
  let moved = false;
  root.addEventListener(
    "click",
    (event) => {
      if (moved && event.detail === 2) event.stopPropagation();
      moved = false;
    },
    { capture: true },
  );
  root.addEventListener("click", () => {
    moved = isMoving();
  });
}
