// Picking and dropping files and folders. Each file comes with its path from the folder that was chosen.

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const inside = [];
  for (;;) {
    // A reader gives a folder's entries a hundred at a time.
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return filesInAll(inside);
    inside.push(...entries);
  }
}

async function filesInAll(entries) {
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** By path, and without hidden files. */
function tidied(chosen) {
  return chosen.filter(({ path }) => !/(^|\/)\./.test(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** `onChosen` gets a promise of the files. Nothing can be chosen until the form is filled in. */
export function offerChoosing(form, onChosen) {
  const dropZone = form.querySelector(".drop");
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    dropZone.classList.add("over");
  });
  document.addEventListener("dragleave", () => dropZone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    dropZone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (form.reportValidity()) onChosen(filesInAll(entries).then(tidied));
  });
  form.addEventListener("click", ({ target }) => {
    if (target.dataset.picks && form.reportValidity()) document.getElementById(target.dataset.picks).click();
  });
  form.addEventListener("change", ({ target }) => {
    if (!target.files) return;
    const chosen = [...target.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
    target.value = "";
    onChosen(Promise.resolve(tidied(chosen)));
  });
}
