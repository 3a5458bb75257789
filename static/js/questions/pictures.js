// An enlarged picture covers the page, so Escape closes it, as does moving the focus off it.

function shrink() {
  document.querySelector(".picture[open]")?.removeAttribute("open");
}

document.addEventListener("keydown", (event) => event.key === "Escape" && shrink());
document.addEventListener("focusin", (event) => event.target.closest(".picture[open]") || shrink());

// A phone shows a small copy, which is too coarse once enlarged. The event does not bubble.
document.addEventListener(
  "toggle",
  (event) => event.target.matches(".picture[open]") && (event.target.querySelector("img").sizes = "1600px"),
  true,
);
