document.addEventListener("input", ({ target }) => {
  if (target.matches(".wipe input")) target.parentNode.style.setProperty("--wipe", `${target.value}%`);
});
