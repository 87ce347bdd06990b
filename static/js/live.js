// Keeps a party's pages current. It asks only whether anything has changed, which is cheap.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const EVERY = 2000;

  async function poll() {
    const address = document.getElementById("page").dataset.live;
    if (address && !document.hidden) {
      const reply = await fetch(address, { signal: AbortSignal.timeout(10000) }).catch(() => null);
      if (reply?.status === 200) screen.dispatchEvent(new CustomEvent("taps:refresh"));
      if (reply?.status === 404) return location.reload(); // this page is no longer theirs to see
    }
    setTimeout(poll, EVERY);
  }
  setTimeout(poll, EVERY);
})();
