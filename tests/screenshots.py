"""Retakes the README's picture: `python -m tests.screenshots`."""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.benchmarks.server import serving
from tests.browser.conftest import CHROMIUM

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
SAMPLE = "/samples/darksun/rikka/"
HEIGHT, LAPTOP, PHONE, GAP = 800, 1280, 360, 16


def copy_sample(page):
    page.goto(SAMPLE)
    page.click("text=Copy to my characters")
    page.wait_for_url("**/characters/*/")
    return page.url


def talents_step(page):
    """Samples are finished, so the wizard opens only once creation is reopened."""
    sheet = copy_sample(page)
    page.goto(f"{sheet}play/log/")
    page.click("#reopen")
    page.click("dialog .tap.finish")
    page.wait_for_url("**/build/**")
    page.goto(f"{sheet}build/talents/")


def finished_sheet(page):
    page.goto(copy_sample(page))  # a second visit has no notice of the copy


def photograph(browser, port, visit, width, color_scheme):
    page = browser.new_page(
        base_url=f"http://127.0.0.1:{port}",
        viewport={"width": width, "height": HEIGHT},
        color_scheme=color_scheme,
    )
    visit(page)
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def main():
    if not CHROMIUM:
        sys.exit("No Chromium: put it on PATH, or set CHROMIUM to its path.")
    with TemporaryDirectory() as home, serving(home) as port, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        laptop = photograph(browser, port, talents_step, LAPTOP, "light")
        phone = photograph(browser, port, finished_sheet, PHONE, "dark")
    both = Image.new("RGB", (LAPTOP + GAP + PHONE, HEIGHT), "grey")
    both.paste(laptop, (0, 0))
    both.paste(phone, (LAPTOP + GAP, 0))
    both.quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE} ({PICTURE.stat().st_size // 1000} KB)")


if __name__ == "__main__":
    main()
