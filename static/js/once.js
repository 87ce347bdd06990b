// A double tap sends a plain form once, so that its answer is the one that is shown.
(() => {
  const sentAt = new WeakMap();
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - sentAt.get(form) < 2000) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
  });
})();
