// Plays the big screen's sounds as the room goes on. It only watches the page, so it cannot hold
// up a question. A sound that cannot play at its moment is dropped, never saved for later.

import * as sounds from "./sounds.js";

const STINGS = {
  section: sounds.section,
  reveal: sounds.reveal,
  standings: sounds.standings,
  ended: sounds.podium,
};
const MUTED_KEY = "room-muted";
const TICKING_SECONDS = 5;
const POP_GAP_SECONDS = 0.15;
const FADE_SECONDS = 0.01;
const LEAD_SECONDS = 0.03; // A note that starts in the past loses its attack.
const LOOK_AHEAD_SECONDS = 1;
const CHECK_MILLISECONDS = 250;

const live = document.getElementById("live");
const button = document.getElementById("mute");
const context = window.AudioContext && new AudioContext();
let isMuted = false;
let seen = readRoom();
// Everything plays into this node, so that dropping it silences even the notes still to come.
let channel;
let bar = 0;
let barAt = 0;
let poppedAt = 0;
let lastTick;

function readRoom() {
  const { phase, step, seated } = live.dataset;
  return { phase, moment: phase === "lobby" ? phase : `${phase} ${step}`, seated: Number(seated) };
}

const isSounding = () => !isMuted && context.state === "running";

// A clip gets its class only a moment after it starts.
const isClipPlaying = () =>
  live.querySelector(".clip.is-playing") ||
  [...live.querySelectorAll(".clip audio, .clip video")].some((media) => !media.paused);

function play(piece, detail, at = context.currentTime + LEAD_SECONDS) {
  if (!channel) {
    channel = context.createGain();
    channel.connect(context.destination);
  }
  piece(channel, at, detail);
}

function silence() {
  const old = channel;
  if (!old) return;
  channel = undefined;
  bar = barAt = 0;
  // A sudden cut would click.
  if (context.state !== "running") return old.disconnect();
  old.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
  setTimeout(() => old.disconnect(), CHECK_MILLISECONDS);
}

function keepTuneGoing() {
  if (barAt > context.currentTime + LOOK_AHEAD_SECONDS) return;
  barAt = Math.max(barAt, context.currentTime + LEAD_SECONDS);
  play(sounds.lobbyBar, bar++, barAt);
  barAt += sounds.BAR_SECONDS;
}

function followClock() {
  // A paused room has no countdown.
  const left = Number(live.querySelector(".countdown.is-ticking b")?.textContent);
  const tick = `${seen.moment} ${left}`;
  if (!(left >= 1 && left <= TICKING_SECONDS) || tick === lastTick) return;
  lastTick = tick;
  play(sounds.tick, left);
}

function followRoom() {
  const before = seen;
  seen = readRoom();
  // A hidden tab is not kept up to date, so its lobby would play on through the quiz.
  if (!isSounding() || document.hidden || isClipPlaying()) return silence();
  if (seen.moment !== before.moment) {
    silence();
    if (STINGS[seen.phase]) play(STINGS[seen.phase]);
  }
  if (seen.seated > before.seated && context.currentTime > poppedAt + POP_GAP_SECONDS) {
    poppedAt = context.currentTime;
    play(sounds.pop, seen.seated);
  }
  if (seen.phase === "lobby") keepTuneGoing();
  if (seen.phase === "question") followClock();
}

function showState() {
  const state = isSounding() ? "sounding" : "silent";
  button.classList.toggle("is-silent", state === "silent");
  for (const label of button.children) label.hidden = label.dataset.while !== state;
  followRoom();
}

// A browser keeps sound blocked until a click or a key.
function unblock() {
  if (!isMuted && context.state !== "running") context.resume().catch(() => {});
}

function toggle(event) {
  if (event.detail > 1) return; // The second click of a double click would undo the first.
  isMuted = isSounding();
  unblock();
  showState();
  try {
    localStorage.setItem(MUTED_KEY, isMuted);
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
}

if (context) {
  try {
    isMuted = localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    // Storage is blocked.
  }
  button.addEventListener("click", toggle);
  // If a press on the button unblocked the sound here, the same press would then mute it.
  for (const name of ["click", "keydown"]) {
    document.addEventListener(name, ({ target }) => button.contains(target) || unblock(), true);
  }
  context.addEventListener("statechange", showState);
  document.addEventListener("visibilitychange", followRoom);
  live.addEventListener("play", followRoom, { capture: true });
  new MutationObserver(followRoom).observe(live, {
    attributeFilter: ["data-phase", "data-step", "data-seated"],
    childList: true, // The countdown's number.
    subtree: true,
  });
  setInterval(followRoom, CHECK_MILLISECONDS);
  showState();
  button.hidden = false;
}
