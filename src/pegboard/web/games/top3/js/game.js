/** Top 3, as the shared scripts see it. */

import { t } from "../../../js/lib/i18n.js";
import { fairness } from "./fairness.js";
import { glossary } from "./glossary.js";

/** @type {import("../../../js/game.js").Game} */
export default {
  table: () => import("./table/table.js"),
  glossary,
  bestLabel: t("Best attempt"),
  async drawExample({ dice = "" }) {
    const { die } = await import("./common/dice.js");
    return [...dice].map((face) => die(Number(face)));
  },
  lesson: () => import("./lesson.js"),
  review: () => import("./review.js"),
  comparison: () => import("./comparison.js"),
  statistics: () => import("./statistics.js"),
  fairness,
};
