"""Looking a page over for what would make it hard to read or use."""

from axe_playwright_python.sync_playwright import Axe

# axe parses the same few colours thousands of times on a page, so it is given a memory.
AXE = (
    Axe().axe_script
    + """;{
        const { prototype } = axe.commons.color.Color;
        const parse = prototype.parseString, known = new Map();
        prototype.parseString = function (text) {
            if (known.has(text)) return Object.assign(this, known.get(text));
            const { r, g, b, alpha } = parse.call(this, text);
            known.set(text, { r, g, b, alpha });
            return this;
        };
        undefined;
    }"""
)
# All that the contrast of each visible text rests on: its colour and size, and what is under it.
LOOKS = """() => {
    const under = (element) => {
        if (!element) return "";
        const { background } = getComputedStyle(element);
        if (/^rgb\\(/.test(background)) return background; // it is opaque
        const clear = background.startsWith("rgba(0, 0, 0, 0) none");
        return (clear ? "" : background) + under(element.parentElement);
    };
    const strength = (element) =>
        element ? getComputedStyle(element).opacity * strength(element.parentElement) : 1;
    const hasText = (element) => element.matches("input, select, textarea")
        || [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const exempt = ":disabled, [aria-disabled=true], .visually-hidden";
    return [...new Set(
        [...(document.querySelector(":modal") ?? document.body).querySelectorAll("*")]
            .filter((each) => each.checkVisibility() && hasText(each) && !each.closest(exempt))
            .map((each) => {
                const { color, fontSize, fontWeight } = getComputedStyle(each);
                const large = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24);
                return [color, large, strength(each), under(each)].join();
            })
    )];
}"""
CONTRAST = "color-contrast"
_legible = set()  # the looks of the pages that have passed


def assert_accessible(page):
    """In both colour schemes: no axe violation, and nothing wider than the screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # Contrast is most of axe's work, so it is checked where a page has a look that is new.
        looks = set(page.evaluate(LOOKS))
        if looks - _legible:
            _assert_passes(page, scheme, runOnly=[CONTRAST])
            _legible.update(looks)
    _assert_passes(page, "light", rules={CONTRAST: {"enabled": False}})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def _assert_passes(page, scheme, **options):
    # Preloading copies imported style sheets inline, which the site's policy forbids.
    options |= {"resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    assert not found, (page.url, scheme, [(v["id"], v["nodes"][0]["html"]) for v in found])
