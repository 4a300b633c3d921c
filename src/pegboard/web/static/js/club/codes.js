/** The pages that ask for a code: the site's invitation, or a game's from another device. */

import { api } from "../lib/api.js";
import { onSubmit } from "./forms.js";

onSubmit(document.forms.namedItem("admission"), async (fields) => {
  await api("/api/admission", fields);
  location.reload();
});

onSubmit(document.forms.namedItem("transfer"), async (fields) => {
  const { id } = await api("/api/transfer", fields);
  location.assign(`/t/${id}`);
});
