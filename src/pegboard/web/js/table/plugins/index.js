/**
 * Everything on a table's page besides the game. A plug-in is a function that takes the `Table` of
 * ../contract.js. It is called once, before the first snapshot is drawn. The menu and the bar show
 * what plug-ins add in the order of this list.
 */

import { signedOutNotice } from "../../accounts/session.js";
import { seatTransfer } from "../../accounts/transfer.js";
import { chat } from "../../lobby/chat.js";
import { ratingChanges } from "../../lobby/people.js";
import { unratedNotice } from "../../lobby/unrated.js";
import { announcements, tabTitle } from "./announcements.js";
import { carryOn } from "./carry-on.js";
import { challenge } from "./challenge.js";
import { clock } from "./clock.js";
import { coach } from "./coach.js";
import { companion } from "./companion.js";
import { computerRecord } from "./computer-record.js";
import { tryMyCards } from "./duplicate.js";
import { endPanel } from "./end-panel.js";
import { reportEndSeen } from "./end-seen.js";
import { fairnessCheck } from "./fairness-check.js";
import { forcedMoves } from "./forced-moves.js";
import { help } from "./help.js";
import { missingPlayers } from "./missing-players.js";
import { moments } from "./moments.js";
import { sendRandomness } from "./randomness.js";
import { recap } from "./recap.js";
import { rejoinButton, seatRecovery } from "./rejoin.js";
import { resigning } from "./resign.js";
import { slowGame } from "./slow-game.js";
import { takeBack } from "./take-back.js";
import { lifetimeTally } from "./tally.js";
import { tournament } from "./tournament.js";
import { waitingRoom } from "./waiting-room.js";

/** @type {((table: import("../contract.js").Table) => void)[]} */
export const PLUGINS = [
  sendRandomness,
  waitingRoom,
  challenge,
  tournament,
  recap,
  slowGame,
  announcements,
  tabTitle,
  clock,
  takeBack,
  help,
  companion,
  forcedMoves,
  carryOn,
  endPanel,
  moments,
  computerRecord,
  lifetimeTally,
  reportEndSeen,
  coach,
  tryMyCards,
  fairnessCheck,
  missingPlayers,
  rejoinButton,
  seatRecovery,
  chat,
  ratingChanges,
  unratedNotice,
  signedOutNotice,
  seatTransfer,
  resigning,
];
