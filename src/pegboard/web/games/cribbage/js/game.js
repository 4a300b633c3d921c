/** Cribbage, as the shared scripts see it. */

import { t } from "../../../js/lib/i18n.js";
import { settings } from "../../../js/lib/settings.js";
import { cardText } from "./common/cards.js";
import { fairness } from "./fairness.js";
import { glossary } from "./glossary.js";
import { SETTINGS } from "./settings.js";

/** @type {import("../../../js/game.js").Game} */
export default {
  table: () => import("./table/table.js"),
  glossary,
  settings: SETTINGS,
  bestLabel: t("Best hand"),
  pieceText: cardText,
  async drawExample({ cards = "" }) {
    const { cardElement } = await import("./common/cards.js");
    return cards.split(" ").map((card) => cardElement(card));
  },
  lesson: () => import("./lesson.js"),
  review: () => import("./review.js"),
  comparison: () => import("./comparison.js"),
  warningFor: (action) =>
    settings.discardWarning && action.startsWith("discard ")
      ? { title: t("That discard is costly"), confirmLabel: t("Discard them anyway") }
      : null,
  statistics: () => import("./statistics.js"),
  fairness,
};
