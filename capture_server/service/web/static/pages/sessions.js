// The list of sessions: choosing a filter applies it.

document.querySelector(".filters")?.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.form.submit();
});
