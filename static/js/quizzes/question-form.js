// The form that adds or edits a quiz's question: saving it, its errors, its draft and its shortcuts.

import { Draft } from "./draft.js";
import { fieldsOf, submitForm } from "../forms.js";
import { followKind } from "./kind-switch.js";

export const form = document.getElementById("question-form");
export const draft = new Draft(form, ["ticket", "revision_seen"], ["kind", "is_formatted"]);
const problems = document.getElementById("problems");
const signIn = document.getElementById("sign-in");
const leavesOut = document.getElementById("leaves-out");
const draftNotice = document.getElementById("draft");

export const say = (text) => (document.getElementById("added").textContent = text);
export const post = (url, body) =>
  fetch(url, { method: "POST", body, headers: { Accept: "application/json" }, redirect: "manual" });
export const isShutOut = (reply) => [403, 404].includes(reply?.status);

// The draft

draftNotice.hidden = !draft.restore();
draftNotice.querySelector("b").hidden = !draft.hasLostFile;
draftNotice.querySelector("button").addEventListener("click", () => {
  draft.discard();
  location.replace(location.pathname);
});

// Saving

// The names of the fields typed into since a save began. It is null between saves.
let typedMeanwhile = null;

form.addEventListener("input", ({ target }) => typedMeanwhile?.add(target.name));

export const isSaving = () => typedMeanwhile !== null;
/** Whether the field still holds the question that is on its way to the site. */
export const isBeingSaved = (field) => isSaving() && !typedMeanwhile.has(field.name);

/** Send the form. If it is saved, call `onSaved` with the reply and `typedMeanwhile`. */
export async function save(submitter, onSaved) {
  if (isSaving()) return;
  typedMeanwhile = new Set();
  const sent = fieldsOf(form, submitter);
  say(form.dataset.saving);
  const reply = await send(sent);
  const typed = typedMeanwhile;
  typedMeanwhile = null;
  if (reply.revision) form.elements.revision_seen.value = reply.revision;
  if (reply.errors) return showProblems(typed.size ? withWhatWasSent(reply.errors, sent) : reply.errors);
  draftNotice.hidden = true;
  draft.hasLostFile = false;
  showProblems({});
  await onSaved(reply, typed);
}

/** The site would refuse these too, but only after the whole file has been uploaded. */
function sizeErrors() {
  const tooBig = draft.files.filter((field) => field.files[0]?.size > field.dataset.max);
  return tooBig.length ? Object.fromEntries(tooBig.map((field) => [field.name, [field.dataset.tooBig]])) : null;
}

async function send(fields) {
  const errors = sizeErrors();
  if (errors) return { errors };
  try {
    const reply = await post(location.pathname, fields);
    return isShutOut(reply) ? { errors: { __all__: [form.dataset.gone] } } : await reply.json();
  } catch {
    return { errors: { __all__: [form.dataset.offline] } };
  }
}

/** The form may already hold the next question, so the message repeats the one that failed. */
function withWhatWasSent(errors, sent) {
  const texts = draft.fields.filter((field) => ["text", "textarea"].includes(field.type));
  const typed = [...new Set(texts.map((field) => sent.get(field.name)))].filter(Boolean).join(" / ");
  return { ...errors, __all__: [...(errors.__all__ ?? []), `${form.dataset.sent} ${typed}`] };
}

export function showProblems(errors) {
  say("");
  signIn.hidden = !errors.__all__?.includes(form.dataset.gone);
  leavesOut.hidden = !errors.leaves_out && !form.elements.leaves_out.checked;
  const fields = Object.keys(errors).map(shownField);
  for (const field of form.elements) field.classList.toggle("is-invalid", fields.includes(field));
  const lines = Object.values(errors).map((messages, at) => {
    const label = ["radio", "checkbox"].includes(fields[at]?.type) ? null : fields[at]?.labels?.[0];
    return (label ? `${label.firstChild.textContent.trim()}: ` : "") + messages.join(" ");
  });
  problems.textContent = lines.join(" ");
  problems.hidden = lines.length === 0;
  // The list of problems may be a screen away from the field, so each is repeated there.
  for (const old of form.querySelectorAll(".invalid-feedback")) old.remove();
  Object.values(errors).forEach((messages, at) => fields[at] && sayBeside(fields[at], messages.join(" ")));
  const first = fields.find(Boolean);
  first?.focus({ preventScroll: true });
  if (lines.length) (fields.includes(null) ? problems : boxOf(first)).scrollIntoView({ block: "nearest" });
}

function shownField(name) {
  const field = form.querySelector(`[name="${name}"]:not([type=hidden])`);
  return field?.closest("[hidden]") ? null : field;
}

const boxOf = (field) => field.closest("fieldset, .ticked-choice, [id^=div_]");

function sayBeside(field, text) {
  const note = Object.assign(document.createElement("strong"), { className: "invalid-feedback d-block", textContent: text });
  boxOf(field).append(note);
  field.closest("details")?.setAttribute("open", "");
}

// The kind

followKind(form, {
  mayCarry: () => !isSaving(),
  onSwitch() {
    form.elements.leaves_out.checked = false;
    if (!isSaving()) showProblems({});
    form.dispatchEvent(new Event("refilled"));
    draft.save();
  },
});
leavesOut.hidden &&= !form.elements.leaves_out.checked;

// Shortcuts

document.getElementById("keys").hidden = false;

// On the "Right answer" buttons, a digit marks that choice. Ctrl+Enter submits from any field.
form.addEventListener("keydown", (event) => {
  if (event.target.name === "right" && /^[1-6]$/.test(event.key)) {
    const radio = form.elements.right[event.key - 1];
    radio.checked = true;
    radio.focus();
    radio.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    submitForm(form);
  } else if (event.key === "Enter" && typedMeanwhile?.size === 0) {
    event.preventDefault(); // The second half of a double press would replace the selected question.
  }
});
