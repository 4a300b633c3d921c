/** A tournament's page. It is the same for everyone, with more on it for a player or a director. */

import { fill, find, pageData, redraw, set, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareLink } from "../lib/share-link.js";
import { drawBracket } from "./bracket.js";
import { showDisputes } from "./disputes.js";
import { showDuplicate } from "./duplicate.js";
import { Feed } from "./feed.js";
import { showMyPart } from "./me.js";
import { showOnlineTables } from "./online-tables.js";
import { showRound } from "./round.js";
import { showSetup } from "./setup.js";
import { showStandings } from "./standings.js";
import { statusText } from "./texts.js";
import { showTools } from "./tools.js";

const PARTS = [
  showTools,
  showMyPart,
  showSetup,
  showDisputes,
  showOnlineTables,
  showRound,
  showDuplicate,
  showStandings,
];

fill(find("#link"), shareLink(pageData().url, t("Link to this tournament")));

new Feed((feed) => {
  for (const show of PARTS) show(feed);
  const { online, me } = feed.latest;
  set(find("#share"), { hidden: false, open: feed.takesEntries && online && me.director });
  feed.onChange(({ club, bracket, me }) => {
    setText(find("#status"), statusText(feed));
    const link = set(find("#club"), { href: `/clubs/${club.id}`, hidden: false });
    // A single tournament has a club of its own, of the same name.
    setText(link, club.name === feed.latest.name ? t("The club's settings") : club.name);
    find("#knockout").hidden = bracket.length === 0;
    const names = feed.latest.seeds.map(feed.name);
    redraw(find("#bracket"), [bracket, names, me], () => drawBracket(feed));
  });
});
