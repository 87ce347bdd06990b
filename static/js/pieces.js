// The server sends only the name of a piece of the page that is already here.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const piecesOf = (html) => new Map([...html.matchAll(/<!--:(.{8})-->.*?<!--;-->/gs)].map(([all, name]) => [name, all]));
  let held = piecesOf(document.getElementById("page").innerHTML);

  screen.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.pieces = held; // another reply may land before this request's does
    detail.headers["Athas-Shown"] = [...held.keys()].slice(0, 400).join(" ");
  });
  screen.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.xhr.getResponseHeader("Athas-Reply")) return;
    const { pieces } = detail.requestConfig;
    detail.serverResponse = detail.serverResponse.replace(/<!--=(.{8})-->/g, (_, name) => pieces.get(name));
    held = piecesOf(detail.serverResponse);
  });
})();
