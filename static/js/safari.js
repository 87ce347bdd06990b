// Workarounds for Safari 16.4 and later.
(() => {
  "use strict";

  if (!("popover" in HTMLElement.prototype)) {
    const polyfill = document.createElement("script");
    polyfill.src = document.currentScript.dataset.popovers;
    document.head.append(polyfill);
  }

  // Safari does not focus a tapped button, but page.js and autosave rely on focus.
  document.addEventListener(
    "click",
    ({ target, detail }) => detail && target.closest("button")?.focus({ preventScroll: true }),
    { capture: true },
  );
})();
