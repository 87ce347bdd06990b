// Holds unanswered taps in the browser's storage, and hands them back when their page next opens.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const announce = (name, detail) => screen.dispatchEvent(new CustomEvent(name, { detail }));
  const own = `taps:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const here = { path: location.pathname, title: document.title.replace(/ · Athas$/, "") };

  screen.addEventListener("taps:waiting", ({ detail: taps }) => {
    if (taps.length) localStorage.setItem(own, JSON.stringify({ ...here, taps }));
    else localStorage.removeItem(own);
  });
  addEventListener("storage", ({ key, newValue }) => key === own && !newValue && announce("taps:taken"));

  // Wait for htmx, which sends the stored taps.
  document.addEventListener("DOMContentLoaded", () => {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith("taps:"))) {
      const kept = JSON.parse(localStorage.getItem(key));
      if (kept.path === here.path) {
        localStorage.removeItem(key);
        announce("taps:found", kept.taps);
      } else if (!kept.told) {
        localStorage.setItem(key, JSON.stringify({ ...kept, told: true }));
        announce("taps:elsewhere", kept);
      }
    }
  });
})();
