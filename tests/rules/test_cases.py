import pytest

from tests.support.ledgers import CASES, case, checked, codes


@pytest.mark.django_db
@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.json")))
def test_a_worked_character_gives_the_expected_report(name):
    worked = case(name)
    report, expect = checked(worked["character"]), worked["expect"]

    assert codes(report) == [(each["entry"], each["code"]) for each in expect["problems"]]
    assert report["legal"] == (not expect["problems"])
    sheet = report["sheet"]
    sheet["skills"] = {slug: sheet["skills"][slug] for slug in expect["sheet"]["skills"]}
    assert {key: sheet[key] for key in expect["sheet"]} == expect["sheet"]
