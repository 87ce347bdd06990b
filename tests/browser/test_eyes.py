import pytest

from tests.browser.eyes import assert_accessible


def test_faint_text_is_found_on_a_page_that_has_passed_before(page):
    page.goto("/accounts/login/")
    assert_accessible(page)
    page.locator("h1").evaluate("(heading) => (heading.style.opacity = 0.2)")
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page)
