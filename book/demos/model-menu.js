// A menu of the book's models, to which the reader can add a file of their own.

/**
 * The menu sends an "input" event when its model changes, by choice or by a new file.
 * @param {HTMLElement} root Where a file may be dropped.
 * @param {Record<string, string>} shipped From a name in the menu to a shipped model's.
 */
function modelMenu(root, shipped) {
  const select = menu(Object.keys(shipped));
  const chooser = element("input", { type: "file" });
  const ownOption = new Option("", "own");
  const refusal = element("span", { className: "refusal", role: "alert" });
  /** @type {Model} */
  let own;

  /** A file that is refused leaves the demonstration as it was. @param {File | undefined} file */
  async function accept(file) {
    if (!file) return;
    try {
      own = await readOwnModel(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal.textContent = `${file.name}: ${error.message}`;
      return;
    }
    refusal.textContent = "";
    ownOption.text = file.name;
    select.append(ownOption);
    select.value = "own";
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }

  chooser.addEventListener("change", async () => {
    await accept(chooser.files?.[0]);
    chooser.value = ""; // so that the same file, retrained, can be chosen again
  });
  root.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  root.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    accept(event.dataTransfer?.files[0]);
  });

  return {
    select,
    row: controlRow(labelled("Model", select), labelled("Or drop your own", chooser), refusal),
    load: async () => (select.value === "own" ? own : loadShipped(shipped[select.value])),
  };
}
