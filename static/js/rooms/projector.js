// Nobody scrolls a projector. When a question or its result is too big, the page takes its
// crowded layout, with the largest text at which the buttons below still show. Standings get the
// largest rows at which they all show.

const SMALLEST_REM = 0.5;
const COMFORTABLE_REM = 1.3;
const LARGEST_REM = 2;
const SMALLEST_ROW_REM = 0.85;
const LARGEST_LIST_REM = 1.6;
const LARGEST_TABLE_REM = 2.6;
const MOST_ROWS_FITTED = 30;
const HALVINGS = 7;
const SMALLEST_NAME_SHARE = 0.4;

const live = document.getElementById("live");
const page = document.getElementById("main");
const isBig = matchMedia(
  "(min-width: 60rem), (min-width: 44rem) and (min-height: 30rem) and (orientation: landscape)",
);

const isCutOff = (element) => element.scrollWidth > element.clientWidth + 1;
// The page's min-height is the screen's height. Unlike innerHeight, it is not rounded.
const screenHeight = () => parseFloat(getComputedStyle(page).getPropertyValue("min-height"));
const fits = () =>
  page.getBoundingClientRect().height < screenHeight() + 0.05 &&
  ![...live.querySelectorAll(".f-maths, .f-pre, .f-scrolls")].some(isCutOff);

function setLargest(property, small, large, isFitting) {
  const set = (rem) => live.style.setProperty(property, `${rem}rem`);
  for (let n = 0; n < HALVINGS; n++) {
    const middle = (small + large) / 2;
    set(middle);
    if (isFitting()) small = middle;
    else large = middle;
  }
  set(small);
  return small;
}

const setLargestText = () => setLargest("--text", SMALLEST_REM, LARGEST_REM, fits);

function fitQuestion() {
  live.classList.remove("is-crowded", "is-dense");
  live.classList.toggle("is-filled", Boolean(live.querySelector(".fills-screen")));
  if (!isBig.matches || !live.querySelector(".question") || fits()) return;
  live.classList.add("is-crowded");
  if (setLargestText() >= COMFORTABLE_REM) return;
  live.classList.add("is-dense");
  setLargestText();
}

function fitRows() {
  const list = live.querySelector(".leaders, .standings");
  if (!list || !isBig.matches) return;
  // A list that must scroll is laid out only once.
  if (list.querySelectorAll("[data-climb]").length > MOST_ROWS_FITTED) return;
  const largest = list.matches(".leaders") ? LARGEST_LIST_REM : LARGEST_TABLE_REM;
  const isWhole = () =>
    list.scrollHeight <= list.clientHeight && ![list, ...list.querySelectorAll("bdi")].some(isCutOff);
  setLargest("--rows", SMALLEST_ROW_REM, largest, isWhole);
}

function fitNames() {
  const names = [...live.querySelectorAll(".podium bdi, .leaders bdi")];
  for (const name of names) name.style.removeProperty("--shrink");
  // All are measured before any changes, so that a long list is laid out only once.
  const tooWide = names
    .filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => [name, (0.95 * name.clientWidth) / name.scrollWidth]);
  for (const [name, share] of tooWide) {
    name.style.setProperty("--shrink", Math.max(share, SMALLEST_NAME_SHARE));
  }
}

function fit() {
  live.style.removeProperty("--rows");
  fitQuestion();
  fitRows();
  fitNames();
  // The maths font is fetched when the first formula shows.
  if (document.fonts.status === "loading") document.fonts.ready.then(fit);
}

const changes = new MutationObserver(fit);
for (const part of live.querySelectorAll("[data-part]:not([data-part=tally])")) {
  changes.observe(part, { childList: true });
}
addEventListener("resize", fit);
// The remote's QR code must not stay in front of the audience once it has been scanned.
new MutationObserver(([{ oldValue }]) => {
  if (oldValue !== live.dataset.remote) live.querySelector(".remote-offer").open = false;
}).observe(live, { attributeFilter: ["data-remote"], attributeOldValue: true });
// A picture changes the height when it loads.
live.addEventListener("load", fit, { capture: true });
fit();
