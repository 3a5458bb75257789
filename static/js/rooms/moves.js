// A phone's moves in a room: clues, Hangman's letters, Stop!'s words and the votes on them.
// They are sent one at a time and in order. A repeat costs nothing, so one that fails is sent again.

import { fieldsOf, submitterOf } from "../forms.js";
import { Fault, keepSaying, MOST_FAULTS, poll, request, say, screenIn, show } from "./room.js";

const TOKEN = "csrfmiddlewaretoken";
const TYPING_PAUSE_MILLISECONDS = 500;
const DOUBLE_PRESS_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 1000;
const AFTER_FAULTS_MILLISECONDS = 4000;
// In a question's last seconds, each key that is typed is sent at once.
const LAST_SECONDS = 2;
const WORD = "[data-moves] .word-field input";

const live = document.getElementById("live");
const forms = live.querySelector("[data-part=forms]");
let queue = [];
const pauses = new WeakMap();
// The saved word that the server last showed for each field.
const known = new WeakMap();
// The forms whose last move got no reply, and so may or may not be stored.
const unconfirmed = new WeakSet();
let openForms = [];
let version = live.dataset.version;
let cluePressedAt = -Infinity;

const isOpen = (form) => form.isConnected && !form.matches(".is-closed");
// A field is marked while it holds a word that is not saved, and the styles hide its old verdict.
const editedIn = (form) => [...form.querySelectorAll("input[data-edited]")];
const savedIn = (input) => input.closest(".word-field").querySelector("[data-saved]")?.dataset.saved ?? "";
const isSaved = (input) => input.value.trim().replace(/\s+/g, " ") === savedIn(input);
const noteIn = (form) => form.isConnected && form.querySelector(".sent[role=status]");

/** A phone's keyboard would cover the banner, so a form that is still there gets the message. */
function tell(form, message) {
  const note = noteIn(form);
  if (note && note.textContent !== message) note.textContent = message;
  else if (!note && message) say(message);
}

/** Queues a move. The form's edited words go with it, as they are when its turn comes. */
function add(form, fields = null) {
  clearTimeout(pauses.get(form));
  if (!fields && queue.slice(1).some((move) => move.form === form)) return;
  if (queue.push({ form, fields }) === 1) sendNext();
}

function addLater(form, milliseconds) {
  clearTimeout(pauses.get(form));
  pauses.set(form, setTimeout(add, milliseconds, form));
}

/** Forgets the form's moves that wait behind the one under way. */
function dropRest(form) {
  queue = queue.filter((move, at) => at === 0 || move.form !== form);
}

async function sendNext() {
  try {
    await deliver(queue[0]);
  } finally {
    queue.shift();
    if (queue.length) sendNext();
  }
}

/** Tries for as long as the move's question is open, so that it never holds up the next question. */
async function deliver(move) {
  const { form } = move;
  let answered;
  let isRetrying = false;
  for (let faults = 0; isOpen(form) && faults < MOST_FAULTS; ) {
    const body = bodyOf(move);
    if (!body) break;
    try {
      const reply = await request(form.action, body);
      answered = { body, isAccepted: reply.ok, screen: await screenIn(reply) };
      break;
    } catch (error) {
      if (error instanceof Fault) faults++;
      unconfirmed.add(form);
      isRetrying = true;
      keepSaying(forms.dataset.resending);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
  if (isRetrying) keepSaying("");
  if (answered) onReply(move, answered);
  else if (!isOpen(form)) onClosed(move);
  else if (isRetrying) onFaults(form);
}

/** Only edited words are sent, so that another tab's or a teammate's words are not overwritten. */
function bodyOf({ form, fields }) {
  const words = editedIn(form).map(({ name, value }) => [name, value]);
  const moves = [...words, ...Object.entries(fields ?? {})];
  const token = fieldsOf(document.getElementById("answer-form")).get(TOKEN);
  return moves.length ? new URLSearchParams([...moves, ["round", form.elements.round?.value ?? ""], [TOKEN, token]]) : null;
}

function onReply({ form, fields }, { body, isAccepted, screen }) {
  const wasUnconfirmed = unconfirmed.has(form);
  show({ ...screen, message: null });
  // A call of Stop! can be refused although the words that came with it are saved.
  for (const input of editedIn(form)) {
    if (body.get(input.name) === input.value && (isAccepted || isSaved(input))) delete input.dataset.edited;
  }
  forms.querySelectorAll(WORD).forEach(followSaved);
  if (!isAccepted && !isOpen(form) && (wasUnconfirmed || editedIn(form).length)) return onClosed({ form, fields });
  unconfirmed.delete(form);
  // Letters that were tapped after the game ended need no warning.
  if (isAccepted && fields?.letter && !(form.isConnected && form.querySelector(".keys"))) dropRest(form);
  tell(form, screen.message ?? "");
}

function onClosed({ form, fields }) {
  const moves = [fields, ...queue.slice(1).map((move) => move.form === form && move.fields)];
  const isLost = moves.some((each) => each && !each.clue) || !editedIn(form).every(isSaved);
  if (isLost) tell(form, unconfirmed.has(form) ? forms.dataset.unconfirmed : forms.dataset.dropped);
  dropRest(form);
}

/** The moves behind a failed one are given up too, because they would be played out of order. */
function onFaults(form) {
  dropRest(form);
  tell(form, live.dataset.failed);
  if (editedIn(form).length) addLater(form, AFTER_FAULTS_MILLISECONDS);
  poll();
}

forms.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-moves]")) return;
  event.preventDefault();
  const button = submitterOf(event);
  const { other } = form.elements;
  if (button?.name === "clue") {
    // The second half of a double press would buy the second clue.
    if (event.timeStamp - cluePressedAt < DOUBLE_PRESS_MILLISECONDS) return;
    cluePressedAt = event.timeStamp;
  }
  if (button?.name) return add(form, { [button.name]: button.value });
  if (!other) return add(form);
  add(form, { letter: other.value });
  other.value = "";
});

