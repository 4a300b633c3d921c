/** The page of one table. */

import { pageData } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { openFrame } from "../table/frame.js";
import { PLUGINS } from "../table/plugins.js";

/** @type {{id: string, game: string}} */
const { id, game } = pageData();
// Remembered, so that the lesson goes on when the table is opened again from the home page.
if (new URLSearchParams(location.search).has("learn")) remember("lesson", id);
const learning = recall("lesson") === id;

addEventListener("keydown", () => document.documentElement.toggleAttribute("data-keyboard", true), {
  capture: true,
  once: true,
});

void Promise.all([
  import(`../${game}/table.js`),
  learning && import(`../${game}/tutorial.js`),
]).then(([module, tutorial]) =>
  openFrame(id, module, tutorial ? [...PLUGINS, tutorial.teach] : PLUGINS),
);
