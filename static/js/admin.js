// The rules editor: rows of effects, the tree's grid, and a preview of dice in text.
(() => {
  "use strict";

  document.addEventListener("click", async ({ target }) => {
    if (target.matches("[data-remove]")) target.closest(".effect").remove();
    if (target.matches("[data-add]")) await addEffect(target.closest(".effects"));
    if (target.matches("[data-grow]")) {
      const spare = `spare-${target.dataset.grow}`;
      for (const each of target.closest(".tree-editor").querySelectorAll(`.${spare}`)) {
        each.classList.remove(spare);
      }
      target.remove();
    }
  });

  async function addEffect(list) {
    const kind = list.querySelector("[data-adds]");
    const query = new URLSearchParams({ kind: kind.value, name: kind.name.replace(/-add$/, "") });
    const reply = await fetch(`${kind.dataset.adds}?${query}`).catch(() => null);
    if (!reply?.ok || reply.redirected) return alert("The server did not answer. Are you still signed in?");
    const rows = list.firstElementChild;
    rows.insertAdjacentHTML("beforeend", await reply.text());
    rows.lastElementChild.querySelector(".effect-field :is(select, input)")?.focus();
  }

  // A talent that spans several columns hides the cells and links that it covers.
  function widen(grid) {
    grid.querySelectorAll(".covered").forEach((each) => each.classList.remove("covered"));
    for (const width of grid.querySelectorAll("[data-span]")) {
      const cell = width.closest(".cell");
      const [row, column] = cell.dataset.place.split(" ").map(Number);
      const span = cell.querySelector("select").value && width.checkValidity() ? width.valueAsNumber || 1 : 1;
      cell.style.setProperty("--s", span);
      for (let next = column + 1; next < column + span; next++) {
        const under = grid.querySelector(`.cell.r${row}.c${next}`);
        if (under && !under.querySelector("select").value) under.classList.add("covered");
        grid.querySelector(`.across.r${row}.c${next - 1}`)?.classList.add("covered");
      }
    }
  }

  const drawn = (token) => document.querySelector(`#tokens [data-token="${token}"]`)?.cloneNode(true);

  function preview(field) {
    if (field.nextElementSibling?.matches(".preview")) field.nextElementSibling.remove();
    const pieces = field.value.split(/\[([a-z]+)\]/);
    const shown = pieces.map((piece, place) => (place % 2 ? (drawn(piece) ?? `[${piece}]`) : piece));
    if (shown.every((piece) => typeof piece === "string")) return;
    const box = Object.assign(document.createElement("div"), { className: "preview" });
    box.append(...shown);
    field.after(box);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches(".rules-text")) preview(target);
    if (target.closest(".tree-grid")) widen(target.closest(".tree-grid"));
  });
  document.querySelectorAll(".rules-text").forEach(preview);
  document.querySelectorAll(".tree-grid").forEach(widen);
})();
