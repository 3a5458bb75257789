// Keeps a live room's page up to date: by the event stream, or by polling while that is silent.
// It uses nothing that browsers withhold over plain HTTP.

import { runCountdown } from "../countdown.js";
import { fieldsOf, submitterOf } from "../forms.js";
import { morph, noteAsSent, patch } from "./patch.js";

const POLL_MILLISECONDS = 1000;
// The server sends a stream's first event at once, and then at least one every four seconds.
const FIRST_EVENT_MILLISECONDS = 2000;
const SILENCE_MILLISECONDS = 9000;
const BURST_MILLISECONDS = 500;
const REOPEN_MILLISECONDS = 15000;
const REPLY_MILLISECONDS = 10000;
const AFTER_THE_END_MILLISECONDS = 30 * 60 * 1000;
// With these, the site or a proxy says that a later try may get through.
const BUSY_STATUSES = [429, 502, 503, 504];
// Styles and other scripts read these from the page's data attributes.
const ROOM_STATE = ["version", "revision", "phase", "step", "seated", "remote"];

const live = document.getElementById("live");
const trouble = document.getElementById("trouble");
const parts = [...live.querySelectorAll("[data-part]")];
// Each part's HTML as the server last sent it.
const shown = new Map(parts.map((part) => [part, part.innerHTML]));
noteAsSent(live);
let source;
let openedAt;
let heardAt = 0;
let playedAt = Date.now();
// The page relies on the stream until this time, and then polls. A stream error sets it to 0.
let trustedUntil;
let isBuffered = false;
let isPolling = false;
let lastingMessage = "";
let refusal;
let isAnswering = false;
let isHeldBack = false;

export function request(url, body) {
  const method = body ? "POST" : "GET";
  const aborter = new AbortController();
  setTimeout(() => aborter.abort(), REPLY_MILLISECONDS);
  const { signal } = aborter;
  return fetch(url, { method, body, signal, headers: { Accept: "application/json" } });
}

export function say(message) {
  const text = lastingMessage || message;
  // A screen reader would read out the same text again.
  if (trouble.textContent !== text) trouble.textContent = text;
  trouble.hidden = !text;
}

/** Shows a message in place of any other, until this is called with an empty one. */
export function keepSaying(message) {
  lastingMessage = message;
  say("");
}

/** A reply that makes no sense. The same request will probably get it again, so few tries are made. */
export class Fault extends Error {}
export const MOST_FAULTS = 3;

/** Reads the screen that a reply carries. It has no parts if the viewer is shut out. */
export async function screenIn(reply) {
  if ([403, 404].includes(reply.status)) return {};
  if (BUSY_STATUSES.includes(reply.status)) throw new Error(reply.statusText);
  const isJson = reply.headers.get("Content-Type")?.includes("json");
  if (!isJson || reply.status >= 500) throw new Fault(reply.statusText);
  return reply.json();
}

// A template's content fetches no pictures.
export const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: `<div>${html}</div>` }).content.firstChild;

// Play again puts this link on every screen of the room that has ended.
const nextRoom = () => document.getElementById("next-room");

const isPaused = () => Boolean(document.getElementById("paused"));

/** What was refused during a pause can be sent now, so the page must stop saying otherwise. */
function forgetRefusal(message = "") {
  const note = answerForm?.querySelector(".sent");
  if (note && note.textContent === refusal) note.textContent = "";
  if (!message) say("");
}

export function show(screen) {
  const { version, revision, step } = screen;
  if (!screen.parts) {
    source?.close();
    return location.reload(); // The reloaded page explains why the player is out of the room.
  }
  const isSameVersion = version === Number(live.dataset.version);
  if (isSameVersion ? revision < Number(live.dataset.revision) : version < Number(live.dataset.version)) return;
  // Another server process may still be storing this phone's answer, so a verdict could lack it.
  if (isAnswering && screen.parts.result) return (isHeldBack = true);
  const isNewStep = step !== live.dataset.step;
  if (isNewStep || trouble.textContent === live.dataset.offline) say("");
  if (screen.message) say(screen.message);
  // The notices that came with the page are about the room as it was then.
  if (!isSameVersion) document.querySelectorAll("main > .notice").forEach((each) => each.remove());
  if (isNewStep) live.dispatchEvent(new Event("beforestep"));
  for (const name of ROOM_STATE) live.dataset[name] = screen[name];
  // The host's form only holds the focus for a moment, and must not take it back from a new field.
  const focusedId = document.activeElement.matches("#controls") ? "" : document.activeElement.id;
  const hadNextRoom = nextRoom();
  const wasPaused = isPaused();
  for (const part of parts) {
    const name = part.dataset.part;
    const fresh = parsed(screen.parts[name]);
    const html = fresh.innerHTML;
    // A running clock differs in every message, so it is redrawn only for a new version.
    if (html === shown.get(part) || (isSameVersion && name === "clock")) continue;
    shown.set(part, html);
    if (part.matches("fieldset")) morph(part, fresh); // The host's buttons.
    else patch(part, fresh, isNewStep);
    part.classList.toggle("is-redrawn", !isNewStep);
    part.querySelector("input[autofocus]")?.focus();
    if (name === "clock") startClock(performance.now());
  }
  if (wasPaused && !isPaused()) forgetRefusal(screen.message);
  if (!hadNextRoom && nextRoom()) location.replace(nextRoom().href);
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  // After a long question, the verdict would be out of sight above.
  if (isNewStep && !live.querySelector(".sheet .is-current")) scrollTo({ top: 0, behavior: "instant" });
  live.dispatchEvent(new CustomEvent("shown", { detail: { isNewStep } }));
}

