// Ignores a second submit of a plain form, which would cancel the reply to the first.
(() => {
  const sentAt = new WeakMap();
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - sentAt.get(form) < 2000) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
  });
})();
