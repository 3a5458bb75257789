// A phone's forms for its avatar, its team, the joker and a pub team's answer sheet.

import { fieldsOf, submitterOf } from "../forms.js";
import { parsed, poll, request, say, screenIn, show } from "./room.js";

// moves.js sends the sheet's other forms.
const SHEET_FORMS = ".sheet form:not([data-moves])";
const TOKEN = "csrfmiddlewaretoken";
const STREAM_GRACE_MILLISECONDS = 1000;
const TYPING_PAUSE_MILLISECONDS = 1000;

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
// The answer that this phone last saved in each form, and the timer that will save the next.
const ownAnswers = new WeakMap();
const pauses = new WeakMap();
// The form that the banner asks the player to press again.
let unsentForm;

const answerIn = (element) => element.querySelector(".given b")?.textContent;
const isClosed = (form) => form.matches(".is-closed");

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
forms.addEventListener("click", (event) => event.detail > 1 && event.target.closest("form:not([data-moves]) button") && event.preventDefault());

forms.addEventListener("submit", (event) => {
  if (event.target.matches("[data-moves]")) return;
  event.preventDefault();
  clearTimeout(pauses.get(event.target));
  press(event.target, submitterOf(event), false);
});

/** A team may forget to press Answer, so a pause saves too. It never replaces a teammate's answer. */
function saveAfterPause(form) {
  const save = () => {
    const isOwn = [undefined, ownAnswers.get(form)].includes(answerIn(form));
    if (isOwn && edited.has(form) && !isClosed(form) && form.checkValidity()) press(form, null, true);
  };
  clearTimeout(pauses.get(form));
  pauses.set(form, setTimeout(save, TYPING_PAUSE_MILLISECONDS));
}

// A press that differs from the one under way is sent after it, so that the last one stands.
async function press(form, button, isAfterPause) {
  const isSending = presses.has(form);
  const fields = String(bodyOf(form, button ?? form.querySelector("button:not(.clip-play)")));
  presses.set(form, { fields, typed: String(bodyOf(form)), isAfterPause });
  if (isSending) return;
  let sent;
  const isNew = ({ fields, isAfterPause }) => fields !== sent?.fields || isAfterPause !== sent.isAfterPause;
  while (isNew(presses.get(form))) await send(form, (sent = presses.get(form)));
  presses.delete(form);
}

async function send(form, { fields, typed, isAfterPause }) {
  const isAnswer = form.matches(".sheet form");
  const body = new URLSearchParams(fields);
  body.set(TOKEN, fieldsOf(document.getElementById("answer-form")).get(TOKEN));
  if (isAnswer) body.set("echo", "yes");
  try {
    const reply = await request(form.action, body);
    const content = await screenIn(reply);
    say("");
    if (reply.ok && isAnswer) return onSaved(form, typed, answerIn(parsed(content.given)), isAfterPause);
    if (isAfterPause) return; // A half-typed number gets no error message.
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

function onSaved(form, typed, answer, isAfterPause) {
  ownAnswers.set(form, answer);
  if (String(bodyOf(form)) === typed) {
    noteSaved(form, answer);
    if (!isAfterPause && form.contains(document.activeElement)) document.activeElement.closest("input")?.blur();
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
    saveAfterPause(form);
  });
}

/** Puts the team's answer in the form, unless this player is typing another. */
function followTeam(form) {
  const answer = answerIn(form);
  const field = form.elements.text;
  if (edited.has(form) && form.querySelector(".sent").textContent !== forms.dataset.unsent) {
    const wasClosed = form.querySelector(".sent").textContent === forms.dataset.dropped;
    if (isClosed(form) !== wasClosed) note(form, wasClosed ? forms.dataset.edited : forms.dataset.dropped);
  }
  if (edited.has(form) && field && field.value === answer) noteSaved(form, answer);
  if (edited.has(form) || settling.has(form)) return;
  if (noted.get(form) !== answer) note(form, "");
  noted.set(form, answer);
  // The server tidies an answer, which must not take a space from under a player's fingers.
  const isBeingTyped = field === document.activeElement && answer === ownAnswers.get(form);
  if (field && answer && !isBeingTyped) field.value = answer;
}

function followHost() {
  const isTyping = document.activeElement.matches(".sheet [name=text], .sheet .word-field input");
  if (!isTyping) forms.querySelector(".is-current")?.scrollIntoView({ block: "start" });
}

live.addEventListener("shown", ({ detail }) => {
  forms.querySelectorAll(SHEET_FORMS).forEach(followTeam);
  if (detail.isNewStep) followHost();
  // Its button may now be the one that undoes the press.
  if (unsentForm && !unsentForm.isConnected) {
    unsentForm = null;
    say("");
  }
});
for (const field of forms.querySelectorAll(".sheet [name=text]")) if (field.value) edited.add(field.form);
forms.querySelectorAll(SHEET_FORMS).forEach(followTeam);
followHost();
