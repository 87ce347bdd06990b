"""Two editors with one entry open: the second to save is told what the first changed."""

import hashlib
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse

from rules.catalog import snapshots, writing

UNVERSIONED = ("password", "last_login")  # these change without anyone editing the form
WHAT_NOW = (
    "Nothing of yours is saved yet. Open the page afresh to start from theirs, or save again to"
    " replace theirs with what you see here."
)


def digest(value: object) -> str:
    return hashlib.sha256(snapshots.canonical(value).encode()).hexdigest()[:16]


class Versioned(admin.ModelAdmin[Any]):
    """Holds back a save from a stale page. templates/admin/change_form.html posts the version."""

    def version(self, obj: Any) -> str:
        fields = model_to_dict(obj, exclude=UNVERSIONED)
        return digest(
            {k: sorted(map(str, v)) if isinstance(v, list) else str(v) for k, v in fields.items()}
        )

    def since(self, obj: Any, seen: str) -> str:
        """What has changed since an earlier version, in a sentence or two."""
        return "Someone else has saved this since you opened it."

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with transaction.atomic():
            if request.method == "POST":
                writing.wait_for_other_editors()
            return super().changeform_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        base: Any = super().get_form(request, obj, change=change, **kwargs)
        if obj is None:
            return base
        # Take the version first, because validating a form writes its values into `obj`.
        current, seen = self.version(obj), request.POST.get("version")
        clash = self.since(obj, seen) if seen and seen != current else ""

        class Form(base):  # type: ignore[misc]
            shown_version = current

            def clean(self) -> Any:
                if clash:
                    self.add_error(None, forms.ValidationError(f"{clash} {WHAT_NOW}"))
                return super().clean()

        return Form
