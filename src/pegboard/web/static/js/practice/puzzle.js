/** A puzzle's page, for either game: ask, take one answer, and only then fetch the ranking. */

import { api, randomHex } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { fill, find, h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { language, t, tn } from "../lib/words.js";
import { isFault } from "../review/figures.js";
import { judgement } from "../review/remarks.js";
import { answerOn, dayName, noteAnswer } from "./diary.js";
import { loading } from "./loading.js";

/**
 * @typedef {{grade: any, rank: number, choices: any[]}} Solution
 *
 * @typedef {object} Kind
 * @property {string} game
 * @property {import("../review/types.js").GameWords} words
 * @property {string} daily The heading of the day's puzzle.
 * @property {string} endless The heading of any other.
 * @property {(question: any, answer: (action: string) => Promise<void>) => void} ask
 * @property {(question: any, solution: Solution) => HTMLElement} reveal
 *   Fills `#analysis`, and gives the body of its ranking.
 */

const freshName = () => randomHex(6);

/** @param {Kind} kind */
export function openPuzzles({ game, words, daily, endless, ask, reveal }) {
  const session = { asked: 0, best: 0 };

  /** @param {string} name */
  async function open(name) {
    const path = `/api/practice/${game}/${encodeURIComponent(name)}`;
    const question = await api(path);
    /** @type {string} */
    const day = question.puzzle;
    const isDaily = day.includes("-");

    /** @param {string} action */
    async function answer(action) {
      /** @type {Solution} */
      const solution = await api(path, { action });
      const { grade, rank, choices } = solution;
      const row = reveal(question, solution).children[rank - 1];
      row.classList.add("mine");
      row.firstElementChild?.append(h("span", { class: "tag strong" }, t("Yours")));
      const place = t("Your choice ranks {rank} of {choices}.", { rank, choices: choices.length });
      find("#ask").textContent = grade.mark === "best" ? t("You found the best choice.") : place;
      const remarks = judgement({ unit: "winning chance" }, words, grade);
      const deed = t("You chose {choice}.", { choice: words.choice(grade.action) });
      fill(
        find("#remark"),
        grade.reason && h("p", {}, deed),
        remarks,
        h("p", { class: "muted" }, progress(action, grade.mark)),
      );
      show(true);
      sound(isFault(grade.mark) ? "refuse" : "score");
    }

    /** @type {(action: string, mark: string) => string} */
    function progress(action, mark) {
      if (!isDaily) {
        session.asked += 1;
        session.best += Number(mark === "best");
        return t("Best choices so far: {best} of {asked}", session);
      }
      noteAnswer(game, day, action);
      const days = answerOn(game, day)?.days;
      if (!days) return "";
      return tn(
        "{n} day in a row. There is a new one tomorrow.",
        "{n} days in a row. There is a new one tomorrow.",
        days,
      );
    }

    find("h1").textContent = isDaily ? daily : endless;
    fill(find("#subtitle"), isDaily && inWords(day));
    ask(question, async (action) => {
      await answer(action);
      find("#ask").focus();
    });
    show(false);
    const earlier = answerOn(game, day);
    if (earlier) await answer(earlier.action);
  }

  /** @param {string} name Kept in the address, so that it outlasts a reload and can be sent on. */
  async function goTo(name) {
    await open(name);
    history.replaceState(null, "", `?puzzle=${name}`);
  }

  const another = attempt(async () => {
    await goTo(freshName());
    find("#ask").focus({ preventScroll: true });
    find("h1").scrollIntoView({ block: "nearest" });
  });
  find("#next").addEventListener("click", another);

  const wanted = new URLSearchParams(location.search).get("puzzle");
  void loading(() => (wanted === "any" ? goTo(freshName()) : open(wanted ?? dayName())));
}

/** @param {boolean} answered */
function show(answered) {
  find("#asking").hidden = answered;
  find("#marked").hidden = find("#analysis").hidden = !answered;
}

/** @param {string} day */
function inWords(day) {
  return new Date(day).toLocaleDateString(language, { dateStyle: "full", timeZone: "UTC" });
}
