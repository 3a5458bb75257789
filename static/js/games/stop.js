// Checks each word as it is typed. The fields are never replaced, so that a phone keeps its focus
// and its keyboard.

import { isLeaving, whenConnected } from "../connection.js";
import { runCountdown } from "../countdown.js";
import { fieldsOf, submitForm } from "../forms.js";

const PAUSE_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 1000;

const form = document.getElementById("round");
const trouble = document.getElementById("trouble");
const inputs = [...form.querySelectorAll(".word-field .form-control")];
let pause;
let queue = Promise.resolve();
let isSignedOut = false;
let isTimeUp = false;

// The server skips a field that matches this hidden copy of its saved word, so that a stale tab
// overwrites nothing. The copy is disabled from a change until its reply, which may be lost.
const savedCopyOf = (input) => form.elements[input.name.replace("word", "saved")];

async function check() {
  const sent = fieldsOf(form);
  const reply = await fetch(form.dataset.check, {
    method: "POST",
    body: new URLSearchParams(sent),
    headers: { Accept: "application/json" },
    redirect: "manual",
  }).catch(() => null);
  isSignedOut = reply?.status === 403 || reply?.status === 404;
  // The round is over: its time is up, or it was submitted in another tab.
  if (reply?.type === "opaqueredirect") return submit();
  const result = await reply?.json().catch(() => null);
  if (result) {
    for (const field of result.fields ?? []) show(field, sent);
    return report(result.message ?? "");
  }
  const { offline, signedOut, failed } = form.dataset;
  if (isSignedOut) report(signedOut);
  else report(reply && !reply.ok ? failed : offline);
  checkSoon(RETRY_MILLISECONDS);
}

function show({ name, word, verdict, message }, sent) {
  const input = form.elements[name];
  const saved = savedCopyOf(input);
  if (input.value === sent.get(name)) {
    const isFromAnotherTab = !saved.disabled && saved.value !== word;
    if (isFromAnotherTab) input.value = word;
    Object.assign(saved, { value: word, disabled: false });
  }
  const field = input.closest(".word-field");
  const text = word ? message : "";
  field.dataset.verdict = verdict;
  // Writing the same text again would have a screen reader repeat it.
  if (field.lastElementChild.textContent !== text) field.lastElementChild.textContent = text;
}

function report(message) {
  if (trouble.textContent !== message) trouble.textContent = message;
  trouble.hidden = !message;
}

function checkSoon(delay) {
  clearTimeout(pause);
  pause = setTimeout(() => (queue = queue.then(() => isLeaving || check())), delay);
}

function submit() {
  whenConnected(() => isLeaving || submitForm(form));
}

document.getElementById("check").remove();
form.addEventListener("input", (event) => {
  savedCopyOf(event.target).disabled = true;
  checkSoon(PAUSE_MILLISECONDS);
});
form.addEventListener("change", () => checkSoon(0));
document.addEventListener("visibilitychange", () => document.hidden || checkSoon(0));
// An error page would take away the words, which the player can still save by signing in again.
form.addEventListener("submit", (event) => {
  if (isSignedOut && !isTimeUp) event.preventDefault();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !inputs.includes(event.target)) return;
  event.preventDefault();
  inputs[(inputs.indexOf(event.target) + 1) % inputs.length].focus();
});
runCountdown(document.querySelector(".countdown"), (left) => {
  isTimeUp = left === 0;
  if (isTimeUp) submit();
});
