// The host's buttons in a live room. Each press names the step that it was aimed at, so the server
// can ignore one that comes late or twice.

import { fieldsOf, submitterOf } from "../forms.js";
import { Fault, keepSaying, MOST_FAULTS, request, say, screenIn, show } from "./room.js";

const SETTLE_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 1000;
const MAIN_BUTTONS = ["next", "reveal", "close"];

const live = document.getElementById("live");
const form = document.getElementById("controls");
const buttons = form.querySelector("fieldset");
const unsent = [];
let settling;
let focusedId;

// Presses go in order, and each is sent again until the server replies. One that the server keeps
// failing on is given up, so that the other buttons still work.
async function sendNext() {
  const [press] = unsent;
  let screen;
  try {
    screen = await screenIn(await request(press.url, press.body));
  } catch (error) {
    if (!(error instanceof Fault && ++press.faults === MOST_FAULTS)) {
      keepSaying(`${form.dataset.unsent} ${unsent.map(({ label }) => label).join(", ")}`);
      return setTimeout(sendNext, RETRY_MILLISECONDS);
    }
  }
  unsent.shift();
  if (unsent.length) sendNext();
  keepSaying("");
  if (screen) show(screen);
  else say(live.dataset.failed);
}

// The remote has a second form, for marking. The forms with which a host plays send themselves.
live.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const button = submitterOf(event);
  if (button.dataset.sure && !confirm(button.dataset.sure)) return;
  const body = new URLSearchParams(fieldsOf(event.target, button));
  if (unsent.some((press) => String(press.body) === String(body))) return;
  if (unsent.push({ url: event.target.action, body, label: button.textContent, faults: 0 }) === 1) sendNext();
});

// The second click of a double click would undo the first.
form.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

// A click or a key just after the step changes was meant for the step before. So the buttons are
// disabled for a moment, while the form holds the focus.
live.addEventListener("beforestep", () => {
  if (buttons.contains(document.activeElement) && !document.activeElement.matches("summary")) {
    focusedId = document.activeElement.id;
    form.focus({ preventScroll: true });
  }
  // An open menu would cover the next screen.
  document.getElementById("more")?.removeAttribute("open");
  buttons.disabled = true;
  clearTimeout(settling);
  settling = setTimeout(settle, SETTLE_MILLISECONDS);
});

function settle() {
  buttons.disabled = false;
  if (document.activeElement !== form) return;
  // One key can run the whole quiz, but a key that was on Pause must not come to mean Next.
  const ids = MAIN_BUTTONS.includes(focusedId) ? MAIN_BUTTONS : [focusedId];
  const candidates = ids.map((id) => document.getElementById(id));
  candidates.find((each) => each && !each.disabled)?.focus({ preventScroll: true });
}
