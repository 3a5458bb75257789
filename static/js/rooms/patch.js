// Redraws only what has changed in a part of a room's page, so that what a player is typing or
// playing stays as it is. An element is kept if it has a `data-key`, and so do all its siblings.

import { redraw, releaseClips, setUpClips } from "../questions/clips.js";

// Each keyed element's HTML as the server last sent it.
const sent = new WeakMap();
// Whether each `details` was open as the server last sent it.
const sentOpen = new WeakMap();

export function noteAsSent(element) {
  for (const each of [element, ...element.querySelectorAll("[data-key]")]) sent.set(each, each.outerHTML);
  for (const each of element.querySelectorAll("details")) sentOpen.set(each, each.open);
}

/** Makes the content of `element` that of `fresh`. */
export function patch(element, fresh, isNewStep) {
  const wanted = [...fresh.children];
  if (!wanted.length || !wanted.every((each) => each.dataset.key)) {
    const focused = document.activeElement;
    redraw(element, fresh.innerHTML, isNewStep);
    if (!focused.isConnected && !isNewStep) twinOf(focused, element)?.focus({ preventScroll: true });
    return element.querySelectorAll("[data-key]").forEach((each) => sent.set(each, null));
  }
  const keys = new Set(wanted.map((each) => each.dataset.key));
  const kept = new Map();
  for (const child of [...element.childNodes]) {
    if (keys.has(child.dataset?.key)) kept.set(child.dataset.key, child);
    else {
      if (child instanceof Element) releaseClips(child);
      child.remove();
    }
  }
  let next = element.firstChild;
  for (const each of wanted) {
    const old = kept.get(each.dataset.key);
    // Moving an element would take the focus from it, so one that is in place is left there.
    if (old && old === next) next = next.nextSibling;
    else element.insertBefore(old ?? each, next);
    if (old) update(old, each);
    else {
      noteAsSent(each);
      setUpClips(each);
    }
  }
}

/** The button in `element` that sends what `button` did. */
function twinOf(button, element) {
  const buttons = [...element.querySelectorAll("button[name]")];
  return buttons.find(({ name, value }) => name === button.name && value === button.value);
}

function update(old, fresh) {
  const html = fresh.outerHTML;
  if (sent.get(old) === html) return;
  sent.set(old, html);
  old.className = fresh.className;
  patch(old, fresh, false);
}

/**
 * Like `patch`, for a part without keys whose buttons must outlast a redraw: a press is lost if its
 * button is replaced before the finger lifts. An element is kept while its tag, id and value stay the same.
 */
export function morph(element, fresh) {
  const spare = [...element.childNodes];
  const pairs = [...fresh.childNodes].map((each) => {
    const at = spare.findIndex((old) => meaningOf(old) === meaningOf(each));
    return [at < 0 ? null : spare.splice(at, 1)[0], each];
  });
  for (const each of spare) each.remove();
  let next = element.firstChild;
  for (const [old, each] of pairs) {
    // Text that belongs further on is moved there later, so that no element has to move.
    while (old instanceof Element && next instanceof Text) next = next.nextSibling;
    if (old && old === next) next = next.nextSibling;
    else element.insertBefore(old ?? each, next);
    if (!(old instanceof Element)) continue;
    copyAttributes(old, each);
    morph(old, each);
  }
}

function meaningOf(node) {
  if (!(node instanceof Element)) return `#${node.nodeValue}`;
  return [node.tagName, node.id, node.classList[0], node.dataset.key, node.getAttribute("value")].join(" ");
}

function copyAttributes(old, fresh) {
  if (old.matches("details")) {
    // It stays open or closed as the viewer left it, until the server sends another state.
    const isOpen = fresh.open;
    if (isOpen === (sentOpen.get(old) ?? false)) fresh.open = old.open;
    sentOpen.set(old, isOpen);
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}
