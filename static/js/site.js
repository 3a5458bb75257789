// Comforts on every page. Everything here also works, more plainly, without JavaScript.

const YEAR = 365 * 24 * 60 * 60;
const DOUBLE_PRESS_MILLISECONDS = 450;

document.getElementById("theme-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const theme = event.submitter.value;
  document.cookie = `theme=${theme}; path=/; max-age=${YEAR}; samesite=lax`;
  document.documentElement.dataset.bsTheme = theme;
  document.getElementById("dark-theme").media = theme === "dark" ? "all" : "not all";
  document.querySelector(theme === "dark" ? ".to-light" : ".to-dark").focus();
});

// By the second half of a double press, the page may hold the next question.
function isSecondPress(key) {
  const [lastKey, at] = (sessionStorage.getItem("pressed") ?? "").split(" ");
  if (key === lastKey && Date.now() - at < DOUBLE_PRESS_MILLISECONDS) return true;
  sessionStorage.setItem("pressed", `${key} ${Date.now()}`);
  return false;
}

// Keys 1 to 6 pick a choice.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  if (!/^[1-6]$/.test(event.key) || event.target.closest("input, textarea, select")) return;
  const choice = document.querySelectorAll("button.choice")[event.key - 1];
  if (choice && !isSecondPress(event.key)) choice.click();
});

document.querySelector("form[data-send-at-once]")?.requestSubmit();

// The clipboard API is withheld over plain HTTP, where the older command still works.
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
