/**
 * The contract between a game and the shared scripts: the browser's counterpart of `GameSite`.
 *
 * Each game has one module, `games/NAME/js/game.js`, whose default export is a {@link Game}. Shared
 * scripts reach a game only through `loadGame`, and never name one. The smallest game is:
 *
 *     export default { table: () => import("./table/table.js") };
 *
 * Where an optional part is missing, pages leave out the controls that would use it. Parts are
 * functions that import a module, so that a page downloads only the parts that it uses.
 */

/** @import { GameComparison } from "./duplicate/types.js" */
/** @import { GameFairness } from "./fairness/types.js" */
/** @import { Glossary } from "./lib/glossary.js" */
/** @import { ReviewTexts } from "./review/types.js" */
/** @import { GameStatistics } from "./statistics/types.js" */
/** @import { Snapshot, Table, TableModule } from "./table/contract.js" */

/**
 * @typedef {object} Game
 * @property {() => Promise<TableModule>} table
 *   Draws the game and takes moves; see table/contract.js. It is `js/table/table.js`, which a
 *   table's page preloads with all its imports.
 * @property {Glossary<any>} [glossary] The terms that the table's menu and the rules page explain.
 * @property {Setting[]} [settings] The game's own, for the Settings dialog.
 * @property {string} [bestLabel] What a player's best single score is called, such as "Best hand".
 * @property {(name: string) => string} [pieceText] One card or die of that score, as it is written.
 * @property {(data: DOMStringMap) => Promise<Node[]>} [drawExample]
 *   The cards or dice for one `.sample` element of the rules page, from its `data-*` attributes.
 * @property {() => Promise<Lesson>} [lesson] The guided first game that `/learn/NAME` starts.
 * @property {() => Promise<ReviewTexts>} [review]
 *   The game's sentences in a review. A game has this if its rules are an `AnalysedGame`.
 * @property {() => Promise<GameComparison>} [comparison] Two games side by side, in duplicate play.
 * @property {(action: string) => {title: string, confirmLabel: string} | null} [warningFor]
 *   The texts of the dialog to show if this move is a mistake; null to send it without grading it.
 * @property {() => Promise<GameStatistics>} [statistics] What it adds to a player's wins.
 * @property {GameFairness} [fairness] Lets the browser check a finished game's cards or dice.
 */

/**
 * @typedef {object} Setting A switch, or with `pictures` a choice between some.
 * @property {string} name lib/settings.js has its value under this name, once it has been changed.
 * @property {"computer" | "table"} section
 * @property {string} label
 * @property {string} [explanation]
 * @property {boolean} [byDefault] Whether the switch is on at first.
 * @property {[value: string, label: string, image: string][]} [pictures] The first is the default.
 * @property {() => boolean} [isOffered]
 *
 * @typedef {object} Lesson
 * @property {object} tableRequest For `POST /api/tables`: the seats, options and script.
 * @property {(table: Table) => void} teach A plug-in of the lesson's table; see table/plugins/.
 * @property {(snapshot: Snapshot) => string | undefined} requiredMove
 *   The only action that the lesson accepts in this position, if any. The hint shows it too.
 */

/**
 * @param {string} name The game's name in the API.
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  return (await import(`../games/${name}/js/game.js`)).default;
}
