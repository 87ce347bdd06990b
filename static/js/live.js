// Keeps a character's or a party's page current. It asks only whether anything has changed, which is cheap.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const EVERY = 2000;

  const hasUnsaved = () =>
    screen.matches("[data-busy], :has(#notices .error)") ||
    [...screen.querySelectorAll("textarea")].some((field) => field.value.trim() !== field.defaultValue);

  async function poll() {
    const address = document.getElementById("page").dataset.live;
    if (address && !document.hidden) {
      const reply = await fetch(address, { signal: AbortSignal.timeout(10000) }).catch(() => null);
      if (reply?.status === 200) screen.dispatchEvent(new CustomEvent("taps:refresh"));
      // The page is gone, or no longer theirs to see. Reloading would lose what is still unsaved.
      if (reply?.status === 404 && !hasUnsaved()) return location.reload();
    }
    setTimeout(poll, EVERY);
  }
  setTimeout(poll, EVERY);
})();
