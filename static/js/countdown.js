// Shows the server's clock. It decides nothing: the server times every move itself.

const pageSentAt = () =>
  performance.getEntriesByType("navigation")[0]?.responseStart ?? performance.now();

/** Run the element of partials/countdown.html, calling `onTick(secondsLeft)` down to 0. */
export function runCountdown(element, onTick, sentAt = pageSentAt()) {
  const number = element.querySelector("b");
  const bar = element.querySelector("rect");
  bar.replaceChildren(); // The bar's SVG animation is only for pages without scripts.
  const warning = element.querySelector("[role=alert]");
  // The time left was measured when the page was sent, so the page's age is subtracted. The
  // countdown uses Date because performance.now() stops while a phone sleeps.
  const age = performance.now() - sentAt;
  const endsAt = Date.now() - age + 1000 * element.dataset.left;
  const round = "roundsDown" in element.dataset ? Math.floor : Math.ceil;

  function tick() {
    if (!element.isConnected) return;
    const left = Math.max(0, (endsAt - Date.now()) / 1000);
    const seconds = round(left);
    const inMinutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    number.textContent = "minutes" in element.dataset ? inMinutes : seconds;
    bar.setAttribute("width", `${(100 * left) / element.dataset.total}%`);
    if (left <= element.dataset.urgent && !element.classList.contains("is-urgent")) {
      element.classList.add("is-urgent");
      warning.textContent = element.dataset.warning;
    }
    onTick(left);
    if (left > 0) setTimeout(tick, 100);
  }

  element.classList.add("is-ticking");
  tick();
}
