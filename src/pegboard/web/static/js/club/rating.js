/** A rating beside a name. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {{rating: number | null, provisional: boolean}} player */
export function ratingTag({ rating, provisional }) {
  const figure = provisional ? t("{rating}, provisional", { rating }) : rating;
  return h("span", { class: "tag" }, rating === null ? t("guest") : figure);
}
