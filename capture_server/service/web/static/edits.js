// What the reader has typed, ticked or chosen, so that it can be carried over when the page is patched.

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

/**
 * The fields under `root`, by a key that says what each one means.
 *
 * A field's position would not do: once a retake has added a photo, a tick would move to its neighbour.
 */
export function fieldsByKey(root) {
  const fields = new Map();
  for (const field of root.querySelectorAll(FIELDS)) {
    const { api, body = "{}" } = field.form?.dataset ?? {};
    const purpose = { ...JSON.parse(body), seen: undefined };
    const name = field.name || field.id || field.getAttribute("aria-label");
    let key = JSON.stringify([api, purpose, name, field.type === "checkbox" && field.value]);
    while (fields.has(key)) key += "+";
    fields.set(key, field);
  }
  return fields;
}

function stateOf(field) {
  return field.type === "checkbox" ? "checked" : "value";
}

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return !field.selectedOptions[0]?.defaultSelected && field.selectedIndex > 0;
  return field.value !== field.defaultValue;
}

/** The edited fields and what they hold, by key. */
export function editsIn(root) {
  const edited = [...fieldsByKey(root)].filter(([, field]) => isEdited(field));
  return new Map(edited.map(([key, field]) => [key, { field, state: field[stateOf(field)] }]));
}

export function restoreEdits(root, edits) {
  const fields = fieldsByKey(root);
  for (const [key, { state }] of edits) {
    const field = fields.get(key);
    if (!field) continue;
    if (field[stateOf(field)] !== state) field[stateOf(field)] = state;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
