// A file that is chosen, or dropped anywhere on the page, is sent at once.
(() => {
  const picker = () => document.querySelector("[data-send]");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const mark = (over) => picker().form.classList.toggle("dropping", over);

  addEventListener("change", ({ target }) => {
    if (target === picker() && target.files.length) target.form.submit();
  });
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    picker().files = event.dataTransfer.files;
    picker().form.submit();
  });
})();
