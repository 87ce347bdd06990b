// Opens a roll over the sheet or the fight, where its link would go to the dice page.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const overlay = () => document.getElementById("overlay");
  const close = () => document.getElementById("close-roll")?.click();
  let opener = null; // the address of the link that opened it
  let showing = null; // the id of its body, which differs for a setup and a result
  let watcher = null;

  // It listens on the way down, to come before the script that holds links until taps are saved.
  screen.addEventListener("click", (event) => {
    const link = event.target.closest("[data-rolls] a[href*='roll/?']");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    opener = link.getAttribute("href");
    htmx.ajax("get", `./?roll=1&${link.search.slice(1)}`, { source: document.getElementById("page") });
  }, true);

  function follow() {
    const body = overlay()?.querySelector("header + div").id ?? null;
    if (body === showing) return;
    showing = body;
    watcher?.destroy();
    watcher = null;
    if (!body) {
      const links = [...screen.querySelectorAll("a[href]")];
      links.find((link) => link.getAttribute("href") === opener && link.offsetParent)?.focus({ preventScroll: true });
      return;
    }
    if (!overlay().contains(document.activeElement)) document.getElementById("overlay-title").focus();
    if ("CloseWatcher" in window) (watcher = new CloseWatcher()).onclose = close; // Esc, or Android's Back
  }
  screen.addEventListener("taps:answered", follow);
  follow();

  if (!("CloseWatcher" in window)) {
    addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close());
  }

  // Another tab starts at its top.
  screen.addEventListener("change", ({ target }) => {
    if (target.name !== "tab") return;
    const top = screen.querySelector(".banner").getBoundingClientRect().bottom + scrollY;
    if (scrollY > top) scrollTo({ top, behavior: "instant" });
  });
})();
