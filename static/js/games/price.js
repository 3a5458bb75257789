// Plays a tile without a page load: by dragging it, tapping it and a slot, or typing its digit.

import { fieldsOf, submitterOf } from "../forms.js";
import { send } from "./in-place.js";

const DRAG_PIXELS = 6;
const TILE = ".digit-tile input:enabled";
const SLOT = "button.slot";

const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

// Each reply replaces the board, so input made meanwhile waits and is applied to the new one.
const backlog = [];
let isSending = false;
let drag = null;
// Clicks are counted so that a double click on a slot does not show the hint to pick a tile.
let clicks = 0;

const whenIdle = (action) => (isSending ? backlog.push(action) : action());

function pick(id) {
  if (byId(id)?.matches(TILE)) byId(id).checked = true;
}

async function play(id) {
  const slot = byId(id);
  if (!slot?.form.elements.tile.value) return;
  const { product } = slot.form.dataset;
  slot.focus({ preventScroll: true });
  isSending = true;
  await send(slot.form.action, fieldsOf(slot.form, slot));
  isSending = false;
  if (byId("board")?.dataset.product !== product) backlog.length = 0;
  while (backlog.length && !isSending) backlog.shift()();
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "board") return;
  event.preventDefault();
  if (isSending || event.target.elements.tile.value) {
    whenIdle(() => play(submitterOf(event).id));
  } else if (clicks < 2) {
    document.querySelector("#board .verdict")?.remove();
    byId("hint").hidden = false;
    all(TILE)[0].focus({ preventScroll: true });
  }
});

document.addEventListener("click", ({ target, detail }) => {
  clicks = detail;
  if (target.matches(TILE)) whenIdle(() => pick(target.id));
});

const slotAt = ({ clientX, clientY }) =>
  document.elementsFromPoint(clientX, clientY).find((element) => element.matches(SLOT));

document.addEventListener("pointerdown", (event) => {
  if (drag || event.button !== 0 || !event.target.matches(TILE)) return;
  drag = { id: event.target.id, pointer: event.pointerId, x: event.pageX, y: event.pageY };
});

document.addEventListener("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId || !byId(drag.id)?.matches(TILE)) return;
  const [x, y] = [event.pageX - drag.x, event.pageY - drag.y];
  drag.hasMoved ||= Math.hypot(x, y) > DRAG_PIXELS;
  if (!drag.hasMoved) return;
  pick(drag.id);
  byId(drag.id).nextElementSibling.style.setProperty("--drag", `${x}px, ${y}px`);
  const target = slotAt(event);
  for (const slot of all(SLOT)) slot.classList.toggle("is-target", slot === target);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const { id, hasMoved } = drag;
    drag = null;
    byId(id)?.nextElementSibling.style.removeProperty("--drag");
    for (const slot of all(SLOT)) slot.classList.remove("is-target");
    const slot = hasMoved && type === "pointerup" && slotAt(event);
    if (!slot) return;
    whenIdle(() => {
      pick(id);
      play(slot.id);
    });
  });
}

// A digit picks its tile, the arrows pick a slot, and Enter plays it.
function press(key) {
  const [slots, focused] = [all(SLOT), document.activeElement];
  const at = slots.indexOf(focused);
  if (key === "Enter" && at >= 0) {
    focused.click();
  } else if (key.startsWith("Arrow")) {
    slots[(at + slots.length + (key === "ArrowLeft" ? -1 : 1)) % slots.length].focus();
  } else {
    const hasDigit = (tile) => tile.nextElementSibling.textContent === key;
    const tile = key === "Enter" ? focused : all(TILE).find(hasDigit);
    // A digit with no tile clears the selection, so that Enter cannot play an earlier tile.
    for (const each of all(TILE)) each.checked = each === tile;
    slots[Math.max(at, 0)].focus();
  }
}

document.body.classList.add("has-keys");
document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.replace(/[٠-٩]/, (digit) => "٠١٢٣٤٥٦٧٨٩".indexOf(digit));
  if (event.ctrlKey || event.metaKey || event.altKey || !byId("board")) return;
  const isOurs =
    /^\d$/.test(key) ||
    (key === "Enter" && target.matches(`${TILE}, ${SLOT}`)) ||
    (["ArrowLeft", "ArrowRight"].includes(key) && target.matches(SLOT));
  if (!isOurs) return;
  event.preventDefault();
  if (!event.repeat) whenIdle(() => press(key));
});
