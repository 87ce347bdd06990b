import json

from playwright.sync_api import expect

from tests.browser.eyes import assert_accessible
from tests.browser.hands import tap
from tests.support.documents import picture
from tests.support.ledgers import case

DROP = """([selector, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.json"));
    const options = {dataTransfer, bubbles: true, cancelable: true};
    document.querySelector(selector).dispatchEvent(new DragEvent("drop", options));
}"""


def test_a_dropped_file_is_imported_given_a_portrait_and_shared(page):
    page.goto("/import/")
    page.evaluate(DROP, ["#choose", json.dumps(case("iroas-corky")["character"])])
    expect(page.locator("#keep")).to_contain_text("all legal")
    assert_accessible(page)
    tap(page, "#import", "#open-more", "text=Edit details")
    upload = {"name": "me.png", "mimeType": "image/png", "buffer": picture(kind="PNG")}
    page.set_input_files("[name=portrait]", upload)
    expect(page.locator("#notices")).to_contain_text("Saved the portrait")
    page.goto(page.url.replace("details", "share"))
    tap(page, "#share")
    assert_accessible(page)
    link = page.locator("#sharing input").input_value()
    page.context.clear_cookies()
    page.goto(link)
    expect(page.locator(".portrait img")).to_have_js_property("naturalWidth", 512)


def test_the_apis_reference_needs_no_other_site(page, live_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Add Entry")).to_be_visible()
    assert [url for url in asked if not url.startswith((live_server.url, "data:"))] == []
