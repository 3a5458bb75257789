// Keeps the count of new questions in step with the chosen category and difficulty.

const count = document.getElementById("new-count");
const selects = [...document.querySelectorAll(".options select")];
const query = () => String(new URLSearchParams(selects.map(({ name, value }) => [name, value])));
let shownFor = count.dataset.shownFor;

async function update() {
  const asked = query();
  if (asked === shownFor) return;
  const page = await fetch(`?${asked}`).then((reply) => reply.text(), () => "");
  if (asked !== query()) return; // The player has chosen again meanwhile.
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById(count.id);
  count.textContent = fresh?.textContent ?? "";
  shownFor = asked;
}

for (const select of selects) select.addEventListener("change", update);
// Going back in the history restores the choices without a change event.
addEventListener("pageshow", () => setTimeout(update));
