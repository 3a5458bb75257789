// Shows the preview of a formatted question while it is typed. The server draws it.

const PAUSE_MILLISECONDS = 500;
const MAX_ROWS = 14;

const tools = document.getElementById("formatting");
const form = tools.closest("form");
const box = form.elements.is_formatted;
const preview = tools.querySelector(".formatting-preview");
const status = tools.querySelector("[role=status]");

let timer;
// The request whose reply is shown or awaited.
let latest = null;

function typed() {
  const fields = [...new FormData(form)].filter(([, value]) => value && typeof value === "string");
  return new URLSearchParams(fields).toString();
}

async function refresh() {
  const body = box.checked ? typed() : null;
  if (body === latest) return;
  latest = body;
  if (!body) return;
  const request = { method: "POST", body: new URLSearchParams(body), headers: { Accept: "application/json" } };
  const reply = await fetch(tools.dataset.url, request).then((each) => each.json()).catch(() => null);
  if (body !== latest) return;
  if (!reply?.is_drawn) latest = null; // The next key tries again.
  if (reply) preview.innerHTML = reply.html;
  else preview.textContent = tools.dataset.offline;
  preview.hidden = false;
  // Screen readers hear a problem once, and not the whole preview after every word.
  const problem = preview.querySelector(".undrawn")?.textContent ?? "";
  if (status.textContent !== problem) status.textContent = problem;
}

/** Code and tables take more lines than a plain question. */
function makeRoom() {
  for (const field of form.querySelectorAll("textarea")) {
    field.rows = Math.max(field.rows, Math.min(field.value.split("\n").length, MAX_ROWS));
  }
}

function refreshSoon() {
  tools.hidden = !box.checked;
  if (box.checked) makeRoom();
  clearTimeout(timer);
  timer = setTimeout(refresh, preview.hidden ? 0 : PAUSE_MILLISECONDS);
}

// "refilled" is sent by a script that has emptied or filled the form.
for (const name of ["input", "change", "refilled"]) form.addEventListener(name, refreshSoon);
addEventListener("pageshow", refreshSoon);
refreshSoon();
