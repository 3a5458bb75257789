// Sends a form without leaving the page, and shows the page that comes back in its place.
// Requests go one after another, so that quick input keeps its order and none is lost.

import { showOffline } from "../connection.js";
import { fieldsOf, submitterOf } from "../forms.js";

const announcer = document.createElement("div");
announcer.className = "visually-hidden";
announcer.setAttribute("aria-live", "polite");
document.querySelector(".footer").append(announcer);

let queue = Promise.resolve();

const textFieldsIn = (parent) => [...parent.querySelectorAll("input[id]")].filter(({ type }) => type === "text");

/** Resolves to true once the reply is shown. */
export function send(action, data) {
  queue = queue.then(() => exchange(action, data)).catch(() => location.reload());
  return queue;
}

async function exchange(action, data) {
  const body = new URLSearchParams(data);
  const reply = await fetch(action, { method: "POST", body }).catch(() => null);
  showOffline(!reply);
  if (!reply) return false; // Sending the move again is safe, even if it did arrive.
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const seconds = page.querySelector("[data-send-after]")?.dataset.sendAfter;
  if (seconds) {
    announcer.textContent = page.querySelector("h1").textContent;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return exchange(action, data);
  }
  const main = document.getElementById("main");
  const focusedId = document.activeElement.id;
  // Focus is set below. An autofocus attribute would take it from the key that the player is on.
  const wanted = page.querySelector("#main [autofocus]:not(.notice)");
  for (const element of page.querySelectorAll("[autofocus]")) element.removeAttribute("autofocus");
  // The player may be typing the next move already.
  for (const field of textFieldsIn(page)) field.value = document.getElementById(field.id)?.value ?? field.value;

  main.replaceChildren(...page.getElementById("main").childNodes);
  const same = focusedId && (document.getElementById(focusedId) ?? main.querySelector("[data-next-focus]"));
  (wanted || same || null)?.focus({ preventScroll: !wanted });
  // The site's error pages are shown too: they say why the move was not made.
  const news = main.querySelector(reply.ok ? ".notice[role], [data-announce]" : "h1");
  announcer.textContent = news?.textContent ?? "";
  return true;
}

document.addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-in-place]")) return;
  event.preventDefault();
  const data = fieldsOf(event.target, submitterOf(event));
  // The fields are emptied at once for the next move, and refilled if this one gets no reply.
  const fields = textFieldsIn(event.target);
  for (const field of fields) field.value = "";
  if (await send(event.target.action, data)) return;
  for (const { id, name } of fields) {
    const field = document.getElementById(id);
    if (field) field.value ||= data.get(name);
  }
});
