"""Using a page with a finger or a keyboard, and looking it over."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe()


def settled(page):
    page.wait_for_load_state()
    page.wait_for_selector("main:not(:has([data-busy]))")


def tap(page, *selectors):
    for selector in selectors:
        page.click(selector)
        settled(page)


def choose(page, option, pick=None):
    """One step of an Iroas lifepath."""
    tap(page, f"#option-{option}")
    if pick:
        page.check(f"dialog [value={pick}]")
        tap(page, "dialog .finish")
    tap(page, "#next")


def press(page, *selectors, key="Enter"):
    """Reach each control with Tab or Shift+Tab alone, and press it."""
    for selector in selectors:
        target = page.locator(selector).element_handle()
        for _ in range(400):
            position = target.evaluate("e => document.activeElement.compareDocumentPosition(e)")
            if not position:
                break
            page.keyboard.press("Shift+Tab" if position & 2 else "Tab")
        else:
            raise AssertionError(f"{selector} cannot be reached by keyboard")
        if key:
            page.keyboard.press(key)
            settled(page)


def press_link(page, selector, url):
    press(page, selector, key=None)
    page.keyboard.press("Enter")
    page.wait_for_url(url)


def assert_accessible(page):
    """In both colour schemes: no axe violation, and nothing wider than the screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # Preloading copies imported style sheets inline, which the site's policy forbids.
        options = {"resultTypes": ["violations"], "preload": False, **only}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        assert not found, (page.url, scheme, [(v["id"], v["nodes"][0]["html"]) for v in found])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def figure(page, id_):
    return page.locator(f"#figure-{id_} b")
