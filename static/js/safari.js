// What Safari does differently, back to 16.4.
(() => {
  "use strict";

  if (!("popover" in HTMLElement.prototype)) {
    const polyfill = document.createElement("script");
    polyfill.src = document.currentScript.dataset.popovers;
    document.head.append(polyfill);
  }

  // It does not focus a tapped button, and focus is how a page holds its place and saves its text.
  document.addEventListener(
    "click",
    ({ target, detail }) => detail && target.closest("button")?.focus({ preventScroll: true }),
    { capture: true },
  );
})();
