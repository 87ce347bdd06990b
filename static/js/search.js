// Puts the search in the URL, so that Back and bookmarks keep it.
document.addEventListener("htmx:afterSwap", ({ detail }) => history.replaceState(null, "", detail.xhr.responseURL));