// The system may allow a slower double click than the time above.
forms.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#clue") && event.preventDefault());

// No new screen follows an answer, and a clue can no longer be bought.
live.addEventListener("answered", () => forms.querySelectorAll("#clue, #clue-cost").forEach((each) => each.remove()));

forms.addEventListener("input", ({ target }) => {
  if (!target.matches(WORD)) return;
  target.dataset.edited = "";
  const secondsLeft = Number(live.querySelector(".countdown b")?.textContent ?? Infinity);
  addLater(target.form, secondsLeft > LAST_SECONDS ? TYPING_PAUSE_MILLISECONDS : 0);
});
forms.addEventListener("change", ({ target }) => target.matches(WORD) && add(target.form));
// A locked phone runs no timers.
document.addEventListener("visibilitychange", () => openForms.forEach((form) => add(form)));

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  // A held Enter would buy the next clue, or run on through the fields and call Stop!
  if (event.repeat && key === "Enter" && target.closest("[data-moves]")) event.preventDefault();
  if (event.repeat || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && target.matches(WORD)) {
    event.preventDefault();
    add(target.form);
    const stops = [...target.form.querySelectorAll(`${WORD}, .call-stop`)];
    return stops[stops.indexOf(target) + 1]?.focus();
  }
  if (target.closest("input, select, textarea") || !/^[\p{L}\p{N}]$/u.test(key)) return;
  // An answer sheet can hold several words. The keys go to the one that has the focus, if any has.
  const keys = target.closest("[data-moves]")?.querySelector(".keys") ?? forms.querySelector(".moves .keys, .is-current .keys");
  if (!keys || !isOpen(keys.closest("form"))) return;
  event.preventDefault();
  add(keys.closest("form"), { letter: key });
});

/** Puts the saved word in a field, unless this player is typing another. */
function followSaved(input) {
  const saved = savedIn(input);
  // The server tidies a word, which must not take a space from under a player's fingers.
  const isBeingTyped = input === document.activeElement && saved === known.get(input);
  known.set(input, saved);
  if (!("edited" in input.dataset) && !isBeingTyped && input.value !== saved) input.value = saved;
}

function followServer() {
  const isNewVersion = version !== live.dataset.version;
  const before = openForms;
  version = live.dataset.version;
  openForms = [...forms.querySelectorAll("[data-moves]")].filter(isOpen);
  forms.querySelectorAll(WORD).forEach(followSaved);
  // This reports the words that a closed form still holds, after any reply that is on its way.
  for (const form of before) if (!isOpen(form)) add(form);
  for (const form of openForms) {
    if (!before.includes(form) && form.matches(".moves") && !form.contains(document.activeElement)) form.querySelector(WORD)?.focus();
    if (!isNewVersion) continue;
    // What was refused during a pause can be saved now, and a call of Stop! leaves little time.
    if (!unconfirmed.has(form)) tell(form, "");
    add(form);
  }
}

document.documentElement.classList.add("sends-moves");
live.addEventListener("shown", followServer);
// A player may have begun to type before this script was loaded.
for (const input of forms.querySelectorAll(WORD)) {
  if (input.value !== input.defaultValue) input.dispatchEvent(new Event("input", { bubbles: true }));
}
followServer();
