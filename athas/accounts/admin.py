from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from athas.accounts import data
from athas.accounts.models import User


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Deleting a GM leaves each party to its co-GM, or closes it."""

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        data.erase(obj, {})

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            data.erase(user, {})
