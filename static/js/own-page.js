// A browser may keep even a no-store page for its Back button, and so show it after Done.

addEventListener("pagehide", ({ persisted }) => (document.body.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
