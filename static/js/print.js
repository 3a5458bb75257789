// Shows the Print button, which needs JavaScript. Without it, the browser's own command prints.

const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}
