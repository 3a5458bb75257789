// Moves the rows of the standings from their old places, and marks a phone's own team.

const ROWS_MOVED = 50;
const WAIT_MILLISECONDS = 700;
const MOVE_MILLISECONDS = 900;
const POP_MILLISECONDS = 300;

const live = document.getElementById("live");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const allRows = () => [...live.querySelectorAll("[data-climb]")];

function move() {
  const rows = allRows()
    .slice(0, ROWS_MOVED)
    .map((element) => {
      const climb = Number(element.dataset.climb);
      const oldPlace = Number(element.querySelector(".place").textContent) + climb;
      return { element, climb, oldPlace, box: element.getBoundingClientRect() };
    });
  if (rows.length < 2 || !rows.some((row) => row.climb)) return;
  const gap = rows[1].box.top - rows[0].box.bottom;
  // Places can be shared, so the rows are stacked in their old order and not shifted by their climb.
  let oldTop = rows[0].box.top;
  for (const { element, climb, box } of rows.sort((a, b) => a.oldPlace - b.oldPlace)) {
    const zIndex = climb > 0 ? 1 : 0;
    element.animate(
      { transform: [`translateY(${oldTop - box.top}px)`, "none"], zIndex: [zIndex, zIndex] },
      { delay: WAIT_MILLISECONDS, duration: MOVE_MILLISECONDS, easing: "ease-in-out", fill: "backwards" },
    );
    oldTop += box.height + gap;
    for (const each of element.querySelectorAll(".place, .badges")) {
      each.animate(
        { transform: ["scale(0)", "scale(1.2)", "none"] },
        { delay: WAIT_MILLISECONDS + MOVE_MILLISECONDS, duration: POP_MILLISECONDS, fill: "backwards" },
      );
    }
  }
}

function markOwnTeam() {
  const name = live.querySelector("[data-part=team]")?.textContent;
  if (!name) return;
  for (const row of allRows()) row.classList.toggle("is-own", row.querySelector("bdi").textContent === name);
}

live.addEventListener("shown", ({ detail }) => {
  markOwnTeam();
  // By the next frame, projector.js has settled the rows' size.
  if (detail.isNewStep && live.dataset.phase !== "ended" && !prefersStillness.matches) requestAnimationFrame(move);
});
markOwnTeam();
