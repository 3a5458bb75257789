// Keeps what is typed into a form for as long as the tab is open, so that leaving the page or
// being signed out loses nothing. A chosen file cannot be kept, only the fact that there was one.

const HAD_FILE = ":file";

const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
const keyOf = (field) => (isTicked(field) ? `${field.name}:${field.value}` : field.name);
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
const isChanged = (field) => valueOf(field) !== (isTicked(field) ? field.defaultChecked : field.defaultValue);

export function empty(field) {
  if (isTicked(field)) field.checked = false;
  else field.value = "";
}

export class Draft {
  /** `hiddenNames` are the hidden fields that belong with what was typed. The fields in
   * `modeNames` are kept with a draft, but are no draft by themselves. */
  constructor(form, hiddenNames, modeNames) {
    this.key = `draft:${location.pathname}`;
    this.fields = [...form.querySelectorAll("textarea, input[name]:not([type=hidden], [type=file])")];
    this.content = this.fields.filter(({ name }) => !modeNames.includes(name));
    this.hidden = hiddenNames.map((name) => form.elements[name]);
    this.files = [...form.querySelectorAll("[type=file]")];
    form.addEventListener("input", () => this.save());
    this.hasLostFile = false;
  }

  get hasFile() {
    return this.files.some((field) => field.value);
  }

  get isEmpty() {
    return !this.hasFile && !this.content.some(isChanged);
  }

  save() {
    const changed = this.fields.filter(isChanged);
    const entries = [...changed, ...this.hidden].map((field) => [keyOf(field), valueOf(field)]);
    entries.push([HAD_FILE, this.hasFile || this.hasLostFile]);
    if (!this.isEmpty) sessionStorage.setItem(this.key, JSON.stringify(entries));
    else sessionStorage.removeItem(this.key);
  }

  /** Put a kept draft back into the form, and return whether there was one. */
  restore() {
    const kept = new Map(JSON.parse(sessionStorage.getItem(this.key)));
    for (const field of [...this.fields, ...this.hidden].filter((each) => kept.has(keyOf(each)))) {
      field[isTicked(field) ? "checked" : "value"] = kept.get(keyOf(field));
      field.closest("details")?.setAttribute("open", "");
    }
    this.hasLostFile = Boolean(kept.get(HAD_FILE));
    return this.hasLostFile || (this.content.some(isChanged) && kept.size > 0);
  }

  discard() {
    sessionStorage.removeItem(this.key);
  }
}
