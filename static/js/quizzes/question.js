// Saves an edited question without leaving the page, until the site has accepted it.

import { submitterOf } from "../forms.js";
import { draft, form, save, say } from "./question-form.js";

const saveAndGo = (submitter, url) =>
  save(submitter, (reply, typedMeanwhile) => {
    if (typedMeanwhile.size) {
      draft.save();
      return say(`${form.dataset.saved} ${form.dataset.typedSince}`);
    }
    draft.discard();
    location.assign(url ?? reply.next);
  });

form.addEventListener("submit", (event) => {
  event.preventDefault();
  saveAndGo(submitterOf(event));
});

// The bank gets a copy of the stored question, so changes are saved first.
document.getElementById("offer")?.addEventListener("click", (event) => {
  if (draft.isEmpty) return;
  event.preventDefault();
  saveAndGo(null, event.currentTarget.href);
});
