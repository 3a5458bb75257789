// Counts an attempt's time down, and shows its result once that is up.

import { isLeaving, whenConnected } from "../connection.js";
import { runCountdown } from "../countdown.js";

const GRACE_MILLISECONDS = 1000;

runCountdown(document.querySelector(".countdown"), (left) => {
  // Reloading would cancel an answer that is on its way.
  if (left === 0) setTimeout(whenConnected, GRACE_MILLISECONDS, () => isLeaving || location.reload());
});
