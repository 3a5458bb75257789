// Adds, moves and removes a quiz's questions without loading the page again.

import { empty } from "./draft.js";
import { fieldsOf, submitterOf } from "../forms.js";
import { draft, form, isBeingSaved, isSaving, isShutOut, post, save, say, showProblems } from "./question-form.js";

const rowsForm = document.getElementById("rows-form");
const list = rowsForm.querySelector("ol");
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Adding

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSaving()) return;
  // The next question can be typed over this one at once, however slow the reply is.
  const { text } = form.elements;
  text.focus();
  text.select();
  await save(submitterOf(event), startNext);
  // A refused question must not stay selected, or the next key would replace it.
  text.selectionStart = text.selectionEnd;
});

// Tab selects an input's text but not a textarea's, where the next answers would join the last ones.
form.addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea") && isBeingSaved(target)) target.select();
});

async function startNext({ rows, ticket }, typedMeanwhile) {
  [...draft.content, ...draft.files].filter(({ name }) => !typedMeanwhile.has(name)).forEach(empty);
  form.elements.ticket.value = ticket;
  draft.save();
  form.dispatchEvent(new Event("refilled"));
  list.insertAdjacentHTML("beforeend", rows);
  // No row comes if an earlier try was saved and only its reply was lost.
  if (!rows.trim()) await loadRows().catch(() => null);
  say(`${form.dataset.added} (${list.children.length}) ${typedMeanwhile.size ? form.dataset.typedSince : ""}`.trim());
  form.scrollIntoView({ block: "nearest" });
  list.lastElementChild?.querySelector(".quiz-caution")?.closest("li").scrollIntoView({ block: "nearest" });
}

// Moving and removing

let queue = Promise.resolve();
// The rows that have left the page, by id. Their removal may still be waiting in the queue.
const removing = new Map();

/** `value` is called when its turn comes, since an earlier reply may have changed the row. */
function tell(name, value) {
  queue = queue.then(async () => {
    const body = fieldsOf(rowsForm);
    body.set(name, value());
    const reply = await post(rowsForm.action, body).catch(() => null);
    try {
      if (reply?.status === 200) showHeadings((await reply.json()).rows);
      else if (reply?.status !== 204) await showStoredRows();
    } catch {
      showProblems({ __all__: [isShutOut(reply) ? form.dataset.gone : rowsForm.dataset.offline] });
    }
  });
}

/** Update the rows that lost or gained a section heading. Their buttons stay, to keep the focus. */
function showHeadings(html) {
  for (const fresh of parse(html).querySelectorAll(".quiz-row")) {
    const row = document.getElementById(fresh.id) ?? removing.get(fresh.id);
    if (!row) continue;
    row.querySelector(".quiz-row-text").replaceWith(fresh.querySelector(".quiz-row-text"));
    row.querySelector("[name=remove]").value = fresh.querySelector("[name=remove]").value;
  }
}

async function loadRows() {
  const page = parse(await (await fetch(location.pathname)).text());
  list.replaceChildren(...page.querySelector(".quiz-rows").children);
  return page;
}

/** After a refusal, show the quiz as it really is and say why, keeping the question being typed. */
async function showStoredRows() {
  const notice = (await loadRows()).querySelector("main > .notice");
  showProblems({ __all__: [notice?.textContent ?? rowsForm.dataset.reloaded] });
}

const tellMoved = (row) => {
  const value = `${row.dataset.id}:${row.nextElementSibling?.dataset.id ?? ""}`;
  tell("move", () => value);
};

rowsForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = submitterOf(event);
  const row = button.closest("li");
  if (button.name === "remove") {
    if (!confirm(rowsForm.dataset.sure)) return;
    (row.nextElementSibling?.querySelector("a") ?? form.elements.text).focus();
    row.remove();
    say("");
    removing.set(row.id, row);
    return tell("remove", () => button.value);
  }
  // The neighbour moves, so that this button keeps the focus.
  if (button.dataset.way === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  row.scrollIntoView({ block: "nearest" });
  tellMoved(row);
});

const EDGE_PIXELS = 60;
list.classList.add("is-draggable");
list.addEventListener("pointerdown", (down) => {
  if (!down.target.matches(".grip")) return;
  const row = down.target.closest("li");
  const middle = (other) => other.getBoundingClientRect().top + other.offsetHeight / 2;
  const drag = new AbortController();
  const options = { signal: drag.signal };
  down.target.setPointerCapture(down.pointerId);
  row.classList.add("is-dragged");

  list.addEventListener("pointermove", ({ clientY }) => {
    let other;
    while ((other = row.previousElementSibling) && clientY < middle(other)) row.after(other);
    while ((other = row.nextElementSibling) && clientY > middle(other)) row.before(other);
    scrollBy({ top: clientY < EDGE_PIXELS ? -20 : 20 * (clientY > innerHeight - EDGE_PIXELS), behavior: "instant" });
  }, options);
  list.addEventListener("lostpointercapture", () => {
    drag.abort();
    row.classList.remove("is-dragged");
    tellMoved(row);
  }, options);
});
