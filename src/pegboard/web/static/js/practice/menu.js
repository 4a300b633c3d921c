/** The practice page: where I stand in each exercise. */

import { fill, find } from "../lib/dom.js";
import { recall } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { answerOn, dayName } from "./diary.js";

const level = recall("drill")?.level;
fill(find("#drill-level"), t("Level {level}", { level })).hidden = !level;
for (const game of ["cribbage", "top3"]) find(`#done-${game}`).hidden = !answerOn(game, dayName());
