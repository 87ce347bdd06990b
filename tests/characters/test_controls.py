from lxml import html

from characters.display.controls import Control, as_button

NASTY = "\"'><script>&amp;"


def test_a_button_keeps_every_text_as_text():
    button = html.fragment_fromstring(as_button(Control(*[NASTY] * 6)))
    assert (button.get("id"), button.get("value")) == (NASTY, NASTY)
    assert button.get("class") == f"tap {NASTY}"
    assert [each.tag for each in button] == ["span", "small"]
    assert button.text_content().split() == [NASTY] * 3


def test_a_button_tells_only_the_states_that_it_has():
    def states(**given):
        control = Control("id", "action=rest", "Rest", "", **given)
        drawn = html.fragment_fromstring(as_button(control))
        return {key: value for key, value in drawn.items() if key.startswith(("aria", "data"))}

    assert states() == {}
    assert states(locked=True, repeats=True) == {"aria-disabled": "true", "data-repeats": ""}
    assert states(pressed=False) == {"aria-pressed": "false"}
