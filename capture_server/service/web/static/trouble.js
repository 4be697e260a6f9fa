// The bar at the foot of every page that says what went wrong. A click closes it.

const bar = document.querySelector("#trouble");

/** A `remedy` becomes a button: its `label`, and the `action` that it calls. */
export function complain(error, remedy) {
  bar.replaceChildren(error.message);
  bar.hidden = false;
  if (!remedy) return;
  const button = bar.appendChild(document.createElement("button"));
  button.textContent = remedy.label;
  button.addEventListener("click", () => remedy.action().catch(complain));
}

export function dismiss() {
  bar.hidden = true;
}

bar.addEventListener("click", dismiss);