function startClock(sentAt) {
  const countdown = live.querySelector(".countdown");
  // Poll if the stream has not closed the question shortly after time is up.
  const onTick = (left) => left > 0 || setTimeout(() => countdown.isConnected && poll(), 1500);
  if (countdown) runCountdown(countdown, onTick, sentAt);
}

export async function poll() {
  if (isPolling) return;
  isPolling = true;
  try {
    show(await screenIn(await request(location.pathname)));
  } catch {
    say(live.dataset.offline);
  }
  isPolling = false;
}

function listen() {
  source?.close();
  source = new EventSource(live.dataset.stream);
  openedAt = Date.now();
  source.onerror = () => (trustedUntil = 0);
  source.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    // A buffering proxy delivers old events in bursts, so a ping that arrives alone shows that the
    // stream is live again.
    if (!message && Date.now() - heardAt > BURST_MILLISECONDS) isBuffered = false;
    heardAt = Date.now();
    if (isBuffered) return;
    trustedUntil = heardAt + SILENCE_MILLISECONDS;
    if (message) show(message);
    else if (trouble.textContent === live.dataset.offline) say("");
  };
}

function watch() {
  // After the end, a phone waits a while for Play again. The remote can still change a big screen.
  if (live.dataset.phase !== "ended") playedAt = Date.now();
  if (document.hidden || (answerForm && Date.now() - playedAt > AFTER_THE_END_MILLISECONDS)) return source?.close();
  if (Date.now() < trustedUntil) return;
  // A stream that is silent but has not failed is probably buffered by a proxy.
  if (trustedUntil) isBuffered = true;
  poll();
  if (Date.now() - openedAt > REOPEN_MILLISECONDS) listen();
}

// A browser allows only six connections to a site, so a hidden tab lets go of its stream.
function listenIfVisible() {
  source?.close();
  if (document.hidden) return;
  trustedUntil = Date.now() + FIRST_EVENT_MILLISECONDS;
  listen();
}

// A phone's answer

const answerForm = document.getElementById("answer-form");
answerForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  // Enter in a field presses the form's first button.
  const pressed = submitterOf(event) ?? answerForm.querySelector("button:not(.clip-play)");
  const body = new URLSearchParams(fieldsOf(answerForm, pressed));
  const buttons = answerForm.querySelectorAll("button:not(.clip-play)");
  const fields = answerForm.querySelector(".answer-fields");
  const note = answerForm.querySelector(".sent");
  const mark = (isSent) => {
    for (const button of buttons) button.disabled = isSent;
    pressed.classList.toggle("is-picked", isSent);
  };
  mark(true);
  try {
    isAnswering = true;
    const reply = await request(answerForm.action, body).finally(() => (isAnswering = false));
    if (isHeldBack) poll();
    isHeldBack = false;
    if (reply.ok) {
      if (fields) fields.innerHTML = (await reply.json()).given;
      note.textContent = answerForm.dataset.sent;
      if (note.isConnected) live.dispatchEvent(new Event("answered"));
      return say("");
    }
    const screen = await screenIn(reply);
    show(screen);
    // A phone's keyboard would cover the banner, so a form that is still there gets the message.
    if (fields?.isConnected && screen.message) {
      note.textContent = refusal = screen.message;
      say("");
    }
  } catch {
    note.textContent = fields ? answerForm.dataset.resend : answerForm.dataset.unsent;
    poll(); // Perhaps the answer was stored, and only the reply was lost.
  }
  mark(false);
});

document.getElementById("refresh").remove();
listenIfVisible();
startClock();
setInterval(watch, POLL_MILLISECONDS);
addEventListener("online", poll);
document.addEventListener("visibilitychange", () => {
  listenIfVisible();
  if (!document.hidden) poll();
});
