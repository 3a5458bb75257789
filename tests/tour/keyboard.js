// Returns a line for each control that a keyboard cannot reach, or that does not show its focus.
() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert]");
  const nameOf = (element) => element.cloneNode().outerHTML.slice(0, 100);
  // The focus may be drawn on the control, on an element beside it or on its label.
  const lookOf = (control) =>
    [[control], [control, "::after"], [control.nextElementSibling], [control.parentElement]]
      .filter(([element]) => element)
      .map((part) => getComputedStyle(...part))
      .map((style) => [style.outlineStyle === "none" ? "" : style.outlineWidth, style.boxShadow])
      .join();

  const problems = [];
  document.activeElement?.blur();
  for (const control of [...document.querySelectorAll(CONTROLS)].filter(isShown)) {
    // A control that is hidden from screen readers repeats another.
    if (control.matches(":disabled") || control.closest("[aria-hidden=true]")) continue;
    const unfocused = lookOf(control);
    control.focus({ preventScroll: true, focusVisible: true });
    if (control.tabIndex < 0 || document.activeElement !== control) problems.push(`No focus: ${nameOf(control)}`);
    else if (lookOf(control) === unfocused) problems.push(`Focus does not show: ${nameOf(control)}`);
    control.blur();
  }
  for (const element of [...document.querySelectorAll("body *")].filter(isShown)) {
    const invitesClick = getComputedStyle(element).cursor === "pointer";
    // An item to put in order has a select box that does the same as a click.
    if (invitesClick && !element.closest(`${CONTROLS}, label, [tabindex], [data-places]`)) problems.push(`Mouse only: ${nameOf(element)}`);
  }
  return problems;
}
