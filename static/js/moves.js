// A phone's moves in a room: clues, Hangman's letters, Stop!'s words and the votes on them.
// They are sent one at a time, in order, and again until the server replies. A repeat costs nothing.

import { fieldsOf, submitterOf } from "./forms.js";
import { keepSaying, request, say, screenIn, show } from "./room.js";

const TOKEN = "csrfmiddlewaretoken";
const TYPING_PAUSE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 1000;
// In a question's last seconds, each key that is typed is sent at once.
const LAST_SECONDS = 2;
const WORD = "[data-moves] .word-field input";

const live = document.getElementById("live");
const forms = live.querySelector("[data-part=forms]");
const queue = [];
const pauses = new WeakMap();
const seen = new WeakSet();
let version = live.dataset.version;

const editedIn = (form) => [...form.querySelectorAll("[data-edited] input")];

function add(form, fields = {}) {
  clearTimeout(pauses.get(form));
  if (queue.push({ form, fields }) === 1) sendNext();
}

/** Only edited words are sent, so that another tab's or a teammate's words are not overwritten. */
function bodyOf({ form, fields }) {
  const words = editedIn(form).map(({ name, value }) => [name, value]);
  const moves = [...words, ...Object.entries(fields)];
  const token = fieldsOf(document.getElementById("answer-form")).get(TOKEN);
  return moves.length ? new URLSearchParams([...moves, ["round", form.elements.round?.value ?? ""], [TOKEN, token]]) : null;
}

async function sendNext() {
  const { form } = queue[0];
  const body = bodyOf(queue[0]);
  try {
    if (body) await send(form, body);
  } catch {
    keepSaying(forms.dataset.resending);
    return setTimeout(sendNext, RETRY_MILLISECONDS);
  }
  queue.shift();
  if (queue.length) sendNext();
}

async function send(form, body) {
  const reply = await request(form.action, body);
  const screen = await screenIn(reply);
  keepSaying("");
  const saved = reply.ok ? editedIn(form).filter(({ name, value }) => body.get(name) === value) : [];
  for (const input of saved) delete input.parentElement.dataset.edited;
  show({ ...screen, message: null });
  // A phone's keyboard would cover the banner, so a form that is still there gets the message.
  const note = form.isConnected && form.querySelector(".sent[role=status]");
  if (note) note.textContent = screen.message ?? "";
  else if (screen.message) say(screen.message);
}

forms.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-moves]")) return;
  event.preventDefault();
  const button = submitterOf(event);
  const { other } = form.elements;
  if (button?.name) return add(form, { [button.name]: button.value });
  add(form, other ? { other: other.value } : {});
  if (other) other.value = "";
});

// The second click of a double click would buy the second clue.
forms.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#clue") && event.preventDefault());

forms.addEventListener("input", ({ target }) => {
  if (!target.matches(WORD)) return;
  const { form } = target;
  target.parentElement.dataset.edited = "";
  const secondsLeft = Number(live.querySelector(".countdown b")?.textContent ?? Infinity);
  clearTimeout(pauses.get(form));
  pauses.set(form, setTimeout(add, secondsLeft > LAST_SECONDS ? TYPING_PAUSE_MILLISECONDS : 0, form));
});
forms.addEventListener("change", ({ target }) => target.matches(WORD) && add(target.form));

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.repeat || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && target.matches(WORD)) {
    event.preventDefault();
    add(target.form);
    const stops = [...target.form.querySelectorAll(`${WORD}, .call-stop`)];
    return stops[stops.indexOf(target) + 1]?.focus();
  }
  const keys = forms.querySelector(".moves .keys, .is-current .keys");
  if (!keys || target.closest("input") || !/^[\p{L}\p{N}]$/u.test(key)) return;
  event.preventDefault();
  add(keys.closest("form"), { letter: key });
});

/** Puts the saved word in each field that this player is not typing in. */
function followServer() {
  const isNewVersion = version !== live.dataset.version;
  version = live.dataset.version;
  for (const input of forms.querySelectorAll(WORD)) {
    const field = input.parentElement;
    if ("edited" in field.dataset || input === document.activeElement) continue;
    input.value = field.querySelector("[data-saved]")?.dataset.saved ?? "";
  }
  for (const form of forms.querySelectorAll("[data-moves]")) {
    // Words that were refused during a pause can be saved now, and a call of Stop! leaves little time.
    if (isNewVersion && editedIn(form).length) add(form);
    if (!seen.has(form) && form.matches(".moves")) form.querySelector(WORD)?.focus();
    seen.add(form);
  }
}

document.documentElement.classList.add("sends-moves");
live.addEventListener("shown", followServer);
// A player may have begun to type before this script was loaded.
for (const input of forms.querySelectorAll(WORD)) {
  if (input.value !== input.defaultValue) input.dispatchEvent(new Event("input", { bubbles: true }));
}
followServer();
