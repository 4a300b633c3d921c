/** The page of one table. */

import { pageData } from "../lib/dom.js";
import { openFrame } from "../table/frame.js";
import { PLUGINS } from "../table/plugins.js";

/** @type {{id: string, game: string, learning: boolean}} */
const { id, game, learning } = pageData();

void Promise.all([
  import(`../${game}/table.js`),
  learning && import(`../${game}/tutorial.js`),
]).then(([module, tutorial]) =>
  openFrame(id, module, tutorial ? [...PLUGINS, tutorial.teach] : PLUGINS),
);
