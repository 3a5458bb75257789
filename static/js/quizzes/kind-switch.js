// Shows the fields of the chosen kind of question, and carries the answers over to them.
// Without JavaScript, `AnswersForm.take_from()` carries them by the same rules.

import { empty } from "./draft.js";

const fieldsOf = (kind, selector = "input, textarea") =>
  [...document.querySelectorAll(`[data-kinds="${kind}"]`)].flatMap((part) => [...part.querySelectorAll(selector)]);
const linesOf = (field) => field.value.split("\n").map((line) => line.trim()).filter(Boolean);
const textsOf = (kind) => fieldsOf(kind, "textarea, [type=text]").flatMap(linesOf);
const tickOf = (field) => document.getElementById(field.dataset.tick);

const entriesOf = (kind) =>
  fieldsOf(kind, "[data-entry]").flatMap((field) => {
    const isRight = field.dataset.entry === "right" || Boolean(tickOf(field)?.checked);
    return linesOf(field).map((text) => ({ text, isRight }));
  });

function fill(kind, entries) {
  const rightCount = entries.filter((entry) => entry.isRight).length;
  let waiting = entries;
  for (const field of fieldsOf(kind, "[data-entry]")) {
    const fitting = waiting.filter((entry) => field.dataset.entry === "any" || entry.isRight || entries.length === 1);
    const taken = field.matches("textarea") ? fitting : fitting.slice(0, 1);
    waiting = waiting.filter((entry) => !taken.includes(entry));
    field.value = taken.map((entry) => entry.text).join("\n");
    if (taken.length) field.closest("details")?.setAttribute("open", "");
    const tick = tickOf(field);
    if (tick) tick.checked = Boolean(taken[0]?.isRight) && (tick.type === "checkbox" || rightCount === 1);
  }
}

function show(kind) {
  for (const part of document.querySelectorAll("[data-kinds]")) part.hidden = !part.dataset.kinds.split(" ").includes(kind);
}

export function followKind(form, { mayCarry, onSwitch }) {
  const radios = form.elements.kind;
  let shown = radios.value;
  // The kind that the answers were typed for. Passing through other kinds leaves them as they are.
  let source = shown;
  // Set while the shown answers are an untouched copy. It says whether the copy lacks nothing.
  let copy = null;

  function switchKind() {
    if (copy) fieldsOf(shown).forEach(empty);
    else if (textsOf(shown).length) source = shown;
    copy = null;
    shown = radios.value;
    if (mayCarry() && textsOf(source).length && !textsOf(shown).length) {
      fill(shown, entriesOf(source));
      copy = { isWhole: textsOf(source).every((text) => textsOf(shown).includes(text)) };
    }
    show(shown);
    onSwitch();
  }

  // This captures, so that the draft is saved after it.
  form.addEventListener("input", ({ target }) => {
    if (target.name === "kind") return switchKind();
    if (!copy || !fieldsOf(shown).includes(target)) return;
    if (copy.isWhole) fieldsOf(source).forEach(empty);
    copy = null;
  }, true);

  // A digit picks a kind: alone on these buttons, or as their access key from anywhere.
  form.addEventListener("keydown", (event) => {
    const radio = /^[1-9]$/.test(event.key) && radios[event.key - 1];
    if (event.target.name !== "kind" || !radio || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    radio.click();
    form.elements.text.focus();
  });
  // An access key leaves the focus on its button.
  form.addEventListener("keyup", ({ target, code }) => {
    if (target.name === "kind" && /^Digit/.test(code)) form.elements.text.focus();
  });

  show(shown);
}
