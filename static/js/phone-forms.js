// A phone's forms for its avatar, its team, the joker and a pub team's answer sheet.

import { fieldsOf, submitterOf } from "./forms.js";
import { poll, request, screenIn, show } from "./room.js";

const TOKEN = "csrfmiddlewaretoken";
const STREAM_GRACE_MILLISECONDS = 1000;

const live = document.getElementById("live");
const forms = live.querySelector("[data-part=forms]");
const edited = new WeakSet();
const sending = new WeakSet();

const bodyOf = (form, button) => new URLSearchParams(fieldsOf(form, button));

function note(form, message) {
  const line = form.querySelector(".sent");
  if (line) line.textContent = message;
  return line?.isConnected;
}

forms.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (sending.has(form)) return;
  const typed = String(bodyOf(form));
  const body = bodyOf(form, submitterOf(event) ?? form.querySelector("button:not(.clip-play)"));
  body.set(TOKEN, fieldsOf(document.getElementById("answer-form")).get(TOKEN));
  const { revision } = live.dataset;
  sending.add(form);
  try {
    const reply = await request(form.action, body);
    if (reply.ok && form.closest(".sheet")) onSaved(form, typed, revision);
    else {
      const screen = await screenIn(reply);
      show({ ...screen, message: null });
      // A phone's keyboard would cover the banner, so a form that is still there gets the message.
      if (screen.message && !note(form, screen.message)) show(screen);
    }
  } catch {
    note(form, forms.dataset.unsent);
    poll(); // Perhaps it was stored, and only the reply was lost.
  }
  sending.delete(form);
});

function onSaved(form, typed, revision) {
  if (String(bodyOf(form)) === typed) {
    edited.delete(form);
    note(form, forms.dataset.saved);
    if (form.contains(document.activeElement)) document.activeElement.closest("input")?.blur();
  }
  // A teammate's answer may have arrived later, so only the server says which one stands.
  setTimeout(() => (live.dataset.revision === revision ? poll() : fillIn()), STREAM_GRACE_MILLISECONDS);
}

for (const name of ["input", "click"]) {
  forms.addEventListener(name, ({ target, type }) => {
    const form = target.closest(".sheet .answer-fields")?.closest("form");
    if (!form || (type === "click" && !target.closest("[data-places] > *"))) return;
    edited.add(form);
    note(form, forms.dataset.edited);
  });
}

/** Puts the team's answer in each text field, unless this player is typing another. */
function fillIn() {
  for (const field of forms.querySelectorAll(".sheet [name=text]")) {
    const given = field.form.querySelector(".given b");
    if (given && !edited.has(field.form)) field.value = given.textContent;
  }
}

function followHost() {
  const isTyping = document.activeElement.matches(".sheet input") && edited.has(document.activeElement.form);
  if (!isTyping) forms.querySelector(".is-current")?.scrollIntoView({ block: "start" });
}

live.addEventListener("shown", ({ detail }) => {
  fillIn();
  if (detail.isNewStep) followHost();
});
for (const field of forms.querySelectorAll(".sheet [name=text]")) if (field.value) edited.add(field.form);
fillIn();
followHost();
