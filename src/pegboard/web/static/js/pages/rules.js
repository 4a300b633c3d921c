/** Lets the terms in a page of rules explain themselves. */

import { fill, pageData } from "../lib/dom.js";
import { explained, GLOSSARY } from "../lib/glossary.js";

/** @import { Term } from "../lib/glossary.js" */

const terms = /** @type {Term[]} */ (Object.keys(Reflect.get(GLOSSARY, pageData().game) ?? {}));
// These two are everyday words as well.
const telling = terms.filter((term) => term !== "go" && term !== "dealer");

for (const passage of document.querySelectorAll(".rules :is(p:not([class]), li, dd)")) {
  fill(passage, explained(passage.textContent ?? "", telling));
}
