import { isLeaving, whenConnected } from "../connection.js";
import { runCountdown } from "../countdown.js";

// This is a little longer than the server's one second of grace for a late answer.
const GRACE_MILLISECONDS = 1200;

const worth = document.getElementById("worth");

runCountdown(document.querySelector(".countdown"), (left) => {
  worth.textContent = Number(worth.dataset.base) + worth.dataset.perSecond * Math.floor(left);
  if (left > 0) return;
  // Reloading would cancel an answer that is on its way.
  setTimeout(whenConnected, GRACE_MILLISECONDS, () => isLeaving || location.reload());
});
