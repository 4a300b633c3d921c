/** The dialog that checks a table's finished games, and says what that does and does not prove. */

import { ApiError, request } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { checkGame } from "./check.js";
import { observedPlay, observedSeeding } from "./observations.js";
import { headersNamed, readRecords } from "./records.js";

/** @import { Snapshot } from "../table/contract.js" */
/** @import { Verdict } from "./check.js" */
/** @import { ObservedSeeding } from "./observations.js" */
/** @import { GameRecord } from "./records.js" */
/** @import { GameFairness } from "./types.js" */

/** Games are listed in this order, so that a failure is never hidden below good results. */
const HEADINGS = {
  differs: t("The check failed"),
  unprotected: t("Not protected"),
  uncheckable: t("Cannot be checked"),
  verified: t("Verified"),
};

/**
 * @param {GameFairness} fairness
 * @param {Snapshot} latest
 * @param {number} games How many have finished.
 */
export async function openCheckDialog(fairness, latest, games) {
  const { id, game } = latest.table;
  const records = await fetchRecords(id);
  const checks = Array.from({ length: games }, (_, index) => {
    const [record, number] = [records[index], index + 1];
    const [seeding, play] = [observedSeeding(id, number), observedPlay(id, number)];
    // Only a match's first game can be preset, and a later snapshot no longer says whether it was.
    const isPreset =
      number === 1 && (seeding?.set ?? (latest.match.game > 1 || latest.seeding.set));
    const verdict = checkGame(record, fairness, { game, seeding, play, isPreset });
    return { number, record, seeding, verdict };
  });
  const order = Object.keys(HEADINGS);
  checks.sort((a, b) => order.indexOf(a.verdict.status) - order.indexOf(b.verdict.status));
  const sections = checks.map(({ number, record, seeding, verdict }) => {
    const { status } = verdict;
    // With no note of its own randomness, this browser cannot tell whether a game was protected.
    const isUnknown =
      status === "unprotected" &&
      !seeding?.randomness.length &&
      headersNamed(record, "randomness").length > 0;
    const title = isUnknown ? t("Partly checked") : HEADINGS[status];
    const heading = t("Game {number}: {verdict}", { number, verdict: title });
    return h(
      "section",
      { class: `stack seed-check ${status}` },
      h(
        "h3",
        { class: status === "differs" ? "row error" : "row" },
        status === "verified" && icon("check"),
        games > 1 ? heading : title,
      ),
      explanation(verdict, seeding, latest).map((reason) => h("p", {}, reason)),
      status !== "differs" && h("p", {}, coverageText(record, verdict)),
      record && status !== "uncheckable" && seedDetails(record, seeding, verdict),
    );
  });
  const limits = h(
    "section",
    { class: "stack muted" },
    h("h3", {}, t("What this does not prove")),
    h(
      "p",
      {},
      t(
        "This page did not check that the moves were legal or the scores right. The command “pegboard verify” checks the moves in a downloaded record.",
      ),
    ),
    h(
      "p",
      {},
      t(
        "Whoever runs this site can still see the cards and dice in advance. The check is that nobody chose them, not that nobody looked.",
      ),
    ),
    h(
      "p",
      {},
      t(
        "This page comes from the same site. For a second opinion, download the record and check it with a program that you trust.",
      ),
    ),
  );
  openDialog(fairness.checkLabel, h("div", { class: "stack" }, sections, limits), {
    kind: "seed-checks",
  });
}

/**
 * If the site refuses to give a finished game's record, the result is empty and the check fails.
 * @param {string} table
 */
async function fetchRecords(table) {
  try {
    return readRecords(await (await request(`/api/tables/${table}/record`)).text());
  } catch (error) {
    if (error instanceof ApiError && error.code === "illegal") return [];
    throw error;
  }
}

/**
 * How much of the record could be compared with what this browser saw.
 * @param {GameRecord} record
 * @param {Verdict} verdict
 */
function coverageText({ lines }, { unseen }) {
  if (lines.length === 0) return t("Not checked: whether any move is missing from the record.");
  if (unseen === 0) return t("Every card, die and move in the record is as this browser saw it.");
  return tn(
    "Not checked: whether {n} of the record’s {all} lines was really played so, or any is missing. This browser has no note of it.",
    "Not checked: whether {n} of the record’s {all} lines were really played so, or any is missing. This browser has no note of them.",
    unseen,
    { all: lines.length },
  );
}

/**
 * @param {Verdict} verdict
 * @param {ObservedSeeding | null} seeding
 * @param {Snapshot} latest
 */
function explanation({ status, reason }, seeding, { table }) {
  if (status === "differs") {
    return [reason, t("Download the record, and show it to whoever runs this site.")];
  }
  if (status === "uncheckable") return [reason];
  const matchesSeeds = t(
    "This browser worked out every card or die again from the seeds, and all match.",
  );
  if (status === "verified") {
    return [
      matchesSeeds,
      t(
        "The site fixed its seed before this browser added randomness of its own, so it could not have chosen what came.",
      ),
    ];
  }
  if (table.deals) {
    return [
      matchesSeeds,
      t("But everyone was to get the same, so this browser could add no randomness of its own."),
    ];
  }
  if (seeding?.randomness.length) {
    return [
      matchesSeeds,
      t(
        "But this browser’s own randomness was not used, so the game was not protected: the site could have chosen what came.",
      ),
    ];
  }
  return [
    matchesSeeds,
    t(
      "But this browser has no note of adding randomness of its own, so it cannot show that the site did not choose what came. If you began the game on another device, check there.",
    ),
    t(
      "Such notes are never saved on the site, since they are the check on it. They are deleted when you sign out, and by Safari after a week without a visit.",
    ),
  ];
}

/**
 * @param {GameRecord} record
 * @param {ObservedSeeding | null} seeding
 * @param {Verdict} verdict
 */
function seedDetails(record, seeding, { checked }) {
  /** @param {string} name */
  const headerValues = (name) => headersNamed(record, name).map(({ value }) => value);
  /** @type {[string, string[]][]} */
  const rows = [
    [t("Hash seen by this browser"), seeding ? [seeding.hash] : []],
    [t("Randomness from this browser"), seeding?.randomness ?? []],
    [t("Hash in the record"), headerValues("seed-hash")],
    [t("Seed in the record"), headerValues("seed")],
    [t("Lines of the record checked"), checked ? [String(checked)] : []],
  ];
  const terms = rows
    .filter(([, values]) => values.length > 0)
    .flatMap(([name, values]) => [
      h("dt", { class: "muted" }, name),
      ...values.map((value) => h("dd", {}, h("code", {}, value))),
    ]);
  return h("details", {}, h("summary", {}, t("Show the seeds")), h("dl", {}, terms));
}
