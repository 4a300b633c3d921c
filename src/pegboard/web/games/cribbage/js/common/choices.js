/** What every table of ranked choices shows in the same way. */

import { percent, t } from "../../../../js/lib/i18n.js";
import { signedDecimal } from "../../../../js/review/format.js";

/** @import { HintChoice } from "../../../../js/table/contract.js" */

/** @param {{action: string}} choice */
export const cardsOf = ({ action }) => action.split(" ").slice(1);

/**
 * The column that the choices are ranked by: game points where skunks count, or else the chance.
 * @param {HintChoice[]} choices
 * @returns {[heading: string, figure: (choice: HintChoice) => string]}
 */
export function worthColumn(choices) {
  return choices.some(({ bonus }) => bonus)
    ? [t("Game points"), ({ figures }) => signedDecimal(figures.game_points)]
    : [t("Winning chance"), ({ win }) => percent(win, 1)];
}
