// A phone's forms for its avatar, its team, the joker and a pub team's answer sheet.

import { fieldsOf, submitterOf } from "./forms.js";
import { parsed, poll, request, say, screenIn, show } from "./room.js";

const TOKEN = "csrfmiddlewaretoken";
const STREAM_GRACE_MILLISECONDS = 1000;

const live = document.getElementById("live");
const forms = live.querySelector("[data-part=forms]");
// The latest press of each form that is being sent.
const presses = new WeakMap();
// The sheet's forms that hold something which is not saved.
const edited = new WeakSet();
// The team's answer that each form's note is about.
const noted = new WeakMap();
// A timer for each form that has just been saved. Until it ends, the screen may have an older answer.
const settling = new WeakMap();
// The form that the banner asks the player to press again.
let unsentForm;

const answerIn = (element) => element.querySelector(".given b")?.textContent;

/** The stream draws forms without a token, so it is left out here. */
function bodyOf(form, button) {
  const body = new URLSearchParams(fieldsOf(form, button));
  body.delete(TOKEN);
  return body;
}

/** Writes in the form's own status line, and returns whether there is one on the page. */
function note(form, message) {
  const line = form.querySelector(".sent");
  if (line && line.textContent !== message) line.textContent = message;
  return line?.isConnected;
}

// The second click of a double click would land on the button that undoes the first.
forms.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());

// A press that differs from the one under way is sent after it, so that the last one stands.
forms.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const isSending = presses.has(form);
  const button = submitterOf(event) ?? form.querySelector("button:not(.clip-play)");
  presses.set(form, { fields: String(bodyOf(form, button)), typed: String(bodyOf(form)) });
  if (isSending) return;
  let press;
  while (press?.fields !== presses.get(form).fields) await send(form, (press = presses.get(form)));
  presses.delete(form);
});

async function send(form, { fields, typed }) {
  const isAnswer = form.matches(".sheet form");
  const body = new URLSearchParams(fields);
  body.set(TOKEN, fieldsOf(document.getElementById("answer-form")).get(TOKEN));
  if (isAnswer) body.set("echo", "yes");
  try {
    const reply = await request(form.action, body);
    const content = await screenIn(reply);
    say("");
    if (reply.ok && isAnswer) return onSaved(form, typed, answerIn(parsed(content.given)));
    show({ ...content, message: null });
    // A phone's keyboard would cover the banner, so a form that is still there gets the message.
    if (content.message && !note(form, content.message)) say(content.message);
  } catch {
    if (form.isConnected && !note(form, forms.dataset.unsent)) {
      unsentForm = form;
      say(forms.dataset.unsent);
    }
    poll(); // Perhaps it was stored, and only the reply was lost.
  }
}

function onSaved(form, typed, answer) {
  if (String(bodyOf(form)) === typed) {
    noteSaved(form, answer);
    if (form.contains(document.activeElement)) document.activeElement.closest("input")?.blur();
  }
  const settle = () => {
    settling.delete(form);
    // A teammate's answer may have arrived later, so only the server says which one stands.
    if (answerIn(form) !== answer) poll();
  };
  clearTimeout(settling.get(form));
  settling.set(form, setTimeout(settle, STREAM_GRACE_MILLISECONDS));
}

function noteSaved(form, answer) {
  edited.delete(form);
  noted.set(form, answer);
  note(form, forms.dataset.saved);
}

for (const name of ["input", "click"]) {
  forms.addEventListener(name, ({ target, type }) => {
    const form = target.closest(".sheet .answer-fields")?.closest("form");
    if (!form || (type === "click" && !target.closest("[data-places] > *"))) return;
    edited.add(form);
    note(form, forms.dataset.edited);
  });
}

/** Puts the team's answer in the form, unless this player is typing another. */
function followTeam(form) {
  const answer = answerIn(form);
  const field = form.elements.text;
  const isClosed = !form.querySelector("[type=submit]");
  if (isClosed && edited.delete(form)) note(form, "");
  if (edited.has(form) && field && field.value === answer) noteSaved(form, answer);
  if (edited.has(form) || settling.has(form)) return;
  if (noted.get(form) !== answer) note(form, "");
  noted.set(form, answer);
  if (field && answer) field.value = answer;
}

function followHost() {
  const isTyping = document.activeElement.matches(".sheet input") && edited.has(document.activeElement.form);
  if (!isTyping) forms.querySelector(".is-current")?.scrollIntoView({ block: "start" });
}

live.addEventListener("shown", ({ detail }) => {
  forms.querySelectorAll(".sheet form").forEach(followTeam);
  if (detail.isNewStep) followHost();
  // Its button may now be the one that undoes the press.
  if (unsentForm && !unsentForm.isConnected) {
    unsentForm = null;
    say("");
  }
});
for (const field of forms.querySelectorAll(".sheet [name=text]")) if (field.value) edited.add(field.form);
forms.querySelectorAll(".sheet form").forEach(followTeam);
followHost();
