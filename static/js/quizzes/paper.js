// The Print button. Without JavaScript, the page points to the browser's own command.

const button = document.getElementById("print-sheet");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}
