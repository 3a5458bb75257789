// Tapping an item of an order question gives it the first free place, and tapping again takes the
// place away. The select boxes do the same job for a keyboard, and without JavaScript.

const boxesIn = (list) => [...list.querySelectorAll("select")];

document.addEventListener("click", ({ target }) => {
  const item = target.closest("[data-places] > *");
  if (!item || target.closest("select")) return;
  const own = item.querySelector("select");
  const taken = boxesIn(item.parentNode).map((box) => box.value);
  const free = taken.map((_, place) => String(place)).find((place) => !taken.includes(place));
  own.value = own.value ? "" : free;
});
