// After Done, no page of the member's may stay in sight on a shared computer.

// A browser may keep even a no-store page for its Back button.
addEventListener("pagehide", ({ persisted }) => (document.body.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The browser's other tabs hear of a change to its storage.
document.getElementById("done")?.addEventListener("submit", () => localStorage.setItem("done", Date.now()));
addEventListener("storage", ({ key }) => key === "done" && location.replace("/"));
