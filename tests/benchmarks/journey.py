"""A newcomer builds a character on a phone: python -m tests.benchmarks.journey [SITE]

The player wants the same things of any version of the site, and takes its shortest way to each.
With the address of a running site, that one is measured.
"""

import re
import sys
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.server import serving
from tests.browser.conftest import CHROMIUM

WIDTH, HEIGHT = 360, 740
MOST_TAPS, MOST_SCREENS, TALLEST = 25, 20, 3
OPEN = "button.buy:not([aria-disabled])"
FREE_RANKS = ("brawl", "brawl", "melee-light", "melee-heavy", "coercion", "streetwise")


class Phone:
    def __init__(self, page):
        self.page, self.taps, self.scrolled, self.screens = page, 0, 0, []

    @property
    def step(self):
        found = re.search(r"/build/([\w-]+)/", self.page.url)
        return found and found[1]

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def tap(self, *selectors):
        """Opening whatever hides a control is a tap too."""
        for selector in selectors:
            control = self.page.locator(selector).first
            for hider, opener in (("details[not(@open)]", "summary"), ("*[@popover]", "../button")):
                if not control.is_visible():
                    around = control.locator(f"xpath=ancestor::{hider}[1]/{opener}")
                    if around.count():
                        self._press(around.first)
            self._press(control)

    def _press(self, control):
        before, shown = self.page.evaluate("scrollY"), self.page.url
        control.click(trial=True)  # scrolls it into view
        self.scrolled += abs(self.page.evaluate("scrollY") - before) / HEIGHT
        self.page.wait_for_timeout(450)  # or the page would take it for a double tap
        control.click()
        self.taps += 1
        self.page.wait_for_load_state()
        self.page.wait_for_selector("main:not(:has([data-busy]))")
        if self.page.url != shown and self.step:
            self.screens.append((self.page.url.partition("/build/")[2], self.height()))

    def height(self):
        return self.page.evaluate("document.documentElement.scrollHeight") / HEIGHT

    def shop(self, **shelves):
        if self.has("#kit-1"):
            return self.tap("#kit-1")
        for shelf, controls in shelves.items():
            if not self.has(controls[0]):
                self.tap(f"a[href$='shelf={shelf}']")
            self.tap(*controls)
        return None

    def choose(self, *selectors):
        """Take the first answer to any question that follows."""
        self.tap(*selectors)
        if self.has("dialog"):
            for group in range(self.page.locator("dialog fieldset").count()):
                self.tap(f"dialog fieldset >> nth={group} >> input")
            if self.has("dialog select"):
                self.page.select_option("dialog select", index=1)
                self.taps += 2
            self.tap("dialog .finish")

    def build(self, game, wishes):
        self.page.goto("/")
        self.tap(f"form[action='/new/{game}/'] button")
        while step := self.step:
            wishes.get(step, lambda phone: None)(self)
            if self.step == step:
                self.tap("#next")
        return self


def free_ranks_by_hand(phone):
    phone.tap(*(f"#add-career-{slug}" for slug in FREE_RANKS))


def free_ranks(phone):
    return phone.tap("#spread-ranks") if phone.has("#spread-ranks") else free_ranks_by_hand(phone)


def finish(phone):
    if phone.has("#name-0"):
        phone.tap("#name-0")
    elif phone.has("#name"):
        phone.tap("#name")
        phone.page.keyboard.type("Corky")
    phone.tap("#finish")
    phone.page.wait_for_selector(".sheet")


# A mul gladiator and thug, who spends on characteristics, a skill, two talents and gear.
DARK_SUN = {
    "race": lambda phone: phone.tap("#race-mul"),
    "career": lambda phone: phone.tap("#pick-gladiator", "#pick-thug"),
    "free-ranks": free_ranks,
    "characteristics": lambda phone: phone.tap("#buy-brawn", "#buy-agility"),
    "skills": lambda phone: phone.tap(f".skills {OPEN}"),
    "talents": lambda phone: phone.tap(f".tree {OPEN}", f".tree {OPEN}"),
    "motivation": lambda phone: phone.tap("#roll"),
    "wild-talent": lambda phone: phone.tap("#roll"),
    "gear": lambda phone: phone.shop(
        weapons=["#buy-knife"],
        armour=["#buy-heavy-robes"],
        adventuring=["#buy-backpack", "#buy-waterskin", "#buy-rations-trail"],
    ),
    "details": lambda phone: phone.tap("#name-0"),
    "review": finish,
}
LIFE = {"nation": "aspida", "gender": "male", "size": "huge", "age": "youth"}
LIFE |= {"early-life": "street-rat", "environment": "coast", "current-life": "infantry"}
IROAS = {
    **{step: lambda phone, o=o: phone.choose(f"#option-{o}") for step, o in LIFE.items()},
    "bonus": lambda phone: phone.tap("#pick-charisma"),
    "calculation": lambda phone: phone.tap("#roll"),
    "gear": lambda phone: phone.shop(
        ravdoi=["#buy-eternal-torch"], starter=[f"#wares {OPEN}", "#take-travellers-pack"]
    ),
    "review": finish,
}
JOURNEYS = {
    "Dark Sun": ("darksun", DARK_SUN),
    "Dark Sun, each free rank by hand": ("darksun", DARK_SUN | {"free-ranks": free_ranks_by_hand}),
    "Iroas": ("iroas", IROAS),
}


def main(site):
    met = True
    print(f"{'':34}{'taps':>5}{'screens':>9}{'scrolled':>10}  the tallest")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for name, (game, wishes) in JOURNEYS.items():
            page = browser.new_page(base_url=site, viewport={"width": WIDTH, "height": HEIGHT})
            phone = Phone(page).build(game, wishes)
            screens = sum(height for _, height in phone.screens)
            where, tallest = max(phone.screens, key=lambda each: each[1])
            figures = f"{phone.taps:5}{screens:9.1f}{phone.scrolled:10.1f}"
            print(f"{name:34}{figures}  {tallest:.1f}, {where}")
            met &= tallest <= TALLEST
            met &= game != "darksun" or (phone.taps <= MOST_TAPS and screens <= MOST_SCREENS)
    return met


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(0 if main(sys.argv[1]) else 1)
    with TemporaryDirectory() as home, serving(home) as port:
        sys.exit(0 if main(f"http://127.0.0.1:{port}") else 1)
