// Keyboard play. The second half of a double press is ignored, because the page may show the next
// step by then. The `settle` animation in play.css does the same for taps.

const DOUBLE_PRESS_MILLISECONDS = 450;
const MOVES = "button.choice, .answer-fields .btn, .finale .btn, .controls .btn";

function isTooSoon() {
  const sinceLast = Date.now() - sessionStorage.getItem("pressedAt");
  if (sinceLast >= 0 && sinceLast < DOUBLE_PRESS_MILLISECONDS) return true;
  sessionStorage.setItem("pressedAt", Date.now());
  return false;
}

document.addEventListener("click", (event) => {
  const isByKey = event.detail === 0;
  if (isByKey && event.target.matches(MOVES) && isTooSoon()) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches(MOVES)) event.preventDefault();
  // A player who tabs to another button means to press it, however soon.
  if (event.key === "Tab") sessionStorage.removeItem("pressedAt");
});

// Number keys pick a choice, tick one, or give an item its place.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  if (!/^[1-8]$/.test(event.key) || event.target.closest("input:not([type=checkbox]), textarea, select")) return;
  if (document.querySelector(".sheet")) return; // An answer sheet has several questions.
  document.querySelectorAll(".choice:is(button, label), [data-places] > *")[event.key - 1]?.click();
});
