// The search is part of the address, so Back and a bookmark keep it.
document.addEventListener("htmx:afterSwap", ({ detail }) => history.replaceState(null, "", detail.xhr.responseURL));
