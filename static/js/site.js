// Enhancements for every page. Everything here also works, more plainly, without JavaScript.

import "./questions/clips.js";
import "./connection.js";
import { submitForm, submitterOf } from "./forms.js";
import "./questions/order.js";
import "./questions/pictures.js";
import "./presses.js";

const YEAR = 365 * 24 * 60 * 60;

document.getElementById("theme-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const theme = submitterOf(event).value;
  document.cookie = `theme=${theme}; path=/; max-age=${YEAR}; samesite=lax`;
  document.documentElement.dataset.bsTheme = theme;
  document.getElementById("dark-theme").media = theme === "dark" ? "all" : "not all";
  document.querySelector(theme === "dark" ? ".to-light" : ".to-dark").focus();
});

for (const form of document.querySelectorAll("form[data-send-at-once]")) submitForm(form);
for (const form of document.querySelectorAll("form[data-send-after]")) {
  const timer = setTimeout(submitForm, 1000 * form.dataset.sendAfter, form);
  form.addEventListener("submit", () => clearTimeout(timer));
}

// The clipboard API is unavailable over plain HTTP, so execCommand is the fallback.
for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) {
      button.nextElementSibling.textContent = button.dataset.done;
    }
  });
}
