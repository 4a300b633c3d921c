/** What the header and footer do on every page. */

import { attempt } from "../lib/dialog.js";
import { chooseLanguage, openSettings } from "../lib/settings-dialog.js";

document.querySelector("#open-settings")?.addEventListener("click", openSettings);

for (const button of document.querySelectorAll("[data-language]")) {
  const choose = () => chooseLanguage(String(button.getAttribute("data-language")));
  button.addEventListener("click", attempt(choose));
}
