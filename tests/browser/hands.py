"""Using a page with a finger or a keyboard."""

# Which way the target lies, and about how many stops away. Until the next call, a Tab that
# would lead away from it is ignored, so a run of them can be sent without watching each.
STEER = """(target) => {
    window.steering?.abort();
    const way = (from) => {
        const position = from.compareDocumentPosition(target);
        return position && (position & Node.DOCUMENT_POSITION_PRECEDING ? -1 : 1);
    };
    const from = document.activeElement;
    if (!way(from)) return null;
    window.steering = new AbortController();
    addEventListener("keydown", (event) => {
        if (way(document.activeElement) !== (event.shiftKey ? -1 : 1)) event.preventDefault();
    }, { signal: steering.signal });
    const stops = [...document.querySelectorAll("a[href], button, input, select, summary")]
        .filter((each) => each === from || each === target || each.checkVisibility());
    const distance = Math.abs(stops.indexOf(target) - stops.indexOf(from));
    return [way(from) < 0, stops.includes(from) && stops.includes(target) ? distance : 1];
}"""

# A test outruns any finger, so two steps' buttons in one place would count as a double tap.
# The page forgets its last tap on any input, which spares waiting for it to.
UNHURRIED = "document.getElementById('screen')?.dispatchEvent(new Event('input'))"


def settled(page):
    page.wait_for_load_state()
    page.locator("main:not(:has([data-busy]))").wait_for()


def tap(page, *selectors):
    for selector in selectors:
        page.evaluate(UNHURRIED)
        page.click(selector)
        settled(page)


def as_visitor(page, live_server, visitor):
    """Carry on in the browser as the test client's visitor."""
    session = {"name": "athas_session", "value": visitor.client.session.session_key}
    page.context.add_cookies([session | {"url": live_server.url, "httpOnly": True}])
    return page


def in_sheet(*cells):
    """For each cell of a tree on a phone: what opens its sheet, and the button inside."""
    return [each for id_ in cells for each in (f".node:has(#{id_}) > .term", f"#{id_}")]


def unfolded(page, selector):
    """Open the closed <details> that a control is in, if there is one."""
    for summary in page.locator(f"details:not([open]):has({selector}) > summary").all():
        summary.click()
    return selector


def choose(page, option, pick=None):
    """One step of an Iroas lifepath, which opens the next."""
    tap(page, f"#option-{option}")
    if pick:
        page.check(f"dialog [value={pick}]")
        tap(page, "dialog .finish")


def press(page, *selectors, key="Enter"):
    """Reach each control with Tab or Shift+Tab alone, and press it."""
    for selector in selectors:
        target = page.locator(selector).element_handle()
        presses = 0
        while route := target.evaluate(STEER):
            backwards, stops = route
            presses += stops
            assert presses < 400, f"{selector} cannot be reached by keyboard"
            page.keyboard.press("+".join(["Shift"] * backwards + ["Tab"] * stops))
        if key:
            page.keyboard.press(key)
            settled(page)


def press_link(page, selector, url):
    press(page, selector, key=None)
    page.keyboard.press("Enter")
    page.wait_for_url(url)


def figure(page, id_):
    return page.locator(f"#figure-{id_} b")
