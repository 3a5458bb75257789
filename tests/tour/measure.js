// Opens what is folded away, and returns the page's text with a line for each fault of its layout.
async (isProjector) => {
  const SLACK = 1.5;
  // These are cut short or scroll on purpose: they hold people's own words.
  const MAY_BE_CUT = ".members, .verdict-question, .quiz-row .turn-question, .whose-seat bdi";
  for (const details of document.querySelectorAll("main details:not(.picture, .remote-offer)")) details.open = true;
  // The tour asks for no motion, which hides a clock's bar.
  for (const bar of document.querySelectorAll(".countdown svg")) bar.style.visibility = bar.closest(".stop-call + *") ? "" : "visible";
  const images = [...document.images];
  for (const image of images) image.loading = "eager";
  await Promise.allSettled([document.fonts.ready, ...images.map((image) => image.decode())]);

  const root = document.documentElement;
  const problems = [];
  if (root.scrollWidth > root.clientWidth) problems.push("Scrolls sideways");
  if (isProjector && document.querySelector("main").offsetHeight > innerHeight + 1) problems.push("Taller than the projector");

  const nameOf = (element) => element.tagName.toLowerCase() + [...element.classList].map((name) => `.${name}`).join("");
  const note = (what, element, text) =>
    problems.push(`${what}: ${nameOf(element.parentElement)} > ${nameOf(element)} “${text.trim().slice(0, 60)}”`);
  const range = document.createRange();
  function boxesOf(node, start, end) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }
  // A font's box is much taller than its letters, so only the middle of it counts.
  function inkOf({ left, right, top, bottom }, size) {
    const middle = (top + bottom) / 2;
    return { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
  }
  const isOutside = (ink, box) =>
    ink.left < box.left - SLACK || ink.right > box.right + SLACK || ink.top < box.top - SLACK || ink.bottom > box.bottom + SLACK;

  /** Whether the text is cut, or out of sight on purpose, or on a layer that floats over the page. */
  function placeOf(element, inks) {
    const place = {};
    for (let each = element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      const box = each.getBoundingClientRect();
      if (style.clipPath !== "none" || style.clip !== "auto" || style.opacity === "0") return { isHidden: true };
      place.floats ||= ["fixed", "sticky"].includes(style.position) || each.matches(".controls-menu");
      place.scrolls ||= /auto|scroll/.test(style.overflow) && inks.some((ink) => isOutside(ink, box));
      const isFrame = /hidden|clip/.test(style.overflow) || each.matches(".btn, .chip, .choice, .panel, .ladder li, .party-game, .masthead a, .slot");
      place.isCut ||= isFrame && !place.scrolls && !place.floats && inks.some((ink) => isOutside(ink, box));
    }
    return place;
  }

  const drawn = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("math, select, textarea") || !element.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const inks = boxesOf(node, 0, node.length).map((box) => inkOf(box, size));
    const place = placeOf(element, inks);
    if (place.isHidden) continue;
    if (place.isCut && !element.closest(MAY_BE_CUT)) note("Clipped", element, node.data);
    if (!place.isCut && !place.floats && !place.scrolls) drawn.push(...inks.map((ink) => ({ ink, node })));
    if (inks.length < 2 || element.closest("code")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{M}]{2,}/gu)) {
      const tops = boxesOf(node, index, index + word.length).map((box) => box.top);
      if (Math.max(...tops) - Math.min(...tops) > size / 2) note("Broken word", element, word);
    }
  }

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  for (const [at, { ink, node }] of drawn.entries()) {
    const other = drawn.slice(at + 1).find((each) => each.node !== node && overlap(ink, each.ink));
    if (other) note("Overlaps", node.parentElement, `${node.data.trim().slice(0, 28)} / ${other.node.data.trim()}`);
  }

  // A field's text has no boxes to measure, so it is measured on a canvas.
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("input:placeholder-shown, select:not([multiple])")) {
    const style = getComputedStyle(field);
    const text = field.placeholder || field.selectedOptions?.[0]?.text || "";
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (field.clientWidth > 1 && pen.measureText(text).width > room + SLACK) note("Clipped", field, text);
  }
  // In a picture of the whole page, these bars would cover its middle.
  for (const bar of document.querySelectorAll(".action-bar")) bar.style.position = "static";
  for (const bar of document.querySelectorAll(".remote .controls-main")) {
    document.body.style.position = "relative";
    bar.style.position = "absolute";
  }
  return [document.body.innerText.replace(/\n\s*\n/g, "\n"), problems, root.scrollHeight];
}
