"""Changes to an account that ask for its password first."""

from typing import Any

from django import forms

from athas.accounts.models import User, is_only_admin
from characters.parties import leaving
from characters.parties.models import Membership


class WithPassword(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(WithPassword):
    email = forms.EmailField(
        label="E-mail address",
        required=False,
        max_length=254,
        help_text="It is used only to reset your password. Leave it blank to remove it.",
    )
    field_order = ["email"]


class DeletionForm(WithPassword):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.co_run = []
        for own in Membership.objects.filter(player__user=user, gm=True).select_related("party"):
            heirs = leaving.heirs(own)
            if any(each.gm for each in heirs):
                self.co_run.append(own.party)
            else:
                handing = [(str(each.player_id), f"Hand it to {each}") for each in heirs]
                warning = "A new GM will read your notes on its characters." if heirs else ""
                self.fields[str(own.party_id)] = forms.ChoiceField(
                    label=f"You are the only GM of {own.party}",
                    choices=[*handing, (leaving.CLOSE, "Close it; players keep their characters")],
                    initial=None if heirs else leaving.CLOSE,
                    widget=forms.RadioSelect,
                    help_text=warning,
                )
        if is_only_admin(user):
            self.fields["only_admin"] = forms.BooleanField(
                label="I am this site's only admin, and mean to leave it with none",
                help_text="No one could then manage its accounts, until someone ran"
                " “athas createsuperuser” on the server.",
            )
        self.fields["password"] = self.fields.pop("password")
