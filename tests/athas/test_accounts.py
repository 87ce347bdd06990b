from characters.models import Player

PASSWORD = "seven salt flats"


def sign_up(visitor, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return visitor.client.post("/accounts/signup/", fields)


def sign_in(visitor, name, password=PASSWORD):
    return visitor.client.post("/accounts/login/", {"login": name, "password": password})


def test_a_guests_session_lasts_a_year(guest):
    assert guest.start().client.session.get_expiry_age() == 365 * 24 * 60 * 60


def test_signing_up_keeps_a_guests_characters(guest):
    guest.copy("rikka")
    assert sign_up(guest, "Рикка").url == "/characters/"
    assert guest.character.owner.user.username == "Рикка"
    assert guest.sheet().response.status_code == 200


def test_signing_in_merges_a_guests_characters_with_the_accounts(guest):
    sign_up(guest, "neeva")
    guest.copy("rikka").client.post("/accounts/logout/")
    assert guest.sheet().response.status_code == 404

    sign_in(guest.copy("portek"), "neeva")

    [player] = Player.objects.all()
    assert sorted(player.characters.values_list("name", flat=True)) == ["Portek", "Rikka"]
    assert player.events.count() == 2


def test_guessing_passwords_is_throttled(guest, django_user_model):
    django_user_model.objects.create_user("neeva", password=PASSWORD)
    for _ in range(5):
        assert b"not correct" in sign_in(guest, "neeva", "wrong").content
    assert b"Too many" in sign_in(guest, "neeva").content


def test_no_page_offers_mail_that_cannot_be_sent(guest):
    assert not guest.visit("/accounts/login/").page.select("a[href*=reset]")
    assert not guest.visit("/accounts/signup/").page.select("[name=email]")


def test_the_admin_signs_in_through_the_throttled_page(guest):
    assert guest.visit("/admin/").url.startswith("/accounts/login/")
